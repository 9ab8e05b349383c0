//===-- Meeting.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// IPUs learn of each other only when they meet, which they do once none has a
// tile that can run. That holds within one process too. So an IPU does the
// same, whichever others share its process.
//
// In a meeting each rank first reports to all. If any IPU listens to another,
// each rank then answers with the words that it was asked for. Last, a barrier
// of the device opens if it is complete.

#include "ipu/sim/exchange/Meeting.pb.h"
#include "ipu/sim/exchange/Transfers.h"
#include "ipu/sim/pod/SimulatorImpl.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;
using meeting::Report;

/// What an IPU gets in one meeting, and at least from each sender.
static constexpr uint32_t MostWords = 4 << 20, LeastWords = 1024;

static bool isAny(ArrayRef<Report> Reports, bool (Report::*Flag)() const) {
  return any_of(Reports, std::mem_fn(Flag));
}

void Simulator::Impl::forEachForeignSender(
    unsigned IPU, uint64_t Until,
    function_ref<void(const Tile &, ForeignSender)> Visit) {
  const unsigned End = (IPU + 1) * TilesPerIPU;
  for (int N = ListensAbroad.find_first_in(End - TilesPerIPU, End); N >= 0;
       N = ListensAbroad.find_first_in(N + 1, End))
    for (ForeignSender Sender : findForeignSenders(*Tiles[N], Until))
      Visit(*Tiles[N], Sender);
}

/// Those whose words before \p Until are not all known. A barrier has to wait
/// for them, since its tiles store those words as they pass it.
std::vector<unsigned> Simulator::Impl::findLateSenders(unsigned IPU,
                                                       uint64_t Until) {
  std::vector<unsigned> Late;
  forEachForeignSender(IPU, Until, [&](const Tile &T, ForeignSender S) {
    if (!T.History.IsReplaying &&
        Foreign[IPU].find(S.Number, S.Begin).getHorizon() < S.End)
      Late.push_back(S.Number);
  });
  sort(Late);
  Late.erase(llvm::unique(Late), Late.end());
  return Late;
}

void Simulator::Impl::forgetForeignWords() {
  for (ForeignLogs &Logs : Foreign)
    Logs.clear();
  HasNews = true;
}

static void write(const Barriers::Standing &Own, meeting::Standing &M) {
  M.set_stances(Own.Stances);
  M.set_members(Own.Members);
  M.set_last(Own.Last);
  M.mutable_sample()->Add(Own.Sample.begin(), Own.Sample.end());
  M.set_consensus(Own.Consensus);
}

std::vector<Report> Simulator::Impl::writeReports() {
  Report Common;
  Common.set_is_paused(Current.has_value());
  if (Current)
    return std::vector(Team.count(), Common);
  Common.set_has_news(HasNews);
  Common.set_asks(ListensAbroad.any());
  Common.set_has_exceptions(Excepted.any());
  Common.set_is_listening(Listening.any());
  Common.set_has_addressed_words(Notes.hasAddressedWords());
  Common.set_has_warnings(!Notes.empty());
  for (unsigned IPU : getOwnIPUs())
    write(Sync.getStanding(IPU), *Common.add_standings());

  std::vector Reports(Team.count(), Common);
  for (unsigned IPU : getOwnIPUs()) {
    ForeignLogs::Needs Wanted;
    forEachForeignSender(IPU, UINT64_MAX, [&](const Tile &T, ForeignSender S) {
      // A tile in a barrier takes all its words at once.
      uint64_t End = T.Syncing ? S.End : std::clamp(T.Cycle, S.Begin, S.End);
      auto &Need = Wanted.insert({S.Number, {S.Begin, End}}).first->second;
      Need = {std::min(Need.Begin, S.Begin), std::max(Need.End, End)};
    });
    const ForeignLogs::Needs Lacking = Foreign[IPU].keep(std::move(Wanted));
    for (auto [Sender, Need] : Lacking) {
      auto &Requests = *Reports[Deal.getOwner(Sender)].mutable_requests();
      if (Requests.empty() || Requests.rbegin()->ipu() != IPU)
        Requests.Add()->set_ipu(IPU);
      meeting::Request &Last = *Requests.rbegin();
      Last.set_most_words(std::max(MostWords / Lacking.size(), LeastWords));
      Last.add_senders(Sender);
      Last.add_begins(Need.Begin);
      Last.add_ends(Need.End);
    }
  }
  return Reports;
}

