//===-- codelets.hpp --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPOPS_CODELETS_HPP
#define POPOPS_CODELETS_HPP

#include <poplar/Graph.hpp>

namespace popops {

/// Must precede any operation. Each compiles its own vertex when first used.
void addCodelets(poplar::Graph &G);

} // namespace popops

#endif // POPOPS_CODELETS_HPP
