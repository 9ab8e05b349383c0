//===-- ForeignLogs.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/exchange/ForeignLogs.h"
#include "ipu/sim/check/Checker.h"
#include "ipu/sim/exchange/Meeting.pb.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static constexpr uint64_t LeastAhead = 512;

const SendLog &ForeignLogs::find(unsigned Sender, uint64_t Cycle) const {
  auto Found = Copies.find(Sender);
  return Found != Copies.end() && Found->second.Begin <= Cycle
             ? Found->second.Log
             : Unknown.Log;
}

ForeignLogs::Needs ForeignLogs::keep(Needs Wanted) {
  for (auto Entry = Copies.begin(); Entry != Copies.end(); ++Entry)
    if (auto Need = Wanted.find(Entry->first);
        Need == Wanted.end() || Need->second.Begin < Entry->second.Begin)
      Copies.erase(Entry);
  for (auto &[Sender, Need] : Wanted) {
    auto [Entry, IsNew] = Copies.try_emplace(Sender);
    Copy &Kept = Entry->second;
    Kept.First = IsNew ? Need.Begin : Kept.First;
    Kept.Begin = Need.Begin;
    Kept.Log.trim(Need.Begin);
    // A tile may turn to another sender at any time. The longer that it has
    // listened to this one, the more is worth fetching ahead.
    Need.End =
        SaturatingAdd(Need.End, std::max(Need.End - Kept.First, LeastAhead));
    Need.Begin = std::max(Need.Begin, Kept.Log.getQuietSince());
  }
  return Wanted;
}

static void write(const SentShadow &Shadow, meeting::Shadow &M) {
  const CheckNote &From = Shadow.From;
  M.set_undefined(Shadow.Undefined);
  M.set_text(From.Text);
  M.set_address(From.About.Address);
  M.set_frame_pc(From.About.FramePC);
  M.set_frame_offset(From.About.FrameOffset);
  M.mutable_stack()->Add(From.Stack.begin(), From.Stack.end());
  if (From.Tile)
    M.set_tile(*From.Tile);
}

static SendLog::Shadow read(const meeting::Shadow &M) {
  return std::make_shared<SentShadow>(
      SentShadow{M.undefined(),
                 {M.text(),
                  {M.address(), M.frame_pc(), M.frame_offset()},
                  {M.stack().begin(), M.stack().end()},
                  M.has_tile() ? std::optional(M.tile()) : std::nullopt}});
}

bool ForeignLogs::answer(const SendLog &Sent, Cycles Wanted, size_t MostWords,
                         meeting::Log &Answer) {
  Answer.set_horizon(Sent.getHorizon());
  for (SendLog::Cursor Guess;;) {
    SendLog::Run Next = Sent.findFrom(Wanted.Begin, Guess);
    if (Next.Words.empty())
      return true;
    if (!MostWords || Next.Cycle >= Wanted.End) {
      Answer.set_horizon(Next.Cycle);
      return Next.Cycle >= Wanted.End;
    }
    ArrayRef<uint32_t> Words =
        Next.Words.take_front(std::min(MostWords, Wanted.End - Next.Cycle));
    meeting::Log::Run &Run = *Answer.add_runs();
    Run.set_cycle(Next.Cycle);
    Run.set_address(Next.Address);
    Run.set_control(Next.Control);
    Run.mutable_words()->Add(Words.begin(), Words.end());
    for (size_t Index = 0; Next.Shadows && Index != Words.size(); ++Index)
      if (Next.Shadows[Index]) {
        meeting::Shadow &Shadow = *Run.add_shadows();
        Shadow.set_index(Index);
        write(*Next.Shadows[Index], Shadow);
      }
    MostWords -= Words.size();
    Wanted.Begin = Next.Cycle + Words.size();
  }
}

void ForeignLogs::add(unsigned Sender, const meeting::Log &Answer) {
  SendLog &Log = Copies[Sender].Log;
  for (const meeting::Log::Run &Run : Answer.runs()) {
    std::vector<SendLog::Shadow> Shadows(Run.shadows_size() ? Run.words_size()
                                                            : 0);
    for (const meeting::Shadow &Shadow : Run.shadows())
      Shadows[Shadow.index()] = read(Shadow);
    Log.add({Run.cycle(), Run.address(), uint8_t(Run.control()),
             ArrayRef(Run.words().data(), Run.words_size()),
             Shadows.empty() ? nullptr : Shadows.data()});
  }
  Log.publish(Answer.horizon());
}
