//===-- Dumper.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_DUMPER_H
#define IPU_ACCESS_CONTROL_DUMPER_H

#include "ipu/access/Dump.h"

namespace ipu {

class TileControl;

/// Makes a dump, one tile after another.
class Dumper {
public:
  explicit Dumper(const DeviceSpec &Spec);

  /// Adds a tile that cannot be read.
  void add(TileState State);
  void add(TileControl &Tile);
  Dump take() { return std::move(Result); }

private:
  void read(TileControl &Tile, TileDump &Into);

  std::vector<RegisterId> OfTile, OfSupervisor, OfWorker;
  Dump Result;
  PageNumbers Numbers;
  std::vector<uint32_t> LastPages;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_DUMPER_H
