//===-- Port.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_PORT_H
#define IPU_ARCH_PORT_H

#include "ipu/arch/Registers.h"

namespace ipu {

/// The configuration BAR of one IPU, real or simulated. Offsets are multiples
/// of 4 below Size.
class Port {
public:
  static constexpr uint32_t Size = 0x80000;

  virtual ~Port() = default;
  virtual uint32_t read(uint32_t Offset) = 0;
  virtual void write(uint32_t Offset, uint32_t Value) = 0;
};

/// The window of the BAR that holds each tile's debug interface.
namespace tdi {
constexpr uint32_t WindowBase = 0x30000;
constexpr uint32_t TileStride = 0x40;
constexpr uint32_t RegisterStride = 4;

/// The offset of register \p Index of \p Tile, counted within its IPU.
constexpr uint32_t getOffset(unsigned Tile, unsigned Index) {
  return WindowBase + TileStride * Tile + RegisterStride * Index;
}
} // namespace tdi

} // namespace ipu

#endif // IPU_ARCH_PORT_H
