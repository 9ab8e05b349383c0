//===-- Transfers.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/exchange/Transfers.h"
#include "ipu/arch/Exchange.h"
#include "ipu/arch/HostCalls.h"
#include "ipu/sim/debug/Breaks.h"
#include "ipu/sim/debug/Watches.h"
#include "ipu/sim/exchange/ForeignLogs.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

void sim::beginTransfer(Tile &T, Transfer New) {
  T.Exchange.Moving = New;
  T.readPhase();
  T.Profile.Counts.prolong(New.Size, New.Cycles - 1);
  // A bare `delay` is as likely to stand for work.
  if (New.Sends || New.FinalWrite || T.Exchange.Input.isListening())
    T.Profile.exchanged(T.Cycle, T.Cycle + New.Cycles);
}

static uint8_t getControl(const Tile &T) {
  return T.Csr[scsr::EXCHANGE_CTL] >> scsr::EXCHANGE_CTL_SEV.Shift;
}

static bool sendsWords(const Tile &T) {
  return T.Exchange.Moving.Sends && (getControl(T) & (SendEast | SendWest));
}

static uint32_t getSourceAddress(const Tile &T) {
  return T.Csr[scsr::OUTGOING_BASE] + T.Csr[scsr::OUTGOING_DELTA];
}

static void logWords(Tile &T, SendLog &Log, uint32_t Address, uint32_t Count) {
  // The instruction has checked the address, but a debugger can change it.
  if (!T.Arch.contains(Address, 4))
    return;
  SmallVector<uint32_t, 64> Words;
  Words.resize_for_overwrite(Count);
  T.Mem.read(Address, {reinterpret_cast<uint8_t *>(Words.data()), 4 * Count});
  T.Profile.sent(4 * Count);
  SendLog::Shadow Shadow =
      T.Checkers ? T.Checkers.send(T, Address & ~3) : nullptr;
  Log.add({T.Cycle, Address, getControl(T), Words, Shadow ? &Shadow : nullptr});
}

/// Makes the sends of \p Cycles, which must be 1 unless findSource allows more.
static void send(Tile &T, uint32_t Cycles) {
  if (!T.Exchange.Moving.Sends)
    return;
  if (sendsWords(T)) {
    logWords(T, T.Exchange.Sent, getSourceAddress(T), Cycles);
    if (getControl(T) & Send64)
      logWords(T, T.Exchange.SentUpper, getSourceAddress(T) + 4, Cycles);
  }
  uint32_t &Delta = T.Csr[scsr::OUTGOING_DELTA];
  Delta += Cycles * (getControl(T) & Send64 ? 8 : 4);
  Delta &= scsr::OUTGOING_DELTA_ADDR.mask();
}

uint32_t sim::countQuietCycles(const Tile &T) {
  uint32_t Left = T.Exchange.Moving.Cycles;
  return Left && !T.getReady() ? Left - 1 : 0;
}

std::optional<Image::Range> sim::findSource(const Tile &T, uint32_t Cycles) {
  if (!sendsWords(T))
    return Image::Range{0, 0};
  uint32_t Address = getSourceAddress(T), Size = 4 * Cycles;
  if (!movesRuns(T) || (getControl(T) & Send64) ||
      !T.Arch.contains(Address, Size) ||
      T.Csr[scsr::OUTGOING_DELTA] + Size > scsr::OUTGOING_DELTA_ADDR.mask())
    return std::nullopt;
  return Image::Range{Address, Address + Size};
}

bool sim::skipTransfer(Tile &T, uint64_t Limit) {
  uint32_t Cycles = std::min<uint64_t>(countQuietCycles(T), Limit - T.Cycle);
  std::optional<Image::Range> Source =
      Cycles ? findSource(T, Cycles) : std::nullopt;
  if (!Source)
    return false;
  if (Receiver &Input = T.Exchange.Input;
      Input.isListening() && !T.History.IsReplaying)
    Cycles = T.Exchange.MovesRuns
                 ? Input.takeAhead(T, T.Cycle + Cycles, *Source) - T.Cycle
                 : 0;
  if (!Cycles)
    return false;
  send(T, Cycles);
  T.Exchange.Moving.Cycles -= Cycles;
  T.Cycle += Cycles;
  return true;
}

static void endTransfer(Tile &T) {
  if (T.Exchange.Moving.FinalWrite)
    T.put(T.getSupervisor(), T.Exchange.Moving.FinalWrite->first,
          T.Exchange.Moving.FinalWrite->second);
  T.getSupervisor().PC += T.Exchange.Moving.Size;
  T.retire(T.getSupervisor());
}

void sim::continueTransfer(Tile &T) {
  send(T, 1);
  if (!--T.Exchange.Moving.Cycles)
    endTransfer(T);
}

