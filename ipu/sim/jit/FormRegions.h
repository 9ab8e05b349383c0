//===-- FormRegions.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_JIT_FORMREGIONS_H
#define IPU_SIM_JIT_FORMREGIONS_H

#include "ipu/sim/jit/Trace.h"

namespace ipu::sim::jit {

/// What is worth the time that it takes to compile, by counts in a trace.
struct Thresholds {
  /// For an instruction to be translated.
  uint32_t LeastCount;
  /// For a call to get its own copy of a short function.
  uint32_t LeastCalls;
  /// For each step of a region, how many more of the trace it must keep inside
  /// translated code than do the regions that the trace knew.
  uint64_t LeastGain;
};

/// Parts the hot instructions into regions, and returns the best first.
std::vector<Region> formRegions(const Trace &Sample, const Thresholds &Wanted);

} // namespace ipu::sim::jit

#endif // IPU_SIM_JIT_FORMREGIONS_H
