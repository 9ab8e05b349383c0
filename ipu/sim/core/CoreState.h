//===-- CoreState.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CORE_CORESTATE_H
#define IPU_SIM_CORE_CORESTATE_H

#include "ipu/sim/core/AccessLog.h"
#include "ipu/sim/core/Memory.h"
#include "ipu/sim/core/Recorder.h"
#include "ipu/sim/isa/Weights.h"

namespace ipu::sim {

/// What a tile's instructions read and write. It is all that translated code
/// uses, which leaves everything else to the interpreter.
struct CoreState {
  CoreState(std::shared_ptr<const SharedImage> Shared, Profiler Profile)
      : Mem(std::move(Shared)), Arch(Mem.getShared().getArchitecture()),
        Branches(Arch.MemoryBase), Profile(std::move(Profile)) {}

  Memory Mem;
  const Architecture &Arch;
  std::array<Context, NumContexts> Contexts;
  /// The supervisor's registers by index, where they are plain storage.
  std::array<uint32_t, scsr::EXCHANGE_ADJ + 1> Csr{};
  WeightFile Weights;
  BranchLog Branches;
  AccessLog Accesses;

  uint64_t Cycle = 0;
  uint64_t Retired = 0;
  /// What programs have added to the cycle counter.
  uint64_t CounterOffset = 0;

  /// The workers with a thread, stopped or not. Sets of contexts are masks.
  unsigned Live = 0;
  unsigned Excepted = 0;
  /// The zone of the `sync` in which the supervisor waits.
  std::optional<SyncZone> Syncing;

  /// Whether instructions are being issued outside of their slots.
  bool InBurst = false;
  /// Makes handlers return at a taken branch, where a translation may begin.
  bool YieldsAtJumps = false;

  Profiler Profile;

  Context &getSupervisor() { return Contexts[SupervisorContext]; }
  /// Whether no other context can run until \p C starts one or ends.
  bool runsAlone(const Context &C) const {
    return !Live || (Live == C.mask() && Syncing);
  }
};

} // namespace ipu::sim

#endif // IPU_SIM_CORE_CORESTATE_H
