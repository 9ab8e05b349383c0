//===-- VertexState.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What a lone vertex and a graph's vertices have in common in memory.

#ifndef IPU_POPLAR_LOWER_VERTEXSTATE_H
#define IPU_POPLAR_LOWER_VERTEXSTATE_H

#include "ipu/arch/Architecture.h"
#include "ipu/vertex/PlacedVertex.h"
#include "llvm/Support/Error.h"

namespace ipu {

/// Poplar's allocator gives as much, and some kernels rely on it.
constexpr uint32_t LeastAlignment = 8;
/// A pipelined loop reads ahead, which must not leave memory or meet a bank
/// that a constraint has kept away.
constexpr uint32_t ReadAhead = 32;

/// What a field's type and its layout ask of each row, and of its table.
uint32_t getDataAlignment(const VertexField &Field);
uint32_t getTableAlignment(const VertexField &Field);

/// The bounds of the memory elements that \p Size bytes at \p Address touch.
std::pair<int64_t, int64_t> getElementBounds(const Architecture &Arch,
                                             int64_t Address, int64_t Size);

/// Writes the table of a field, and its record in the state at \p State.
/// \p GetBytes gives the memory from an address on.
llvm::Error writeRecord(
    const VertexField &Field, const PlacedField &Placed, uint32_t State,
    const Architecture &Arch,
    llvm::function_ref<llvm::MutableArrayRef<uint8_t>(uint32_t)> GetBytes);

} // namespace ipu

#endif // IPU_POPLAR_LOWER_VERTEXSTATE_H
