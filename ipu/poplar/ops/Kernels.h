//===-- Kernels.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The operations of popops and poplin write their own vertices, as C++ for the
// very types and formula at hand.

#ifndef IPU_POPLAR_OPS_KERNELS_H
#define IPU_POPLAR_OPS_KERNELS_H

#include "ipu/poplar/graph/Model.h"
#include <popops/Expr.hpp>
#include <poputil/exceptions.hpp>

namespace poplar::core {

using poputil::poplibs_error;

/// Compiles a class of \p Library with \p Members, unless that has been done,
/// and returns its name. It is a MultiVertex, or else a Vertex.
std::string addKernel(Graph &G, llvm::StringRef Library, llvm::StringRef Name,
                      const std::string &Members, SourceLocation Where,
                      bool IsMulti = true);

/// Members with which a kernel's workers share `count` outputs. Each has whole
/// words, since a narrow store rewrites its word.
constexpr char WorkerShares[] = R"(
  static unsigned bound(unsigned worker, unsigned count, unsigned size) {
    unsigned grain = size < 4 ? 4 / size : 1;
    unsigned end = ((count + grain - 1) / grain * worker + 5) / 6 * grain;
    return end < count ? end : count;
  }
)";

/// \p Context, or if that has no name, \p Name on the same line.
DebugContext orNamed(const DebugContext &Context, const char *Name);

/// What sums of \p Element are made in.
inline Type getAccumulatorType(Type Element) {
  return Element == HALF ? FLOAT : Element;
}

/// Adds vertices to \p Set that compute \p Formula for each element of \p Out,
/// where that is. No operand may be another arrangement of the same elements.
void addMap(Graph &G, ComputeSet Set, const popops::expr::Expr &Formula,
            const std::vector<Tensor> &Operands, const Tensor &Out,
            SourceLocation Where);

} // namespace poplar::core

#endif // IPU_POPLAR_OPS_KERNELS_H