/// Whether \p I uses neither memory nor the receiver, except to send.
static bool ignoresArrivals(const Op &I) {
  if (I.Kind != Op::Single)
    return false;
  const InstructionForm &Form = getForm(Opcode(I.Form));
  switch (Form.Op) {
  case Opcode::DELAY_z:
  case Opcode::SENDOFF_zzz:
    return true;
  case Opcode::SEND_zzz:
    return !isSendPicP(I.Word);
  case Opcode::PUT_zm:
    return Form.Operands[0].extract(I.Word) == scsr::OUTGOING_BASE;
  default:
    return !Form.is(Form.System) && !Form.is(Form.Load) && !Form.is(Form.Store);
  }
}

bool sim::runPastArrivals(Tile &T, uint64_t Limit) {
  Context &C = T.getSupervisor();
  if (!movesRuns(T) || T.Live || T.getBreaking() || C.WatchHit ||
      T.Debug.PassAt[C.Id] || T.Debug.BeforeCall ||
      isChannelOn(T, InstructionChannel))
    return false;
  const uint64_t Begin = T.Cycle, End = T.Exchange.Input.findPlainEnd(T, Limit);
  const uint32_t Landing = getLandingAddress(T), FirstPC = C.PC;
  auto FetchClashes = [&] {
    return clashesWithFetch(T, Landing, 4 * (End - Begin));
  };
  Transfer &Moving = T.Exchange.Moving;
  bool HasFailed = false;
  while (T.Cycle < End && !(Moving.Cycles && Moving.FinalWrite) &&
         !FetchClashes()) {
    if (T.Cycle >= T.Profile.nextSample())
      T.takeSample();
    if (!Moving.Cycles) {
      const Op *I = T.Mem.findCode(C.PC);
      if (T.Profile.Counts)
        T.resumeCounting(C);
      if (!I || !ignoresArrivals(*I) || (HasFailed = I->Run(T, C, I, 1)))
        break;
      T.Branches.commit();
      if (!Moving.Cycles) {
        T.retire(C);
        ++T.Cycle;
        continue;
      }
    }
    uint32_t Cycles = std::min<uint64_t>(
        Moving.Cycles, std::min(End, T.Profile.nextSample()) - T.Cycle);
    std::optional<Image::Range> Source = findSource(T, Cycles);
    if (!Source || (Source->End > Landing &&
                    Source->Begin < Landing + 4 * (T.Cycle + Cycles - Begin)))
      break;
    send(T, Cycles);
    T.Cycle += Cycles;
    if (!(Moving.Cycles -= Cycles))
      endTransfer(T);
  }
  if (T.Cycle == Begin && !HasFailed)
    return false;

  // Only the last word can clash with the instruction that is now fetched.
  uint64_t Reached = T.Cycle - (T.Cycle != Begin && FetchClashes());
  {
    SaveAndRestore Then(C.PC, FirstPC);
    T.Exchange.Input.takeAhead(T, Reached, {0, 0});
  }
  // This takes the exception that has been raised.
  if (HasFailed)
    T.clock(/*WithSupervisor=*/true);
  return true;
}

void sim::noteSend(Tile &T, unsigned Control) {
  uint32_t Mux = MuxTile.get(T.Csr[scsr::INCOMING_MUX]);
  if (Mux >= T.Arch.ExternalMuxBase && Mux != T.Arch.IdleMux)
    return T.warn(
        "the program sent data in an exchange with the host or another "
        "IPU, which is not simulated; nothing was delivered there");
  // Words that go both ways among tiles are an offer, as in ipu_exchange.
  bool IsOffer = (Control & SendEast) && (Control & SendWest) &&
                 (!T.Exchange.SyncedExternally || Mux != T.Arch.IdleMux);
  T.Exchange.HasAddressedWords |= !IsOffer && !T.History.IsReplaying;
}

bool sim::isAtHostReceive(const Tile &T) {
  return T.Excepted && any_of(T.Contexts, [](const Context &C) {
           return C.Stop.Type == Exception::PBRK1 &&
                  SystemCall(C.Regs[0]) == HostReceiveCall;
         });
}

void sim::publish(Tile &T) {
  if (T.Debug.BeforeCall)
    return;
  // A tile that waits for the others will leave no earlier than they do. The
  // host may be waiting for the very tiles that listen to this one.
  bool IsSilent = !T.hasProgram() || T.Exchange.HasEnded ||
                  isAtHostReceive(T) ||
                  (T.Syncing && T.Syncing != SyncZone::LOCAL);
  T.Exchange.ShownPairMux.follow(T.Exchange.Input.PairMux);
  if (T.Exchange.Sent.hasWideItems())
    T.Exchange.SentUpper.publish(T.Cycle);
  if (!T.Exchange.Sent.publish(IsSilent ? UINT64_MAX : T.Cycle))
    T.warn("a tile sent over a million words between two barriers; a receiver "
           "that lags far behind it may miss some");
}

