//===-- Core.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CORE_CORE_H
#define IPU_ACCESS_CORE_CORE_H

// Core files: a whole device, saved so that it can be inspected later.

#include "ipu/access/Device.h"
#include <map>

namespace ipu {

class Program;

/// What the debugger or ipu-run knew, beyond the device.
struct CoreNotes {
  /// The path of the executable or container.
  std::string Executable;
  TileSet Attached;
  unsigned SelectedTile = 0;
  /// Without one, the context that best explains the stop.
  std::optional<unsigned> SelectedContext;
  /// Whether the program was stopped for taking too long.
  bool OutOfTime = false;
  /// How tiles that had no reason of their own came to stop.
  std::map<CauseKind, TileSet> Pauses;
};

struct CoreRequest {
  CoreNotes Notes;
  /// Lets a debugger put its own view of a stop in place of the device's.
  std::function<void(unsigned Tile, TileStatus &)> Amend = nullptr;
  /// Hears of each tile that has been read, and may cancel with an error.
  std::function<llvm::Error(unsigned Tile)> Monitor = nullptr;
};

struct SavedCore {
  /// The tiles whose registers and memory it holds.
  TileSet Complete;
  /// The tiles that are not idle, and of which it holds only the state.
  TileSet Unread;
  uint64_t Bytes = 0;
};

llvm::Expected<SavedCore> writeCore(Device &Dev, const CoreRequest &Request,
                                    llvm::raw_ostream &OS);

/// Fails if the name promises another format.
llvm::Error checkCoreName(llvm::StringRef Path);

/// If this fails, any earlier file at \p Path is left whole.
llvm::Expected<SavedCore> saveCore(Device &Dev, const CoreRequest &Request,
                                   llvm::StringRef Path);

struct OpenedCore {
  /// It refuses every change. A tile can be read once Device::adopt has given
  /// it its program, which fails for any but the one that it ran.
  std::unique_ptr<Device> Dev;
  CoreNotes Notes;
};

/// Every error starts with the file's name.
llvm::Expected<OpenedCore> openCore(llvm::StringRef Path);
llvm::Expected<OpenedCore> readCore(llvm::StringRef Bytes,
                                    llvm::StringRef Name);

/// Gives the tiles of a core the images of \p P that they ran, and returns
/// those tiles.
TileSet adoptWhereRun(Device &Core, const Program &P);

/// Whether the file starts as a core does. It may yet be damaged.
bool hasCoreMagic(llvm::StringRef Path);

} // namespace ipu

#endif // IPU_ACCESS_CORE_CORE_H
