//===-- Exchange.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/exchange/Exchange.h"
#include "ipu/arch/Exchange.h"
#include "ipu/sim/exchange/Transfers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

/// No word takes longer from its send to its store.
static constexpr unsigned MaxLatency = 164;
/// More than a tile's whole memory, so only a runaway sender fills it.
static constexpr size_t MaxLogItems = 1 << 20;

bool SendLog::publish(uint64_t NewHorizon) {
  Horizon = NewHorizon;
  append_range(Items, Unpublished);
  Unpublished.clear();
  if (Items.size() <= MaxLogItems)
    return true;
  Items.erase(Items.begin(), Items.end() - MaxLogItems / 2);
  return false;
}

void SendLog::trim(uint64_t Cycle) {
  erase_if(Items, [&](const Item &I) { return I.Cycle + MaxLatency < Cycle; });
}

const SendLog::Item *SendLog::findFrom(uint64_t Cycle) const {
  auto Found =
      partition_point(Items, [&](const Item &I) { return I.Cycle < Cycle; });
  return Found == Items.end() ? nullptr : &*Found;
}

namespace {
/// Where a tile lies on the chip.
struct Location {
  explicit Location(unsigned Id)
      : Row(Id >> 6), Column(Id >> 2 & 15), Place(Id & 3), Half(Column >> 3),
        FromEdge(std::min(Column, 15 - Column)) {}
  int Row, Column, Place, Half, FromEdge;
};
} // namespace

/// Positive if words travel east.
static int getDistance(Location From, Location To) {
  static constexpr int Taps[2][4] = {{1, 5, 2, 4}, {5, 1, 4, 2}};
  return 6 * (To.FromEdge - From.FromEdge - (From.Half ^ From.Place % 2)) +
         Taps[To.Half][To.Place];
}

/// The cycles from a send until the mux must name the sender.
static int getMuxDelay(Location From, Location To) {
  int Across = From.Half == To.Half
                   ? From.Column - To.Column
                   : 15 + 16 * From.Half - From.Column - To.Column;
  return Across + 4 * (From.FromEdge - To.FromEdge) + 2 * (From.Row - To.Row) +
         std::abs(getDistance(From, To)) - 30;
}

void Receiver::select(const Tile &Self, std::optional<unsigned> Source,
                      uint64_t Cycle) {
  Location To(Self.Id);
  unsigned MuxToStore = 52 + 2 * To.Row;
  uint64_t Begin = Cycle + MuxToStore;
  if (!Windows.empty())
    Windows.back().End = std::min(Windows.back().End, Begin);
  if (!Source)
    return;
  Location From(*Source);
  unsigned Latency = getMuxDelay(From, To) + MuxToStore;
  // Nothing was sent before the first cycle.
  Windows.push_back({std::max<uint64_t>(Begin, Latency), UINT64_MAX, *Source,
                     Latency, getDistance(From, To) > 0 ? SendEast : SendWest});
}

static void advancePointer(Tile &Self) {
  uint32_t &Delta = Self.Csr[scsr::INCOMING_DELTA];
  Delta = (Delta + 4) & scsr::INCOMING_DELTA_ADDR.mask();
}

static void store(Tile &Self, const SendLog::Item &Item, unsigned Source,
                  uint64_t Cycle) {
  uint32_t Address =
      Self.Csr[scsr::INCOMING_BASE] + Self.Csr[scsr::INCOMING_DELTA];
  if ((Item.Control & Send64) || Self.Csr[scsr::INCOMING_FORMAT])
    return failReceive(
        Self,
        {Exception::EXCONF,
         formatv("64-bit items, as from tile {0}, are not simulated", Source)},
        ReceiveError::NONE);
  if (Self.Live || Cycle < Self.Exchange.WorkersEnd)
    return failReceive(
        Self,
        {Exception::EXERR,
         formatv("a word from tile {0} arrived while workers were running",
                 Source)},
        ReceiveError::WORKERS);
  if (!Self.Arch.contains(Address, 4))
    return failReceive(
        Self,
        {Exception::EXERR,
         formatv("a word from tile {0} arrived for {1:x}, which is outside "
                 "tile memory ({2})",
                 Source, Address, Self.Arch.describeMemory())},
        ReceiveError::ADDR);
  if (Address < Self.Arch.InterleavedBase)
    if (Fault Clash = findFetchClash(
            Self, "a word from tile " + Twine(Source) + " arrived for", Address,
            4))
      return failReceive(Self, std::move(Clash), ReceiveError::CLASH_IFETCH);

  if (Self.Exchange.Senders.empty() || Self.Exchange.Senders.back() != Source)
    Self.Exchange.Senders.push_back(Source);
  receive(Self, {Address, Item.Word, Source, Item.Address, Item.Cycle, Cycle});
  advancePointer(Self);
  if (Self.Checkers)
    Self.Checkers.receive(Self, Address & ~3, Item.Shadow);
}

void Receiver::replay(Tile &Self, uint64_t Cycle) {
  advancePointer(Self);
  skipTo(Cycle + 1);
}

void Receiver::skipTo(uint64_t Cycle) {
  for (Window &W : Windows)
    W.Begin = std::max(W.Begin, Cycle);
  erase_if(Windows, [](const Window &W) { return W.Begin >= W.End; });
}

bool Receiver::catchUp(Tile &Self) { return take(Self, Self.Cycle, false); }

bool Receiver::take(Tile &Self, uint64_t Until, bool Force) {
  while (!Windows.empty()) {
    Window &W = Windows.front();
    if (W.Begin >= W.End) {
      Windows.erase(Windows.begin());
      continue;
    }
    if (W.Begin >= Until)
      break;

    uint64_t End = std::min(W.End, Until);
    if (const SendLog *Log = getPeerLog(Self, W.Source)) {
      if (!Force && Log->getHorizon() < End - W.Latency)
        End = Log->getHorizon() + W.Latency;
      if (End <= W.Begin)
        return false;
      const SendLog::Item *Item = Log->findFrom(W.Begin - W.Latency);
      if (Item && Item->Cycle + W.Latency < End) {
        End = Item->Cycle + W.Latency + 1;
        if (Item->Control & W.Direction)
          store(Self, *Item, W.Source, End - 1);
      }
    }
    W.Begin = End;
  }
  return true;
}

std::optional<unsigned> Receiver::getAwaited(const Tile &Self) const {
  if (Windows.empty())
    return std::nullopt;
  const Window &W = Windows.front();
  const SendLog *Log = getPeerLog(Self, W.Source);
  if (Log && W.Begin < Self.Cycle && Log->getHorizon() <= W.Begin - W.Latency)
    return W.Source;
  return std::nullopt;
}
