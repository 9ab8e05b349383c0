//===-- ReplicatedStreamMode.hpp --------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_REPLICATEDSTREAMMODE_HPP
#define POPLAR_REPLICATEDSTREAMMODE_HPP

namespace poplar {

/// Whether each replica has a transfer of its own, or all get the same.
enum class ReplicatedStreamMode { REPLICATE, BROADCAST };

} // namespace poplar

#endif // POPLAR_REPLICATEDSTREAMMODE_HPP
