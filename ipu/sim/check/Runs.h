//===-- Runs.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_RUNS_H
#define IPU_SIM_CHECK_RUNS_H

// Most instructions mean nothing to the checkers: their registers are defined,
// and so is the memory that they access, which is theirs to use. A run is a
// straight line of instructions for which all that can be tested at the start.
// The interpreter then executes it at its own speed.

#include "ipu/sim/core/Memory.h"
#include <atomic>

namespace ipu::sim {

/// An access whose registers no earlier instruction of its run changes.
struct ForeseenAccess {
  uint32_t Offset = 0;
  /// In Context::Regs. The last is scaled.
  std::array<uint8_t, 3> Places = {mreg::Zero, mreg::Zero, mreg::Zero};
  uint8_t Scale = 1, Size = 0;
  /// How many instructions of the run come before it.
  uint8_t Position = 0;
  bool IsStore = false, IsFromStack = false;

  uint32_t getAddress(const Context &C) const {
    return Offset + C.Regs[Places[0]] + C.Regs[Places[1]] +
           Scale * C.Regs[Places[2]];
  }
};

struct Run {
  static constexpr unsigned MaxLength = 32, MaxAccesses = 8;

  const ForeseenAccess *Accesses = nullptr;
  /// The places in Context::Regs that it reads or writes, as a mask.
  uint32_t Places = 0;
  /// In instructions or bundles. The second counts those at its start that may
  /// be in a `rpt` body.
  uint8_t Length = 0, Repeatable = 0;
  uint8_t NumAccesses = 0;
  bool UsesAccumulators : 1, MakesFloats : 1;
};

/// The run that starts at each instruction of one program. Any thread may ask.
class RunMap {
public:
  /// \p I must be in a page of code that is still its image's.
  const Run &get(const Op &I) const {
    const Page *P = Ready[getIndex(I)].load(std::memory_order_acquire);
    return (LLVM_LIKELY(P) ? *P : plan(I)).Runs[I.PC % CodePageSize / 4];
  }

private:
  struct Page {
    std::array<Run, CodePageSize / 4> Runs;
    std::vector<ForeseenAccess> Accesses;
  };

  static unsigned getIndex(const Op &I) {
    return (I.PC - LowestAddress) / CodePageSize;
  }
  const Page &plan(const Op &I) const;

  mutable std::array<std::atomic<const Page *>, NumCodePages> Ready{};
  mutable std::mutex Mutex;
  mutable std::vector<std::unique_ptr<Page>> Pages;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_RUNS_H
