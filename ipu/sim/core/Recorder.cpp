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

/// With these, an IPU's spans take 25 MB at most, or twice that if its
/// tiles count, and its trace still opens.
static constexpr size_t SpansPerIPU = 1 << 19;

Profiler::Profiler(unsigned Seed, unsigned TilesPerIPU)
    : MostSpans(SpansPerIPU / std::max(TilesPerIPU, 1u)),
      Noise(Seed * 0x9e3779b9) {
  planSample(0);
}

// A sample stands for about a hundredth of the run so far, or less. So a short
// run has enough of them, and a long one pays next to nothing.
void Profiler::planSample(uint64_t Now) {
  uint64_t Mean = std::clamp<uint64_t>(getBusyCycles(Now) / 128, 48, 1 << 17);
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

void Profiler::count(uint64_t Now) {
  stopSampling();
  Samples.clear();
  Counts.restart();
  // A transfer is counted in full when it begins.
  Start = WorkersCounted = ComputeBegin = std::max(Now, ExchangeEnd);
  Totals = BeforePhase = {};
  AwaitedCycles = ExchangeEnd = ComputeSpans = OtherSpans = 0;
  FirstDropped = UINT64_MAX;
  Phases.clear();
  Spans.clear();
  EarlierSpans.clear();
  Received.clear();
}

Activity Profiler::getTotals(uint64_t Now, unsigned Live) const {
  Activity Result = Totals;
  Result.Cycles = std::max({Now, ExchangeEnd, Start}) - Start;
  Result.WorkerCycles += Live * (Now - std::min(Now, WorkersCounted));
  return Result;
}

void Profiler::countWorkers(uint64_t Now, unsigned Live) {
  Totals.WorkerCycles = getTotals(Now, Live).WorkerCycles;
  WorkersCounted = Now;
}

void Profiler::enterPhase(uint32_t Number, uint64_t Now, unsigned Live) {
  if (Number == Phase)
    return;
  endCompute(Now);
  Activity SoFar = getTotals(Now, Live);
  if (Phase)
    Phases[Phase].add(SoFar, BeforePhase);
  BeforePhase = SoFar;
  Phase = Number;
  // No exchange goes on from one phase into the next.
  ExchangeEnd = 0;
}

void Profiler::addSpan(Span New, InstructionCounter::Place Where) {
  ComputeBegin = New.End;
  if (New.Kind != Span::Compute && OtherSpans++ >= MostSpans) {
    FirstDropped = std::min(FirstDropped, New.Begin);
    return;
  }
  if (Spans.size() == SpansPerChunk)
    EarlierSpans.push_back(std::make_shared<Chunk>(std::exchange(Spans, {})));
  New.Phase = Phase;
  New.Stack = Where.Stack;
  New.PC = Where.PC;
  Spans.push_back(New);
}

/// Names the cycles since the last span.
void Profiler::endCompute(uint64_t Now) {
  if (!Counts || Now <= ComputeBegin || FirstDropped != UINT64_MAX ||
      ComputeSpans++ >= MostSpans)
    return;
  addSpan({ComputeBegin, Now, Span::Compute}, Counts.takeBusiest());
}

void Profiler::divideCompute(uint64_t Now) {
  // The instructions that launch a kernel are not worth a span of their own.
  constexpr uint64_t Shortest = 256;
  if (Now >= ComputeBegin + Shortest)
    endCompute(Now);
}

size_t Profiler::getBytes() const {
  constexpr size_t MapNode = 80;
  return Samples.getMemorySize() + Spans.size() * sizeof(Span) +
         EarlierSpans.size() * sizeof(EarlierSpans.front()) +
         (Phases.size() + Received.size()) * MapNode + Counts.getBytes();
}

void Profiler::waited(uint64_t Begin, uint64_t End, uint64_t Typical) {
  // A few instructions more than the others do not make a tile late.
  constexpr uint64_t LeastDelay = 64;
  uint64_t TypicalWait = End - Typical;
  bool IsLate = TypicalWait >= LeastDelay && End - Begin < TypicalWait / 8;
  if (IsLate)
    AwaitedCycles += TypicalWait;
  Totals.SyncCycles += End - Begin;
  NextSample = SaturatingAdd(NextSample, End - Begin);
  ExchangeEnd = 0;
  endCompute(Begin);
  if (IsLate || Begin != End)
    addSpan({Begin, End, IsLate ? Span::LateSync : Span::Sync},
            Counts.locate(SupervisorContext));
}

/// The span of the exchange that is going on, if it has been kept.
Span *Profiler::findExchange() {
  return !Spans.empty() && Spans.back().Kind == Span::Exchange &&
                 Spans.back().End == ExchangeEnd
             ? &Spans.back()
             : nullptr;
}

void Profiler::exchanged(uint64_t Begin, uint64_t End) {
  // The few instructions between two transfers belong to the exchange.
  constexpr uint64_t LongestGap = 32;
  bool Continues = ExchangeEnd && Begin - ExchangeEnd <= LongestGap;
  Totals.ExchangeCycles += End - (Continues ? ExchangeEnd : Begin);
  if (!Continues) {
    endCompute(Begin);
    addSpan({Begin, End, Span::Exchange}, Counts.locate(SupervisorContext));
  } else if (Span *Current = findExchange()) {
    Current->End = End;
  }
  ComputeBegin = ExchangeEnd = End;
}

void Profiler::received(unsigned Source, uint32_t Bytes) {
  if (!Counts)
    return;
  Received[Source] += Bytes;
  if (Span *Current = findExchange()) {
    bool IsSame = Current->Peer == Span::NoPeer || Current->Peer == int(Source);
    Current->Peer = IsSame ? int(Source) : Span::SeveralPeers;
    Current->BytesReceived = SaturatingAdd(Current->BytesReceived, Bytes);
  }
}

void Profiler::sent(uint32_t Bytes) {
  if (Span *Current = Counts ? findExchange() : nullptr)
    Current->BytesSent = SaturatingAdd(Current->BytesSent, Bytes);
}

TileProfile Profiler::getProfile(uint64_t Now, unsigned Live,
                                 bool WithSpans) const {
  // The last span has yet to be named.
  if (WithSpans && Counts && Now > ComputeBegin) {
    Profiler Ended = *this;
    Ended.endCompute(Now);
    Ended.ComputeBegin = Now;
    return Ended.getProfile(Now, Live, WithSpans);
  }

  TileProfile P;
  P.add(getTotals(Now, Live));
  P.Begin = Start;
  P.AwaitedCycles = AwaitedCycles;
  std::map<uint32_t, Activity> ByPhase = Phases;
  if (Phase)
    ByPhase[Phase].add(P, BeforePhase);
  P.Phases.assign(ByPhase.begin(), ByPhase.end());
  P.Received.assign(Received.begin(), Received.end());
  for (auto [PC, Cycles] : Samples)
    P.Samples.push_back({PC, Cycles});
  sort(P.Samples, [](const auto &A, const auto &B) { return A.PC < B.PC; });
  if (WithSpans) {
    for (const std::shared_ptr<const Chunk> &Some : EarlierSpans)
      append_range(P.Spans, *Some);
    append_range(P.Spans, Spans);
    P.SpansEnd = std::min(Start + P.Cycles, FirstDropped);
  }
  if (Counts)
    Counts.describe(P);
  return P;
}
