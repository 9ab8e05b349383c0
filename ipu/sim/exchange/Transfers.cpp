//===-- Transfers.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/exchange/Transfers.h"
#include "ipu/arch/Exchange.h"
#include "ipu/sim/debug/Watches.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

void sim::beginTransfer(Tile &T, Transfer New) {
  T.Exchange.Moving = New;
  // A bare `delay` is as likely to stand for work.
  if (New.Sends || New.FinalWrite || T.Exchange.Input.isListening())
    T.Profile.exchanged(T.Cycle, T.Cycle + New.Cycles);
}

void sim::continueTransfer(Tile &T) {
  if (T.Exchange.Moving.Sends) {
    uint8_t Control = T.Csr[scsr::EXCHANGE_CTL] >> scsr::EXCHANGE_CTL_SEV.Shift;
    uint32_t &Delta = T.Csr[scsr::OUTGOING_DELTA];
    // The instruction has checked the address, but a debugger can change it.
    uint32_t Address = T.Csr[scsr::OUTGOING_BASE] + Delta;
    if ((Control & (SendEast | SendWest)) && T.Arch.contains(Address, 4))
      T.Exchange.Sent.add(
          {T.Cycle, T.Mem.readWord(Address), Address, Control,
           T.Checkers ? T.Checkers.send(T, Address & ~3) : nullptr});
    Delta += Control & Send64 ? 8 : 4;
    Delta &= scsr::OUTGOING_DELTA_ADDR.mask();
  }
  if (--T.Exchange.Moving.Cycles)
    return;
  if (T.Exchange.Moving.FinalWrite)
    T.put(T.getSupervisor(), T.Exchange.Moving.FinalWrite->first,
          T.Exchange.Moving.FinalWrite->second);
  T.getSupervisor().PC += T.Exchange.Moving.Size;
  T.retire(T.getSupervisor());
}

void sim::noteSend(Tile &T, unsigned Control) {
  uint32_t Mux = T.Csr[scsr::INCOMING_MUX];
  if (Mux >= T.Arch.ExternalMuxBase && Mux != T.Arch.IdleMux)
    return T.warn(
        "the program sent data in an exchange with the host or another "
        "IPU, which is not simulated; nothing was delivered there");
  // Words that go both ways within an IPU are an offer, as in ipu_exchange.
  bool IsOffer = (Control & SendEast) && (Control & SendWest);
  T.Exchange.HasAddressedWords |=
      (!IsOffer || T.Exchange.SyncedExternally) && !T.History.IsReplaying;
}

void sim::publish(Tile &T) {
  if (T.Debug.BeforeCall)
    return;
  // A tile that waits for the others will leave no earlier than they do.
  bool IsSilent = !T.hasProgram() || T.Exchange.HasEnded ||
                  (T.Syncing && T.Syncing != SyncZone::LOCAL);
  if (!T.Exchange.Sent.publish(IsSilent ? UINT64_MAX : T.Cycle))
    T.warn("a tile sent over a million words between two barriers; a receiver "
           "that lags far behind it may miss some");
}

const SendLog *sim::getPeerLog(const Tile &T, unsigned Peer) {
  ArrayRef<std::unique_ptr<Tile>> Peers = T.Exchange.Peers;
  return Peer < Peers.size() && Peers[Peer] ? &Peers[Peer]->Exchange.Sent
                                            : nullptr;
}

std::optional<unsigned> sim::getAwaitedSender(const Tile &T) {
  if (!T.History.IsReplaying)
    return T.Exchange.Input.getAwaited(T);
  const SendLog *Sender = getPeerLog(T, T.History.AwaitedWord.Source);
  if (Sender && Sender->getHorizon() <= T.History.AwaitedWord.SentIn)
    return T.History.AwaitedWord.Source;
  return std::nullopt;
}

void sim::receive(Tile &T, const Arrival &New) {
  uint32_t Address = New.Address;
  if (T.History.Log)
    T.History.Log->addArrival(T, New);
  T.Mem.writeWord(Address, New.Word);
  if (!T.getSupervisor().WatchHit)
    T.getSupervisor().WatchHit = findWatch(T, Address, 4, /*IsStore=*/true);
}

void sim::failReceive(Tile &T, Fault F, ReceiveError Code) {
  if (T.getSupervisor().isUnrecoverable())
    return;
  T.Csr[scsr::CTXT_STS] |= scsr::CTXT_STS_ERERR.make(unsigned(Code));
  T.fail(T.getSupervisor(), std::move(F));
}

Fault sim::findFetchClash(const Tile &T, const Twine &What, uint32_t Address,
                          uint32_t Size) {
  uint32_t PC = T.Contexts[SupervisorContext].PC;
  uint32_t Begin = alignDown(PC, BankSize);
  uint32_t End = std::min<uint32_t>(alignTo(PC + FetchAhead, BankSize),
                                    T.Arch.InterleavedBase);
  if (LLVM_LIKELY(Address >= End || Address + Size <= Begin))
    return {};
  return {Exception::EXERR,
          formatv("{0} {1:x}, in a memory element from which the supervisor "
                  "fetches code ({2:x}-{3:x}); link the program again with the "
                  "default layout, which keeps data out of it",
                  What.str(), std::max(Address, Begin), Begin, End - 1),
          FaultKind::FetchClash};
}
