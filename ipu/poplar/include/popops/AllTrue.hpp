//===-- AllTrue.hpp ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPOPS_ALLTRUE_HPP
#define POPOPS_ALLTRUE_HPP

#include <popops/Reduce.hpp>

namespace popops {

inline poplar::Tensor allTrue(poplar::Graph &G, const poplar::Tensor &Flags,
                              poplar::program::Sequence &Steps,
                              const poplar::DebugContext &Context = {}) {
  return reduce(G, Flags.flatten(), poplar::BOOL, {0}, Operation::LOGICAL_AND,
                Steps, Context);
}

} // namespace popops

#endif // POPOPS_ALLTRUE_HPP
