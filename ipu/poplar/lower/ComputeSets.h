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
/// If \p AllTrue is valid, it gets whether every vertex returned true.
void planComputeSet(Plan &P, const VertexSet &Set, const Tensor &AllTrue);

} // namespace poplar::core

#endif // IPU_POPLAR_LOWER_COMPUTESETS_H
