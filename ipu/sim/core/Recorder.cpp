//===-- Recorder.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/core/Recorder.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

using Span = TileProfile::Span;

void BranchLog::add(BranchOutcome B) {
  if (getIndex(B) >= Seen.size())
    Seen.resize(getIndex(B) + 1);
  Seen.set(getIndex(B));
  Outcomes.push_back(B);
}

/// With these, an IPU's spans take 12 MB at most, and its trace still opens.
static constexpr size_t SpansPerIPU = 1 << 19;

Profiler::Profiler(unsigned Seed, unsigned TilesPerIPU)
    : MostSpans(SpansPerIPU / std::max(TilesPerIPU, 1u)),
      Noise(Seed * 0x9e3779b9) {
  planSample(0);
}

// A sample stands for about a hundredth of the run so far, or less. So a short
// run has enough of them, and a long one pays next to nothing.
void Profiler::planSample(uint64_t Now) {
  uint64_t Mean =
      std::clamp<uint64_t>((Now - Totals.SyncCycles) / 128, 48, 1 << 17);
  // A fixed period could fall in step with a loop.
  Noise = Noise * 1664525 + 1013904223;
  Period = Mean / 2 + (Noise >> 8) % Mean;
  NextSample = Now + Period;
}

void Profiler::sample(uint64_t Now, ArrayRef<uint32_t> PCs) {
  for (uint32_t PC : PCs)
    Samples[PC & ~3u] += double(Period) / PCs.size();
  planSample(Now);
}

void Profiler::countWorkers(uint64_t Now, unsigned Live) {
  Totals.WorkerCycles += Live * (Now - std::exchange(WorkersCounted, Now));
}

void Profiler::addSpan(Span New) {
  if (EarlierSpans.size() * SpansPerChunk + Totals.Spans.size() >= MostSpans) {
    FirstDropped = std::min(FirstDropped, New.Begin);
    return;
  }
  if (Totals.Spans.size() == SpansPerChunk)
    EarlierSpans.push_back(
        std::make_shared<Chunk>(std::exchange(Totals.Spans, {})));
  Totals.Spans.push_back(New);
}

size_t Profiler::getBytes() const {
  return Samples.getMemorySize() + Totals.Spans.size() * sizeof(Span) +
         EarlierSpans.size() * sizeof(EarlierSpans.front());
}

void Profiler::waited(uint64_t Begin, uint64_t End, uint64_t Typical) {
  // A few instructions more than the others do not make a tile late.
  constexpr uint64_t LeastDelay = 64;
  uint64_t TypicalWait = End - Typical;
  bool IsLate = TypicalWait >= LeastDelay && End - Begin < TypicalWait / 8;
  if (IsLate)
    Totals.AwaitedCycles += TypicalWait;
  Totals.SyncCycles += End - Begin;
  NextSample += End - Begin;
  ExchangeEnd = 0;
  if (IsLate || Begin != End)
    addSpan({Begin, End, IsLate ? Span::LateSync : Span::Sync});
}

void Profiler::exchanged(uint64_t Begin, uint64_t End) {
  // The few instructions between two transfers belong to the exchange.
  constexpr uint64_t LongestGap = 32;
  bool Continues = ExchangeEnd && Begin - ExchangeEnd <= LongestGap;
  Totals.ExchangeCycles += End - (Continues ? ExchangeEnd : Begin);
  if (!Continues)
    addSpan({Begin, End, Span::Exchange});
  else if (!Totals.Spans.empty() && Totals.Spans.back().End == ExchangeEnd)
    Totals.Spans.back().End = End;
  ExchangeEnd = End;
}

TileProfile Profiler::getProfile(uint64_t Now, unsigned Live,
                                 bool WithSpans) const {
  TileProfile P;
  // A transfer is counted in full when it begins.
  P.Cycles = std::max(Now, ExchangeEnd);
  P.SyncCycles = Totals.SyncCycles;
  P.ExchangeCycles = Totals.ExchangeCycles;
  P.WorkerCycles = Totals.WorkerCycles + Live * (Now - WorkersCounted);
  P.AwaitedCycles = Totals.AwaitedCycles;
  for (auto [PC, Cycles] : Samples)
    P.Samples.push_back({PC, Cycles});
  sort(P.Samples, [](const auto &A, const auto &B) { return A.PC < B.PC; });
  if (WithSpans) {
    for (const std::shared_ptr<const Chunk> &Spans : EarlierSpans)
      append_range(P.Spans, *Spans);
    append_range(P.Spans, Totals.Spans);
    P.SpansEnd = std::min(P.Cycles, FirstDropped);
  }
  return P;
}
