//===-- Allocation.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_LOWER_ALLOCATION_H
#define IPU_POPLAR_LOWER_ALLOCATION_H

#include "ipu/poplar/lower/CompiledGraph.pb.h"
#include "ipu/poplar/lower/Plan.h"

namespace poplar::core {

/// The bytes of a tile's buffers of each kind. Temporaries of different works
/// share theirs.
stored::Memory measure(const TilePlan &Tile);

/// Gives each buffer an address from \p Begin up to \p End, and returns whether
/// all fit. Buffer \p First is put at \p Begin.
bool allocate(TilePlan &Tile, const ipu::Architecture &Arch, unsigned First,
              uint32_t Begin, uint32_t End);

} // namespace poplar::core

#endif // IPU_POPLAR_LOWER_ALLOCATION_H
