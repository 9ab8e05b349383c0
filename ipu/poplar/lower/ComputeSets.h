//===-- ComputeSets.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_LOWER_COMPUTESETS_H
#define IPU_POPLAR_LOWER_COMPUTESETS_H

#include "ipu/poplar/lower/Plan.h"

namespace poplar::core {

/// Throws if any vertex of the graph has an edge that is not connected.
void checkConnections(const Model &Graph);

/// Makes a compute set the present work: copies in, vertices, and copies out.
/// With \p Warns, the host hears of a vertex that returns false.
void planComputeSet(Plan &P, const VertexSet &Set, bool Warns);

/// The work that follows that one, and writes to \p To whether every vertex
/// returned true.
void planStatus(Plan &P, const VertexSet &Set, const Tensor &To);

} // namespace poplar::core

#endif // IPU_POPLAR_LOWER_COMPUTESETS_H
