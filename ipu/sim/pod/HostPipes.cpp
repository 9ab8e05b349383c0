//===-- HostPipes.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/pod/HostPipes.h"
#include "ipu/arch/HostCalls.h"
#include "ipu/arch/Instructions.h"
#include "ipu/sim/debug/Watches.h"
#include "ipu/sim/exchange/Transfers.h"
#include "ipu/sim/guard/Guards.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

void HostPipes::wake(unsigned Number) {
  if (std::exchange(Inboxes[Number].Wanted, 0))
    Woken.push_back(Number);
}

void HostPipes::setConnected(bool Connected) {
  IsConnected = Connected;
  if (Connected)
    return;
  takeSent();
  for (unsigned Number : seq<unsigned>(Tiles.size()))
    wake(Number);
}

void HostPipes::deliver(HostMessage Message) {
  Inbox &In = Inboxes[Message.Tile];
  if (In.Taken > In.size())
    In.Bytes.erase(0, std::exchange(In.Taken, 0));
  if (In.Bytes.empty())
    In.Bytes = std::move(Message.Bytes);
  else
    In.Bytes += Message.Bytes;
  if (In.size() >= In.Wanted)
    wake(Message.Tile);
}

std::vector<HostMessage> HostPipes::takeSent() {
  SentBytes = 0;
  return std::exchange(Sent, {});
}

namespace {
/// The memory that a call names.
struct Table {
  SmallVector<Image::Range> Pieces;
  uint64_t Size = 0;
};
} // namespace

static std::optional<Table> readTable(const Tile &T, const Context &C) {
  uint32_t Address = C.Regs[1], Count = C.Regs[2];
  if (Count && !T.Arch.contains(Address, uint64_t(8) * Count))
    return std::nullopt;
  Table Found;
  for (; Count; --Count, Address += 8) {
    uint8_t Pair[8];
    T.Mem.read(Address, Pair);
    uint32_t Begin = support::endian::read32le(Pair);
    uint32_t Size = support::endian::read32le(Pair + 4);
    if (!Size)
      continue;
    if (!T.Arch.contains(Begin, Size) || (Found.Size += Size) > INT32_MAX)
      return std::nullopt;
    Found.Pieces.push_back({Begin, Begin + Size});
  }
  return Found;
}

void HostPipes::send(unsigned Number, ArrayRef<Image::Range> Pieces) {
  if (Sent.empty() || Sent.back().Tile != Number)
    Sent.push_back({Number, {}});
  std::string &Bytes = Sent.back().Bytes;
  for (auto [Begin, End] : Pieces) {
    size_t Place = Bytes.size(), Size = End - Begin;
    Bytes.resize(Place + Size);
    Tiles[Number]->Mem.read(Begin,
                            {reinterpret_cast<uint8_t *>(&Bytes[Place]), Size});
    SentBytes += Size;
  }
}

void HostPipes::receive(unsigned Number, Context &C,
                        ArrayRef<Image::Range> Pieces) {
  Tile &T = *Tiles[Number];
  Inbox &In = Inboxes[Number];
  for (auto [Begin, End] : Pieces) {
    uint32_t Size = End - Begin;
    T.Mem.write(Begin, arrayRefFromStringRef(In.Bytes).slice(In.Taken, Size));
    In.Taken += Size;
    noteDebuggerWrites(T, {Begin & ~3, uint32_t(alignTo<4>(End))});
    if (T.History.Log)
      T.History.Log->addHostData(T, C.Id, Begin, End);
    T.Checkers.defineMemory(Begin, Size);
    if (!C.WatchHit)
      C.WatchHit = findWatch(T, Begin, Size, /*IsStore=*/true);
  }
  if (!In.size()) {
    // Clearing it would keep its memory.
    std::string().swap(In.Bytes);
    In.Taken = 0;
  }
}

HostPipes::Outcome HostPipes::serve(unsigned Number, unsigned Context) {
  Tile &T = *Tiles[Number];
  sim::Context &C = T.Contexts[Context];
  Inbox &In = Inboxes[Number];
  if (!IsConnected)
    return {Outcome::Refused, "no host program is connected"};
  if (T.Debug.BeforeCall)
    return {Outcome::Refused,
            "a function that the debugger calls cannot reach the host program"};
  if (In.IsCut)
    return {Outcome::Refused,
            "the tile was left in the past, and the host program cannot repeat "
            "what it has done since"};

  std::optional<Table> Named = readTable(T, C);
  bool IsSend = SystemCall(C.Regs[0]) == HostSendCall;
  In.Wanted = Named && !IsSend && Named->Size > In.size() ? Named->Size : 0;
  if (In.Wanted)
    return {Outcome::Waits};

  Hist.flush();
  if (Named && Named->Size) {
    IsSend ? send(Number, Named->Pieces) : receive(Number, C, Named->Pieces);
    Hist.noteHostTraffic(Number);
  }
  Hist.noteGrowth(Number);
  Hist.willChange(T, Context);
  C.Regs[0] = Named ? Named->Size : UINT32_MAX;
  return {Outcome::Served};
}

std::optional<unsigned> HostPipes::findLoneCaller(unsigned Number) const {
  const Tile &T = *Tiles[Number];
  if (!has_single_bit(T.Excepted) || T.getActive() || !T.Debug.Watches.empty())
    return std::nullopt;
  const Context &C = T.Contexts[countr_zero(T.Excepted)];
  if (C.Stop.Type != Exception::PBRK1 || !isHostCall(SystemCall(C.Regs[0])) ||
      C.isUnrecoverable() || startsBundle(T.Mem.readWord(C.PC)))
    return std::nullopt;
  return C.Id;
}

void HostPipes::goOn(unsigned Number, unsigned Context) {
  Tile &T = *Tiles[Number];
  T.Contexts[Context].PC += 4;
  Hist.flush();
  T.clearExceptions(1u << Context);
  Device.update(Number);
}

bool HostPipes::isWaiting(unsigned Number) const {
  const Tile *T = Tiles[Number].get();
  return Inboxes[Number].Wanted && T && !T->History.IsReplaying &&
         isAtHostReceive(*T);
}
