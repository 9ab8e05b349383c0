//===-- codelets.hpp --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPSPARSE_CODELETS_HPP
#define POPSPARSE_CODELETS_HPP

#include <poplar/Graph.hpp>

namespace popsparse {

/// This library has no operations here, and so no codelets.
inline void addCodelets(poplar::Graph &) {}

} // namespace popsparse

#endif // POPSPARSE_CODELETS_HPP