/// Returns whether every IPU has got all that it asked for.
bool Simulator::Impl::tradeWords(ArrayRef<Report> Asked,
                                 ArrayRef<Report> ToAnswer) {
  std::vector<meeting::Answer> Answers(Team.count());
  bool IsWhole = true;
  for (auto [Theirs, Answer] : zip(ToAnswer, Answers))
    for (const meeting::Request &R : Theirs.requests())
      for (auto [Sender, Begin, End] : zip(R.senders(), R.begins(), R.ends())) {
        const ExchangeState &Own = view(Sender).Exchange;
        IsWhole &= ForeignLogs::answer(
            Own.SentAbroad ? *Own.SentAbroad : Own.Sent, {Begin, End},
            R.most_words(), *Answer.add_logs());
      }
  for (meeting::Answer &Answer : Answers)
    Answer.set_is_cut_short(!IsWhole);

  Answers = Team.trade(std::move(Answers));
  for (auto [Ours, Answer] : zip(Asked, Answers)) {
    IsWhole &= !Answer.is_cut_short();
    auto Log = Answer.logs().begin();
    for (const meeting::Request &R : Ours.requests())
      for (unsigned Sender : R.senders())
        Foreign[R.ipu()].add(Sender, *Log++);
  }
  return IsWhole;
}

/// Returns false unless a barrier of the device is complete.
bool Simulator::Impl::releaseDevice(ArrayRef<Report> Reports) {
  SmallVector<Barriers::Standing> OfIPUs;
  for (const Report &R : Reports)
    for (const meeting::Standing &M : R.standings())
      OfIPUs.push_back({M.stances(),
                        M.members(),
                        M.last(),
                        /*Median=*/0,
                        M.consensus(),
                        {M.sample().begin(), M.sample().end()}});
  const Barriers::Standing All = Barriers::Standing::combine(OfIPUs);
  if (!All.endsDeviceBarrier())
    return false;

  std::vector<unsigned> Members;
  for (unsigned IPU : getOwnIPUs())
    append_range(Members, Sync.getMembers(IPU));
  release(Members, All);
  // Their senders were silent, and are so no more.
  forgetForeignWords();
  Notes.share(isAny(Reports, &Report::has_addressed_words));
  for (unsigned N : Members)
    Notes.checkDelivery(N);
  return true;
}

void Simulator::Impl::meet() {
  if (auto Failure = Jit ? Jit->takeFailure() : std::nullopt)
    Notes.add("further code will be interpreted, which is slower: " + *Failure);
  if (Deal.IPUs == 1) {
    Latest = {Current.has_value(), /*HasMoved=*/false, Listening.any(),
              Excepted.any()};
    return;
  }

  const std::vector<Report> Asked = writeReports();
  const std::vector<Report> Reports = Team.trade(Asked);
  Latest = {isAny(Reports, &Report::is_paused), /*HasMoved=*/false,
            isAny(Reports, &Report::is_listening),
            isAny(Reports, &Report::has_exceptions),
            isAny(Reports, &Report::has_warnings) ||
                isAny(Reports, &Report::has_addressed_words)};
  if (Latest.IsPaused || !isAny(Reports, &Report::has_news))
    return;

  Latest.HasMoved = isAny(Reports, &Report::asks);
  HasNews = Latest.HasMoved && !tradeWords(Asked, Reports);
  if (!HasNews && releaseDevice(Reports))
    Latest.HasMoved = true;
  propagate();
}
