//===-- Exchange.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/exchange/Exchange.h"
#include "ipu/arch/Exchange.h"
#include "ipu/arch/Fabric.h"
#include "ipu/sim/debug/Watches.h"
#include "ipu/sim/exchange/Transfers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

/// The tile that sets a pair's mux is a cycle ahead of the other.
static unsigned getPairMuxToStore(FabricPlace To) {
  return getStoreDelay(To) + 1;
}

static SendControl getDirection(FabricPlace From, FabricPlace To) {
  return getFabricDistance(From, To) > 0 ? SendEast : SendWest;
}

/// Marks the halves of an item that has come by way of a pair.
static constexpr uint8_t ByPair = 0x80;
static constexpr unsigned NoSource = UINT_MAX;

void Receiver::select(const Tile &Self, std::optional<unsigned> Source,
                      uint64_t Cycle) {
  FabricPlace To(Self.Id);
  unsigned MuxToStore = getStoreDelay(To);
  uint64_t Begin = Cycle + MuxToStore;
  if (!Windows.empty())
    Windows.back().End = std::min(Windows.back().End, Begin);
  if (!Source)
    return;
  FabricPlace From(*Source % Self.Exchange.TilesPerIPU);
  unsigned Latency = getMuxDelay(From, To) + MuxToStore;
  // Nothing was sent before the first cycle.
  Windows.push_back({std::max<uint64_t>(Begin, Latency), UINT64_MAX, *Source,
                     Latency, getDirection(From, To)});
}

void Receiver::selectForPair(const Tile &Self, std::optional<unsigned> Source,
                             uint64_t Cycle) {
  select(Self, std::nullopt, Cycle);
  PairMux.add(Cycle + getPairMuxToStore(FabricPlace(Self.Id)), Source);
}

void Receiver::setWide(bool IsWide, uint64_t Cycle) {
  uint64_t Begin = Cycle + 2;
  if (!WideSpans.empty())
    WideSpans.back().End = std::min(WideSpans.back().End, Begin);
  if (IsWide)
    WideSpans.push_back({Begin, Begin, UINT64_MAX});
}

bool Receiver::isWide(uint64_t Cycle) const {
  return any_of(WideSpans, [&](const WideSpan &S) {
    return S.Begin <= Cycle && Cycle < S.End;
  });
}

static void advancePointer(Tile &Self, uint32_t Count) {
  uint32_t &Delta = Self.Csr[scsr::INCOMING_DELTA];
  Delta = (Delta + 4 * Count) & scsr::INCOMING_DELTA_ADDR.mask();
}

namespace {
struct ReceiveFault {
  Fault What;
  ReceiveError Code = ReceiveError::NONE;
};
} // namespace

/// The fault of any of \p Count words, which were sent with \p Control.
static ReceiveFault findFault(const Tile &Self, const Arrival &First,
                              uint32_t Count, uint8_t Control) {
  if ((Control & Send64) && !(Control & ByPair))
    return {{Exception::EXCONF,
             formatv("a 64-bit item from tile {0} arrived by $INCOMING_MUX, "
                     "but needs $INCOMING_MUXPAIR",
                     First.Source)}};
  if (!(Control & Send64) && Self.Exchange.Input.isWide(First.Cycle))
    return {
        {Exception::EXCONF, formatv("a 32-bit word from tile {0} arrived while "
                                    "$INCOMING_FORMAT asked for 64-bit items",
                                    First.Source)}};
  if (Self.Live || First.Cycle < Self.Exchange.WorkersEnd)
    return {{Exception::EXERR,
             formatv("a word from tile {0} arrived while workers were running",
                     First.Source)},
            ReceiveError::WORKERS};
  if (!Self.Arch.contains(First.Address, 4 * Count))
    return {{Exception::EXERR,
             formatv("a word from tile {0} arrived for {1:x}, which is outside "
                     "tile memory ({2})",
                     First.Source, First.Address, Self.Arch.describeMemory())},
            ReceiveError::ADDR};
  if (!clashesWithFetch(Self, First.Address, 4 * Count))
    return {};
  return {findFetchClash(
              Self, "a word from tile " + Twine(First.Source) + " arrived for",
              First.Address, 4 * Count),
          ReceiveError::CLASH_IFETCH};
}

/// Whether \p Count words do nothing but change memory outside \p InUse.
static bool arePlain(const Tile &Self, const Arrival &First, uint32_t Count,
                     uint8_t Control, Image::Range InUse) {
  uint32_t Size = 4 * Count;
  return Self.Csr[scsr::INCOMING_DELTA] + Size - 4 <=
             scsr::INCOMING_DELTA_ADDR.mask() &&
         (First.Address >= InUse.End || First.Address + Size <= InUse.Begin) &&
         Self.Arch.contains(First.Address, Size) &&
         !findWatch(Self, First.Address, Size, /*IsStore=*/true) &&
         !findFault(Self, First, Count, Control).What;
}

