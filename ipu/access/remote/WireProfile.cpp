//===-- WireProfile.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/Wire.h"

using namespace ipu;
using namespace llvm;
using Message = wire::Result::Profile;

template <typename Totals>
static void setActivity(Totals &M, const Activity &A) {
  M.set_cycles(A.Cycles);
  M.set_sync_cycles(A.SyncCycles);
  M.set_exchange_cycles(A.ExchangeCycles);
  M.set_worker_cycles(A.WorkerCycles);
}

template <typename Totals> static Activity getActivity(const Totals &M) {
  return {M.cycles(), M.sync_cycles(), M.exchange_cycles(), M.worker_cycles()};
}

static void addCounts(const TileProfile &Profile, Message &M) {
  for (const TileProfile::Stack &S : Profile.Stacks) {
    Message::Stack &Stack = *M.add_stacks();
    Stack.set_caller(S.Caller);
    Stack.set_site(S.Site);
    Stack.set_entry(S.Entry);
    Stack.set_context(S.Context);
    Stack.set_calls(S.Calls);
  }
  for (const TileProfile::Run &R : Profile.Runs) {
    Message::Run &Run = *M.add_runs();
    Run.set_stack(R.Stack);
    Run.set_begin(R.Begin);
    Run.set_bytes(R.End - R.Begin);
    Run.set_issues(R.Issues);
    Run.set_ticks(R.Ticks);
  }
  for (auto [Tile, Bytes] : Profile.Received) {
    Message::Sender &Sender = *M.add_senders();
    Sender.set_tile(Tile);
    Sender.set_bytes(Bytes);
  }
}

Message ipu::toWire(const TileProfile &Profile) {
  Message M;
  setActivity(M, Profile);
  M.set_begin(Profile.Begin);
  M.set_awaited_cycles(Profile.AwaitedCycles);
  M.set_spans_end(Profile.SpansEnd);
  for (const auto &[Number, Totals] : Profile.Phases) {
    Message::Phase &Phase = *M.add_phases();
    Phase.set_number(Number);
    setActivity(Phase, Totals);
  }
  for (auto [PC, Cycles] : Profile.Samples) {
    Message::Sample &Sample = *M.add_samples();
    Sample.set_pc(PC);
    Sample.set_cycles(Cycles);
  }
  for (const TileProfile::Span &S : Profile.Spans) {
    Message::Span &Span = *M.add_spans();
    Span.set_begin(S.Begin);
    Span.set_end(S.End);
    Span.set_kind(toWire(S.Kind));
    Span.set_phase(S.Phase);
    Span.set_stack(S.Stack);
    Span.set_pc(S.PC);
    if (S.Peer != TileProfile::Span::NoPeer)
      Span.set_peer(S.Peer);
    Span.set_bytes_received(S.BytesReceived);
    Span.set_bytes_sent(S.BytesSent);
  }
  addCounts(Profile, M);
  return M;
}

static void readCounts(WireReader &Reader, const Message &M,
                       TileProfile &Profile) {
  std::vector<unsigned> Depths;
  for (const Message::Stack &S : M.stacks()) {
    bool IsFirst = Depths.empty();
    if (!Reader.check(
            S.context() < NumContexts &&
                (IsFirst ? !S.caller()
                         : S.caller() < Depths.size() &&
                               Depths[S.caller()] < TileProfile::DeepestStack),
            "stack"))
      break;
    Depths.push_back(IsFirst ? 0 : Depths[S.caller()] + 1);
    Profile.Stacks.push_back(
        {S.caller(), S.site(), S.entry(), S.context(), S.calls()});
  }
  constexpr uint32_t AboveAllCode = 1 << 20;
  for (const Message::Run &R : M.runs())
    if (Reader.check(R.stack() < Profile.Stacks.size() &&
                         uint64_t(R.begin()) + R.bytes() <= AboveAllCode,
                     "run of instructions"))
      Profile.Runs.push_back(
          {R.stack(), R.begin(), R.begin() + R.bytes(), R.issues(), R.ticks()});
  for (const Message::Sender &S : M.senders())
    Profile.Received.emplace_back(S.tile(), S.bytes());
}

TileProfile WireReader::read(const Message &M) {
  TileProfile Profile;
  Profile.add(getActivity(M));
  Profile.Begin = M.begin();
  Profile.AwaitedCycles = M.awaited_cycles();
  Profile.SpansEnd = M.spans_end();
  for (const Message::Phase &Phase : M.phases())
    Profile.Phases.emplace_back(Phase.number(), getActivity(Phase));
  for (const Message::Sample &Sample : M.samples())
    if (check(Sample.cycles() >= 0 && Sample.cycles() <= 0x1p63, "sample"))
      Profile.Samples.push_back({Sample.pc(), Sample.cycles()});
  readCounts(*this, M, Profile);
  for (const Message::Span &S : M.spans())
    if (check(!S.stack() || S.stack() < Profile.Stacks.size(), "span"))
      Profile.Spans.push_back(
          {S.begin(), S.end(), read(S.kind()), S.phase(), S.stack(), S.pc(),
           S.has_peer() ? S.peer() : TileProfile::Span::NoPeer,
           S.bytes_received(), S.bytes_sent()});
  return Profile;
}
