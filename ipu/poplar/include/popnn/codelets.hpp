//===-- codelets.hpp --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPNN_CODELETS_HPP
#define POPNN_CODELETS_HPP

#include <poplar/Graph.hpp>

namespace popnn {

/// This library has no operations here, and so no codelets.
inline void addCodelets(poplar::Graph &) {}

} // namespace popnn

#endif // POPNN_CODELETS_HPP
