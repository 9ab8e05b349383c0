//===-- Variable.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/graph/Variable.h"
#include "ipu/poplar/graph/Errors.h"

using namespace poplar;
using namespace poplar::core;

std::string Variable::describe() const {
  return core::describe(IsConstant ? "constant" : "tensor", Context);
}

std::string Variable::describeIndex(uint64_t Index) const {
  std::string Text;
  for (size_t Size : llvm::reverse(Shape)) {
    Text.insert(0, "[" + std::to_string(Index % Size) + "]");
    Index /= Size;
  }
  return Text;
}

std::optional<Region> core::findAlias(std::vector<Region> Regions) {
  llvm::sort(Regions);
  for (auto [Index, R] : llvm::enumerate(Regions))
    if (R.Repeats || (Index && Regions[Index - 1].Of == R.Of &&
                      Regions[Index - 1].end() > R.Begin))
      return R;
  return std::nullopt;
}

bool core::overlap(std::vector<Region> A, std::vector<Region> B) {
  llvm::sort(A);
  llvm::sort(B);
  auto IsBefore = [](const Region &X, const Region &Y) {
    return std::pair(X.Of->Id.Index, X.end()) <=
           std::pair(Y.Of->Id.Index, Y.Begin);
  };
  for (auto X = A.begin(), Y = B.begin(); X != A.end() && Y != B.end();) {
    if (IsBefore(*X, *Y))
      ++X;
    else if (IsBefore(*Y, *X))
      ++Y;
    else
      return true;
  }
  return false;
}
