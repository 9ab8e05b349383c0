//===-- TileConstants.hpp ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_TILECONSTANTS_HPP
#define IPU_RUNTIME_INCLUDE_POPLAR_TILECONSTANTS_HPP

// The constants of a tile, under the name that Poplar's libraries include.

#include <arch/gc_tile_defines.h>

// Both values are inferred from their uses in PopLibs.
// The part of an upper control register's index that `uget` and `uput` take.
#define CSR_UPPER_MASK 0xff
// The width of each stride of a `pace` instruction.
#define NUM_STRIDE_BITS 10

#endif // IPU_RUNTIME_INCLUDE_POPLAR_TILECONSTANTS_HPP