/// Deals with the first of \p Sent, or with several, and returns how many.
size_t Receiver::store(Tile &Self, const Window &W, SendLog::Run Sent,
                       Manner How, Image::Range InUse) {
  Arrival First = {getLandingAddress(Self), W.Source, Sent.Address, Sent.Cycle,
                   Sent.Cycle + W.Latency};
  size_t Count = movesRuns(Self) ? Sent.Words.size() : 0;
  while (Count && !arePlain(Self, First, Count, Sent.Control, InUse))
    Count /= 2;
  if (!Count && How == Ahead)
    return 0;
  if (!Count) {
    Count = 1;
    if (ReceiveFault F = findFault(Self, First, 1, Sent.Control); F.What) {
      failReceive(Self, std::move(F.What), F.Code);
      return 1;
    }
  }

  if (Self.Exchange.Senders.empty() || Self.Exchange.Senders.back() != W.Source)
    Self.Exchange.Senders.push_back(W.Source);
  bool IsOnTime = How == Ahead || (Count == 1 && Self.Cycle == First.Cycle + 1);
  receive(Self, First, Sent.Words.take_front(Count), IsOnTime);
  advancePointer(Self, Count);
  if (Self.Checkers)
    Self.Checkers.receive(Self, First.Address & ~3,
                          Sent.Shadows ? *Sent.Shadows : nullptr);
  return Count;
}

uint64_t Receiver::findPlainEnd(const Tile &Self, uint64_t Limit) const {
  if (Windows.empty() || !WideSpans.empty())
    return Self.Cycle;
  const Window &W = Windows.front();
  const SendLog *Log = getPeerLog(Self, W.Source, W.Begin - W.Latency);
  if (!Log || Log->hasWideItems())
    return Self.Cycle;
  uint64_t End = std::min(
      {Limit, W.End, SaturatingAdd<uint64_t>(Log->getHorizon(), W.Latency)});
  // No more can arrive than memory holds.
  uint32_t Count = std::min<uint64_t>(End - std::min(End, Self.Cycle),
                                      Self.Arch.MemoryEnd / 4);
  Arrival First = {getLandingAddress(Self), W.Source, 0, 0, Self.Cycle};
  while (Count && !arePlain(Self, First, Count, W.Direction, {0, 0}))
    Count /= 2;
  return Self.Cycle + Count;
}

void Receiver::replay(Tile &Self, uint32_t Count, uint64_t Cycle) {
  advancePointer(Self, Count);
  IsInItem ^= Count % 2 && isWide(Cycle);
  skipTo(IsInItem ? Cycle : Cycle + 1);
}

void Receiver::skipTo(uint64_t Cycle) {
  for (Window &W : Windows)
    W.Begin = std::max(W.Begin, Cycle);
  erase_if(Windows, [](const Window &W) { return W.Begin >= W.End; });
  for (WideSpan &S : WideSpans)
    S.Next = std::max(S.Next, Cycle);
  erase_if(WideSpans, [](const WideSpan &S) { return S.Next >= S.End; });
}

bool Receiver::catchUp(Tile &Self) {
  return take(Self, Self.Cycle, Behind) == Self.Cycle;
}

/// The cycles from \p From on in which it is known what the pair takes. If
/// there are none, the window's source is the tile that has yet to come far
/// enough.
Receiver::Window Receiver::findPairWindow(const Tile &Self, uint64_t From,
                                          Manner How) const {
  const ExchangeState &Own = Self.Exchange;
  FabricPlace To(Self.Id), Beside(Self.Id ^ PartnerBit);
  unsigned Number = Own.FirstOfIPU + (Self.Id ^ PartnerBit);
  const Tile *Partner = (Self.Id ^ PartnerBit) < Own.TilesPerIPU
                            ? Own.Peers[Number].get()
                            : nullptr;
  auto GetReach = [&](const Tile *Other, uint64_t Delay) {
    return How == AtBarrier || !Other
               ? UINT64_MAX
               : SaturatingAdd(Other->Exchange.Sent.getHorizon(), Delay);
  };
  Window W = {From, GetReach(Partner, getPairMuxToStore(To)), Number, 0, {}};
  if (W.End <= From)
    return W;

  PairMuxLog::Choice Chosen = PairMuxLog::find(
      PairMux, Partner ? Partner->Exchange.ShownPairMux : PairMux, From);
  W.End = std::min(W.End, Chosen.End);
  W.Source = NoSource;
  if (!Chosen.Source || !Own.Peers[*Chosen.Source])
    return W;
  W.Source = *Chosen.Source;
  FabricPlace Sender(W.Source % Own.TilesPerIPU);
  W.Latency = std::max(getMuxDelay(Sender, To), getMuxDelay(Sender, Beside)) +
              getStoreDelay(To);
  W.Direction = getDirection(Sender, To);
  W.End = std::min(W.End, GetReach(Own.Peers[W.Source].get(), W.Latency));
  return W;
}

