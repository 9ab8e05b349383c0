//===-- Recorder.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CORE_RECORDER_H
#define IPU_SIM_CORE_RECORDER_H

#include "ipu/sim/core/InstructionCounter.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include <memory>

namespace ipu::sim {

/// The branches that a supervisor has met. The first time that one goes a
/// certain way is logged, and later times cost a test of a bit.
class BranchLog {
public:
  explicit BranchLog(uint32_t MemoryBase) : Base(MemoryBase) {}

  /// \p B is new, and is to be logged by the next commit().
  void propose(BranchOutcome B) { Proposed = B; }
  void commit() {
    if (LLVM_UNLIKELY(Proposed.PC))
      add(std::exchange(Proposed, {}));
  }

  bool contains(BranchOutcome B) const {
    return getIndex(B) < Seen.size() && Seen[getIndex(B)];
  }
  /// In the order in which each first happened.
  llvm::ArrayRef<BranchOutcome> outcomes() const { return Outcomes; }

  void cover(BranchOutcome B) {
    if (!contains(B))
      add(B);
  }

private:
  unsigned getIndex(BranchOutcome B) const {
    return (B.PC - Base) / 2 + B.Taken;
  }
  void add(BranchOutcome B);

  uint32_t Base;
  BranchOutcome Proposed{};
  llvm::BitVector Seen;
  std::vector<BranchOutcome> Outcomes;
};

/// Gathers a tile's profile. It is always on, so that nobody has to run a
/// program twice. Until count(), it does nothing for each instruction.
class Profiler {
public:
  /// The seed keeps tiles that run in step from taking the same samples.
  Profiler(unsigned Seed, unsigned TilesPerIPU);

  /// The cycle in which to call sample().
  uint64_t nextSample() const { return NextSample; }
  /// \p PCs has the PC of the context in each slot that is in use.
  void sample(uint64_t Now, llvm::ArrayRef<uint32_t> PCs);
  /// Each sample ends a burst, so a run that needs none is quicker without.
  void stopSampling() { NextSample = UINT64_MAX; }
  /// Forgets the past, and counts from now on in place of sampling.
  void count(uint64_t Now);

  /// Must precede a change in the number of live workers, which is \p Live.
  void countWorkers(uint64_t Now, unsigned Live);
  /// The first worker is about to start, or the last has ended.
  void divideCompute(uint64_t Now);
  void enterPhase(uint32_t Number, uint64_t Now, unsigned Live);
  /// \p Typical is the cycle in which the median tile came to the barrier.
  void waited(uint64_t Begin, uint64_t End, uint64_t Typical);
  void exchanged(uint64_t Begin, uint64_t End);
  void received(unsigned Source, uint32_t Bytes);
  void sent(uint32_t Bytes);

  /// The cycles in which it has not waited at a barrier.
  uint64_t getBusyCycles(uint64_t Now) const { return Now - Totals.SyncCycles; }
  TileProfile getProfile(uint64_t Now, unsigned Live, bool WithSpans) const;
  /// What a copy would take, beyond the object itself.
  size_t getBytes() const;

  InstructionCounter Counts;

private:
  void planSample(uint64_t Now);
  Activity getTotals(uint64_t Now, unsigned Live) const;
  void addSpan(TileProfile::Span New, InstructionCounter::Place Where);
  void endCompute(uint64_t Now);
  TileProfile::Span *findExchange();

  static constexpr size_t SpansPerChunk = 64;
  using Chunk = std::vector<TileProfile::Span>;

  /// Without the cycles, which follow from Start.
  Activity Totals;
  uint64_t Start = 0, AwaitedCycles = 0;
  uint64_t WorkersCounted = 0, ExchangeEnd = 0;

  uint32_t Phase = 0;
  /// The totals when it began, and those of the phases that have ended.
  Activity BeforePhase;
  std::map<uint32_t, Activity> Phases;

  /// The latest spans. The others are shared with snapshots.
  Chunk Spans;
  std::vector<std::shared_ptr<const Chunk>> EarlierSpans;
  /// The limit holds for those of compute, and again for the rest.
  size_t MostSpans, ComputeSpans = 0, OtherSpans = 0;
  uint64_t FirstDropped = UINT64_MAX, ComputeBegin = 0;
  std::map<uint32_t, uint64_t> Received;

  llvm::DenseMap<uint32_t, double> Samples;
  uint64_t NextSample = 0, Period = 0;
  uint32_t Noise;
};

} // namespace ipu::sim

#endif // IPU_SIM_CORE_RECORDER_H
