//===-- Broadcast.hpp -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Shapes that are made to agree by NumPy's rules.

#ifndef POPUTIL_BROADCAST_HPP
#define POPUTIL_BROADCAST_HPP

#include <poplar/Tensor.hpp>
#include <poputil/exceptions.hpp>

namespace poputil {

void expandToMatchRanks(poplar::Tensor &A, poplar::Tensor &B);
bool canBroadcastToMatch(const poplar::Tensor &A, const poplar::Tensor &B);
void broadcastToMatch(poplar::Tensor &A, const std::vector<std::size_t> &Shape);
void broadcastToMatch(poplar::Tensor &A, poplar::Tensor &B);

} // namespace poputil

#endif // POPUTIL_BROADCAST_HPP
