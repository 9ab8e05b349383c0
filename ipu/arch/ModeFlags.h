//===-- ModeFlags.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_MODEFLAGS_H
#define IPU_ARCH_MODEFLAGS_H

// The last operand of the AMP and SLIC instructions. The chip's layout is
// unknown. This one is chosen, and the simulator and <arch/gc_tile_defines.h>
// share it.

#include "ipu/arch/Registers.h"

namespace ipu::mode {

constexpr BitField AmpPhase = {0, 3};
/// The number of engines, which is 1, 2 or 4, less one.
constexpr BitField AmpEngines = {3, 2};

constexpr BitField SlicColumn = {0, 2};
/// The number of taps, less FewestTaps.
constexpr BitField SlicTaps = {2, 1};
constexpr unsigned FewestTaps = 3;
/// Marks the second of the two `f32sisoslic` instructions of a step.
constexpr BitField SlicSecondWord = {3, 1};

} // namespace ipu::mode

#endif // IPU_ARCH_MODEFLAGS_H
