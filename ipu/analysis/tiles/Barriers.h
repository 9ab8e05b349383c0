//===-- Barriers.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_TILES_BARRIERS_H
#define IPU_ANALYSIS_TILES_BARRIERS_H

#include "ipu/access/Device.h"

namespace ipu {

/// Such as `at a barrier (sync 3) for tile 2 (exited)`.
std::string describeWait(Device &Dev, const Simulation::Barrier &Barrier);

/// The same after `waiting`, for the barrier at which \p Tile waits.
std::string describeBarrier(Device &Dev, unsigned Tile);

} // namespace ipu

#endif // IPU_ANALYSIS_TILES_BARRIERS_H
