//===-- Chip.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_TOOLS_LLDB_DAP_COLOSSUS_CHIP_H
#define LLDB_TOOLS_LLDB_DAP_COLOSSUS_CHIP_H

// The attached tiles, as a client of LLDB sees them: through `ipu` commands and
// the targets of the public API.

#include "Protocol.h"
#include "ipu/access/TileSet.h"
#include "lldb/API/SBTarget.h"
#include "lldb/API/SBThread.h"

namespace lldb_dap::colossus {

/// Makes \p text one argument of a command that is not raw, whatever it holds.
std::string Quote(llvm::StringRef text);

/// What a command prints, or its error.
llvm::Expected<std::string> RunCommand(const llvm::Twine &command);

/// The report of an `ipu` command, to which this adds `--json`.
Reply GetReport(const llvm::Twine &command);

/// The set of tiles under \p key in a report.
ipu::TileSet GetTiles(const Object &report, llvm::StringRef key = "tiles");

/// What `ipu tile list` says of the attached tiles.
struct ChipState {
  /// Without a device, no tile is attached.
  static ChipState Get();

  ipu::TileSet attached, live, faulted;
  /// That of the lowest tile that has failed, or 0.
  int64_t exit_code = 0;
};

/// The editor's number for a thread: 74 for LLDB's thread 4 of tile 7.
int64_t GetThreadID(lldb::SBThread thread);
unsigned GetTile(lldb::SBProcess process);

llvm::Expected<lldb::SBTarget> FindTarget(unsigned tile);
llvm::Expected<lldb::SBThread> FindThread(int64_t id);

lldb::SBThread GetSelectedThread();
llvm::Error SelectTile(unsigned tile);
/// Also selects its tile.
llvm::Error SelectThread(lldb::SBThread thread);

/// The threads of every attached tile or, if there are many, of the selected
/// one and enough others to show each group of `ipu backtrace`.
llvm::Expected<Array> ListThreads();

} // namespace lldb_dap::colossus

#endif // LLDB_TOOLS_LLDB_DAP_COLOSSUS_CHIP_H
