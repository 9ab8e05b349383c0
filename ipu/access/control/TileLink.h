//===-- TileLink.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_TILELINK_H
#define IPU_ACCESS_CONTROL_TILELINK_H

#include "ipu/access/control/Tdi.h"
#include "ipu/image/Image.h"

namespace ipu {

class Simulator;

/// What the parts that debug one loaded tile have in common.
struct TileLink {
  const unsigned Number;
  const Architecture &Arch;
  const std::shared_ptr<const Image> Program;
  Tdi Debug;
  /// Null on a card.
  Simulator *const Sim;
  const Log &Logger;

  /// Reads through \p Context, or a large block by the direct path if there is
  /// one. The bytes must be in tile memory.
  std::vector<uint8_t> readMemory(unsigned Context, uint32_t Address,
                                  uint32_t Size);
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_TILELINK_H
