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

/// Parts the instructions that ran at least \p LeastCount times into regions.
/// Returns, best first, those that keep more of the trace inside translated
/// code than the regions that it knew: \p LeastGain steps for each of theirs.
std::vector<Region> formRegions(const Trace &Sample, uint32_t LeastCount,
                                uint64_t LeastGain);

} // namespace ipu::sim::jit

#endif // IPU_SIM_JIT_FORMREGIONS_H