/// Deals with one item at most.
uint64_t Receiver::takeItems(Tile &Self, uint64_t From, uint64_t Until,
                             Manner How) {
  Window W = findPairWindow(Self, From, How);
  uint64_t End = std::clamp(W.End, From, Until);
  if (End == From || W.Source == NoSource)
    return End;
  const ExchangeState &Sender = Self.Exchange.Peers[W.Source]->Exchange;
  SendLog::Run Lower =
      Sender.Sent.findFrom(From - std::min<uint64_t>(From, W.Latency), W.Place);
  if (Lower.Words.empty() || Lower.Cycle + W.Latency >= End)
    return End;
  SendLog::Run Upper = Sender.SentUpper.findFrom(Lower.Cycle, W.Place);
  for (SendLog::Run Half : {Lower, Upper}) {
    if (Half.Words.empty() || Half.Cycle != Lower.Cycle ||
        !(Half.Control & W.Direction))
      break;
    if (std::exchange(IsInItem, false))
      continue;
    Half.Words = Half.Words.take_front();
    Half.Control |= ByPair;
    store(Self, W, Half, How, {});
  }
  return Lower.Cycle + W.Latency + 1;
}

uint64_t Receiver::take(Tile &Self, uint64_t Until, Manner How,
                        Image::Range InUse) {
  while (!WideSpans.empty() && WideSpans.front().Next <= Until) {
    WideSpan &S = WideSpans.front();
    if (uint64_t Reached = takeWords(Self, S.Next, How, InUse);
        Reached < S.Next)
      return Reached;
    if (S.Next >= S.End) {
      WideSpans.erase(WideSpans.begin());
      continue;
    }
    uint64_t From = S.Next;
    if (How != Ahead && From < Until)
      S.Next = takeItems(Self, From, std::min(S.End, Until), How);
    if (S.Next == From)
      return From;
  }
  return takeWords(Self, Until, How, InUse);
}

uint64_t Receiver::takeWords(Tile &Self, uint64_t Until, Manner How,
                             Image::Range InUse) {
  while (!Windows.empty()) {
    Window &W = Windows.front();
    if (W.Begin >= W.End) {
      Windows.erase(Windows.begin());
      continue;
    }
    if (W.Begin >= Until)
      break;

    uint64_t End = std::min(W.End, Until);
    if (const SendLog *Log = getPeerLog(Self, W.Source, W.Begin - W.Latency)) {
      if (How != AtBarrier && Log->getHorizon() < End - W.Latency)
        End = Log->getHorizon() + W.Latency;
      if (End <= W.Begin)
        return W.Begin;
      SendLog::Run Sent = Log->findFrom(W.Begin - W.Latency, W.Place);
      if (uint64_t First = Sent.Cycle + W.Latency;
          !Sent.Words.empty() && First < End) {
        Sent.Words = Sent.Words.take_front(End - First);
        End = First + (Sent.Control & W.Direction
                           ? store(Self, W, Sent, How, InUse)
                           : Sent.Words.size());
        if (End == First)
          return W.Begin = First;
      }
    }
    W.Begin = End;
  }
  return Until;
}

std::optional<unsigned> Receiver::getAwaited(const Tile &Self) const {
  if (!WideSpans.empty())
    if (const WideSpan &S = WideSpans.front();
        S.Next < std::min(S.End, Self.Cycle))
      if (Window W = findPairWindow(Self, S.Next, Behind); W.End <= S.Next)
        return W.Source;
  if (Windows.empty())
    return std::nullopt;
  const Window &W = Windows.front();
  const SendLog *Log = getPeerLog(Self, W.Source, W.Begin - W.Latency);
  if (Log && W.Begin < Self.Cycle && Log->getHorizon() <= W.Begin - W.Latency)
    return W.Source;
  return std::nullopt;
}

SmallVector<ForeignSender, 2>
Receiver::findForeignSenders(const Tile &Self, uint64_t Cycle) const {
  SmallVector<ForeignSender, 2> Found;
  for (const Window &W : Windows)
    if (uint64_t End = std::min(W.End, Cycle);
        W.Begin < End && isForeign(Self, W.Source))
      Found.push_back({W.Source, W.Begin - W.Latency, End - W.Latency});
  return Found;
}
