//===-- codelets.hpp --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPRAND_CODELETS_HPP
#define POPRAND_CODELETS_HPP

#include <poplar/Graph.hpp>

namespace poprand {

/// This library has no operations here, and so no codelets.
inline void addCodelets(poplar::Graph &) {}

} // namespace poprand

#endif // POPRAND_CODELETS_HPP
