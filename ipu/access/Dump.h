//===-- Dump.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_DUMP_H
#define IPU_ACCESS_DUMP_H

// Everything that can be read from some tiles, at one moment.

#include "ipu/access/Device.h"
#include "llvm/ADT/DenseMap.h"

namespace ipu {

constexpr uint32_t DumpPageSize = 4096;
/// A quarter of a chip, so that a server's reply is never too large.
constexpr unsigned MostTilesInDump = 368;

/// Every register has an index below this.
constexpr uint16_t RegisterIndices = 1024;

/// One number for a register of a context. Core files hold these.
constexpr uint32_t getRegisterKey(unsigned Context, RegisterId Reg) {
  bool IsShared = Reg.In == RegisterId::Debug || Reg.In == RegisterId::Weight;
  return (IsShared ? 0 : Context) << 24 | Reg.In << 16 | Reg.Index;
}

struct TileDump {
  /// Held if the registers and pages are there, even for a tile that ran.
  TileStatus Status;
  /// Those of the live contexts, as keys and values, by rising key.
  std::vector<std::pair<uint32_t, uint32_t>> Registers;
  /// Tile memory, as numbers of pages.
  std::vector<uint32_t> Pages;
  Simulation::Counts Counts;
  /// Why a tile that has a program could not be read.
  std::string Failure;
};

struct Dump {
  /// One for each tile, in order.
  std::vector<TileDump> Tiles;
  /// Back to back, and no two equal.
  std::string Pages;

  size_t pageCount() const { return Pages.size() / DumpPageSize; }
  llvm::StringRef page(uint32_t Number) const {
    return llvm::StringRef(Pages).substr(size_t(Number) * DumpPageSize,
                                         DumpPageSize);
  }
};

/// Gives equal pages one number, counting from 0, without keeping them.
class PageNumbers {
public:
  /// Returns the number, and whether it is new.
  std::pair<uint32_t, bool> insert(llvm::StringRef Page);

private:
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, uint32_t> ByHash;
};

} // namespace ipu

#endif // IPU_ACCESS_DUMP_H
