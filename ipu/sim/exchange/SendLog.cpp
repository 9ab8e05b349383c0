//===-- SendLog.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/exchange/SendLog.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Capacity.h"

using namespace ipu::sim;
using namespace llvm;

/// No word takes longer from its send to its store.
static constexpr unsigned MaxLatency = 164;
/// More than a tile's whole memory, so only a runaway sender fills it.
static constexpr size_t MaxWords = 1 << 20;
/// A published batch takes in later words until it has this many.
static constexpr size_t BatchWords = PageSize / 4;

/// The first of \p Items that ends after \p Cycle, of which there must be one.
template <typename Item>
static const Item &findFirstAfter(const std::vector<Item> &Items,
                                  uint64_t Cycle, uint32_t &Guess) {
  auto IsOver = [&](const Item &I) { return I.End <= Cycle; };
  Guess += Guess < Items.size() && IsOver(Items[Guess]);
  if (Guess >= Items.size() || IsOver(Items[Guess]) ||
      (Guess && !IsOver(Items[Guess - 1])))
    Guess = partition_point(Items, IsOver) - Items.begin();
  return Items[Guess];
}

void SendLog::Batch::add(const Run &Sent) {
  size_t Count = Sent.Words.size();
  Run Last = Heads.empty() ? Run() : getRun(Heads.back(), 0);
  if (Heads.empty() || Sent.Cycle != getEnd() || Sent.Control != Last.Control ||
      Sent.Address != Last.Address + 4 * Last.Words.size())
    Heads.push_back({0, 0, Sent.Address, Sent.Control});
  if (Sent.Shadows) {
    Shadows.resize(Words.size());
    append_range(Shadows, ArrayRef(Sent.Shadows, Count));
  }
  append_range(Words, Sent.Words);
  if (!Shadows.empty())
    Shadows.resize(Words.size());
  Heads.back().End = Sent.Cycle + Count;
  Heads.back().EndIndex = Words.size();
}

void SendLog::Batch::fill(const Batch &Other, uint64_t Cycle) {
  // A word takes a cycle at least.
  if (size() + std::min<uint64_t>(Other.size(), Other.getEnd() - Cycle) >
      BatchWords / 4)
    Words.reserve(BatchWords);
  for (uint32_t Guess = 0; size() != BatchWords && Cycle < Other.getEnd();
       Cycle = getEnd()) {
    Run Next = Other.findFrom(Cycle, Guess);
    Next.Words = Next.Words.take_front(BatchWords - size());
    add(Next);
  }
}

/// The part of a run that was sent from \p Cycle on.
SendLog::Run SendLog::Batch::getRun(const Head &H, uint64_t Cycle) const {
  uint32_t Whole = H.EndIndex - (&H == Heads.data() ? 0 : (&H - 1)->EndIndex);
  uint32_t Count = std::min<uint64_t>(Whole, H.End - Cycle);
  uint32_t First = H.EndIndex - Count;
  return {H.End - Count, H.Address + 4 * (Whole - Count), uint8_t(H.Control),
          ArrayRef(Words).slice(First, Count),
          Shadows.empty() ? nullptr : &Shadows[First]};
}

SendLog::Run SendLog::Batch::findFrom(uint64_t Cycle, uint32_t &Guess) const {
  return getRun(findFirstAfter(Heads, Cycle, Guess), Cycle);
}

void SendLog::Batch::clear() {
  Heads.clear();
  Words.clear();
  Shadows.clear();
}

size_t SendLog::Batch::getBytes() const {
  return capacity_in_bytes(Heads) + capacity_in_bytes(Words) +
         capacity_in_bytes(Shadows);
}

void SendLog::add(const Run &Sent) {
  QuietSince = Sent.Cycle + Sent.Words.size();
  Growth += 4 * Sent.Words.size();
  HasWideItems |= bool(Sent.Control & Send64);
  Unpublished.add(Sent);
}

bool SendLog::publish(uint64_t NewHorizon) {
  Horizon = NewHorizon;
  if (!Unpublished.size())
    return true;
  PublishedWords += Unpublished.size();
  const uint64_t Fresh = Unpublished.getBegin();
  for (uint64_t Cycle = 0; Cycle < Unpublished.getEnd();) {
    if (Published.empty() || Published.back().Runs.use_count() != 1 ||
        Published.back().Runs->size() == BatchWords)
      Published.push_back({0, std::make_shared<Batch>()});
    Entry &Last = Published.back();
    Last.Runs->fill(Unpublished, Cycle);
    Cycle = Last.End = Last.Runs->getEnd();
  }
  // Tiles that wait for each other publish a few words at a time.
  if (Unpublished.size() < BatchWords / 4)
    Unpublished.clear();
  else
    Unpublished = {};

  if (PublishedWords <= MaxWords)
    return true;
  auto Kept = Published.begin();
  for (size_t Words = PublishedWords;
       Words - Kept->Runs->size() >= MaxWords / 2; ++Kept)
    Words -= Kept->Runs->size();
  // No receiver has had the chance to see the latest words.
  trim(std::min(Kept->Runs->getBegin(), Fresh));
  return false;
}

void SendLog::dropBefore(uint64_t Cycle) {
  auto Kept = partition_point(Published,
                              [&](const Entry &E) { return E.End <= Cycle; });
  for (const Entry &E : make_range(Published.begin(), Kept))
    PublishedWords -= E.Runs->size();
  Published.erase(Published.begin(), Kept);
  if (Published.empty() || Published.front().Runs->getBegin() >= Cycle)
    return;
  auto Rest = std::make_shared<Batch>();
  Rest->fill(*Published.front().Runs, Cycle);
  PublishedWords -= Published.front().Runs->size() - Rest->size();
  Published.front().Runs = std::move(Rest);
}

void SendLog::trim(uint64_t Cycle) {
  if (Cycle > MaxLatency)
    dropBefore(Cycle - MaxLatency);
}

SendLog::Run SendLog::findFrom(uint64_t Cycle, Cursor &Guess) const {
  if (Published.empty() || Published.back().End <= Cycle)
    return {};
  return findFirstAfter(Published, Cycle, Guess.Batch)
      .Runs->findFrom(Cycle, Guess.Head);
}

size_t SendLog::getBytesNotIn(const SendLog &Other) const {
  size_t Bytes = capacity_in_bytes(Published) + Unpublished.getBytes();
  ArrayRef<Entry> Theirs = Other.Published;
  for (const Entry &E : Published) {
    Theirs = Theirs.drop_while([&](const Entry &T) { return T.End < E.End; });
    if (Theirs.empty() || Theirs.front().Runs != E.Runs)
      Bytes += sizeof(Batch) + E.Runs->getBytes();
  }
  return Bytes;
}
