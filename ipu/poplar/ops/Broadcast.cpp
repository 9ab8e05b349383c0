//===-- Broadcast.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/graph/Model.h"
#include <poputil/Broadcast.hpp>

using namespace poplar;
using namespace poplar::core;

static void raiseRank(Tensor &T, size_t Rank) {
  if (T.rank() < Rank)
    T = T.expand(std::vector<size_t>(Rank - T.rank()));
}

void poputil::expandToMatchRanks(Tensor &A, Tensor &B) {
  raiseRank(A, B.rank());
  raiseRank(B, A.rank());
}

bool poputil::canBroadcastToMatch(const Tensor &A, const Tensor &B) {
  std::vector<size_t> ShapeA = A.shape(), ShapeB = B.shape();
  for (auto [X, Y] : llvm::zip(llvm::reverse(ShapeA), llvm::reverse(ShapeB)))
    if (X != Y && X != 1 && Y != 1)
      return false;
  return true;
}

void poputil::broadcastToMatch(Tensor &A, const std::vector<size_t> &Shape) {
  Tensor Wide = A;
  raiseRank(Wide, Shape.size());
  for (auto [Dim, Size] : llvm::enumerate(Shape))
    if (Wide.dim(Dim) == 1)
      Wide = Wide.broadcast(Size, Dim);
  if (Wide.shape() != Shape)
    fail<poplibs_error>("{0} has the shape {1}, and cannot be broadcast to {2}",
                        describe(A), A.shapeToString(), describe(Shape));
  A = Wide;
}

void poputil::broadcastToMatch(Tensor &A, Tensor &B) {
  if (!canBroadcastToMatch(A, B))
    fail<poplibs_error>(
        "{0} and {1} cannot be broadcast together: their shapes "
        "are {2} and {3}",
        describe(A), describe(B), A.shapeToString(), B.shapeToString());
  expandToMatchRanks(A, B);
  std::vector<size_t> Shape = A.shape();
  for (auto [Dim, Size] : llvm::enumerate(Shape))
    Size = Size == 1 ? B.dim(Dim) : Size;
  broadcastToMatch(A, Shape);
  broadcastToMatch(B, Shape);
}