void sim::trimSent(Tile &T, uint64_t When, bool SpansDevice) {
  ExchangeState &Own = T.Exchange;
  if (SpansDevice) {
    Own.SentAbroad.reset();
  } else if (!Own.SentAbroad && Own.Peers.size() > Own.TilesPerIPU) {
    Own.SentAbroad = Own.Sent;
    Own.SentAbroad->publish(UINT64_MAX);
  }
  Own.Sent.trim(When);
  Own.SentUpper.trim(When);
  Own.Input.PairMux.trim(When);
}

std::optional<unsigned> sim::findSelected(const Tile &T, uint32_t Mux) {
  const ExchangeState &Own = T.Exchange;
  if (MuxTile.get(Mux) >= Own.TilesPerIPU)
    return std::nullopt;
  return (Own.FirstOfIPU + MuxDistance.get(Mux) * Own.TilesPerIPU) %
             Own.Peers.size() +
         MuxTile.get(Mux);
}

const SendLog *sim::getPeerLog(const Tile &T, unsigned Peer, uint64_t Cycle) {
  const ExchangeState &Own = T.Exchange;
  if (Peer >= Own.Peers.size())
    return nullptr;
  if (isForeign(T, Peer))
    return &Own.Foreign->find(Peer, Cycle);
  return Own.Peers[Peer] ? &Own.Peers[Peer]->Exchange.Sent : nullptr;
}

SmallVector<ForeignSender, 2> sim::findForeignSenders(const Tile &T,
                                                      uint64_t Cycle) {
  auto Found = T.Exchange.Input.findForeignSenders(T, Cycle);
  if (const Arrival &Word = T.History.AwaitedWord;
      T.History.IsReplaying && T.Exchange.Stalled && isForeign(T, Word.Source))
    Found.push_back({Word.Source, Word.SentIn, Word.SentIn + 1});
  return Found;
}

std::optional<unsigned> sim::getAwaitedSender(const Tile &T) {
  if (!T.History.IsReplaying)
    return T.Exchange.Input.getAwaited(T);
  const Arrival &Word = T.History.AwaitedWord;
  const SendLog *Sender = getPeerLog(T, Word.Source, Word.SentIn);
  if (Sender && Sender->getHorizon() <= Word.SentIn)
    return Word.Source;
  return std::nullopt;
}

void sim::receive(Tile &T, const Arrival &First, ArrayRef<uint32_t> Words,
                  bool IsOnTime) {
  ArrayRef Bytes(reinterpret_cast<const uint8_t *>(Words.data()),
                 4 * Words.size());
  if (T.History.Log)
    T.History.Log->addArrivals(T, First, Bytes, IsOnTime);
  T.Mem.write(First.Address, Bytes);
  T.Profile.received(First.Source, Bytes.size());
  if (!T.getSupervisor().WatchHit)
    T.getSupervisor().WatchHit =
        findWatch(T, First.Address, Bytes.size(), /*IsStore=*/true);
}

void sim::failReceive(Tile &T, Fault F, ReceiveError Code) {
  if (T.getSupervisor().isUnrecoverable())
    return;
  T.Csr[scsr::CTXT_STS] |= scsr::CTXT_STS_ERERR.make(unsigned(Code));
  T.fail(T.getSupervisor(), std::move(F));
}

static Image::Range getFetchedBanks(const Tile &T) {
  uint32_t PC = T.Contexts[SupervisorContext].PC;
  return {uint32_t(alignDown(PC, BankSize)),
          std::min<uint32_t>(alignTo(PC + FetchAhead, BankSize),
                             T.Arch.InterleavedBase)};
}

bool sim::clashesWithFetch(const Tile &T, uint32_t Address, uint32_t Size) {
  Image::Range Banks = getFetchedBanks(T);
  return Address < Banks.End && Banks.Begin < Address + Size;
}

Fault sim::findFetchClash(const Tile &T, const Twine &What, uint32_t Address,
                          uint32_t Size) {
  if (LLVM_LIKELY(!clashesWithFetch(T, Address, Size)))
    return {};
  auto [Begin, End] = getFetchedBanks(T);
  return {Exception::EXERR,
          formatv("{0} {1:x}, in a memory element from which the supervisor "
                  "fetches code ({2:x}-{3:x}); link the program again with the "
                  "default layout, which keeps data out of it",
                  What.str(), std::max(Address, Begin), Begin, End - 1),
          FaultKind::FetchClash};
}
