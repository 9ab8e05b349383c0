//===-- Send.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The delays and sends of an exchange. Each checks its operands, and leaves the
// tile a Transfer to carry out cycle by cycle.

#include "ipu/sim/exchange/Transfers.h"
#include "ipu/sim/isa/Define.h"

using namespace ipu;
using namespace ipu::sim;

using Word = uint32_t;
using RegisterWrite = std::pair<unsigned, Word>;

static RegisterWrite writeMux(Issue &X, bool AsPair, Word Value) {
  unsigned Index = AsPair ? scsr::INCOMING_MUXPAIR : scsr::INCOMING_MUX;
  X.require(X.T.checkMux(Index, Value));
  return {Index, getMuxFor(X.T, Value)};
}

static RegisterWrite writePointer(bool IsFormat, Word Value) {
  return IsFormat ? RegisterWrite(scsr::INCOMING_FORMAT, Value)
                  : RegisterWrite(scsr::INCOMING_DELTA, 4 * Value);
}

static void delay(SlotIssue &X, Word N, std::optional<RegisterWrite> Write) {
  if (X.Failed)
    return;
  beginTransfer(X.T, {N + 1, 4, /*Sends=*/false, Write});
  X.stay();
}

static unsigned getItemSize(Word Control) { return Control & Send64 ? 8 : 4; }

/// The bits of $EXCHANGE_CTL that hold a SendControl.
static constexpr BitField CurrentControl{scsr::EXCHANGE_CTL_SEV.Shift, 3};

static void checkSource(Issue &X, Word First, Word Count, unsigned Size) {
  X.require(X.T.checkAccess("send from", First, Size) &&
            X.T.checkAccess("send from", First + (Count - 1) * Size, Size));
  if (X.Failed)
    return;
  if (Fault Clash = findFetchClash(X.T, "a send reads", First, Count * Size)) {
    X.T.Csr[scsr::CTXT_STS] |=
        scsr::CTXT_STS_ERERR.make(unsigned(ReceiveError::CLASH_IFETCH));
    X.T.raise(Clash.Type, std::move(Clash.Cause), Clash.Kind);
    X.require(false);
  }
}

/// Sends N + 1 items from \p Delta, after making \p Writes.
static void send(SlotIssue &X, Word N, Word Delta, Word Control,
                 llvm::ArrayRef<RegisterWrite> Writes = {}) {
  Tile &T = X.T;
  Delta &= scsr::OUTGOING_DELTA_ADDR.mask();
  unsigned Size = getItemSize(Control);
  Word First = T.Csr[scsr::OUTGOING_BASE] + Delta;
  bool Sends = Control & (SendEast | SendWest);
  if (Sends)
    checkSource(X, First, N + 1, Size);
  if (X.Failed)
    return;

  for (auto [Index, Value] : Writes)
    T.put(X.C, Index, Value);
  if (Sends)
    noteSend(T, Control);
  T.Csr[scsr::OUTGOING_DELTA] = Delta;
  T.Csr[scsr::EXCHANGE_CTL] &= ~CurrentControl.mask();
  T.Csr[scsr::EXCHANGE_CTL] |= CurrentControl.make(Control);
  beginTransfer(T, {N + 1, uint8_t(getIssueSize(X.I.Word)), /*Sends=*/true,
                    std::nullopt});
  X.stay();
}

namespace {
struct Send : Undefined {
  static void DELAY(SlotIssue &X, Word N) { delay(X, N, std::nullopt); }
  static void DELAYPIC(SlotIssue &X, Word N, Word S, Word V) {
    delay(X, N, writePointer(S, V));
  }
  static void DELAYXPIC(SlotIssue &X, Word N, Word S, Word V) {
    delay(X, N, writeMux(X, S, V));
  }

  static void SEND(SlotIssue &X, Word N, Word Item, Word Control) {
    send(X, N, Item * getItemSize(Control), Control);
  }
  static void SENDOFF(SlotIssue &X, Word N, Word Skip, Word Control) {
    send(X, N, X.T.Csr[scsr::OUTGOING_DELTA] + Skip * getItemSize(Control),
         Control);
  }
  static void SENDPIC(SlotIssue &X, Word N, Word S, Word V) {
    send(X, N, X.T.Csr[scsr::OUTGOING_DELTA],
         CurrentControl.get(X.T.Csr[scsr::EXCHANGE_CTL]),
         S < 2 ? writeMux(X, S, V) : writePointer(S - 2, V));
  }
};
} // namespace

static void sendPicP(SlotIssue &X, Word N, Word Item, Word Control) {
  if (X.I.PC % 8)
    return X.fail(Exception::INVALID_INSTR,
                  "sendpicp is not aligned to 8 bytes");
  Word Data = X.T.Mem.readWord(X.I.PC + 4);
  send(X, N, Item * getItemSize(Control), Control,
       {writeMux(X, sendpicp::PairSelect.get(Data), sendpicp::Mux.get(Data)),
        writePointer(sendpicp::FormatSelect.get(X.I.Word),
                     sendpicp::Pointer.get(Data))});
}

uint64_t sim::runSendPicP(Tile &T, Context &C, const Op *I, uint64_t Fuel) {
  return detail::run<Opcode::SEND_zzz, detail::SEND_zzz, sendPicP>(T, C, I,
                                                                   Fuel);
}

void sim::defineSend(Definitions &Table) { define<Send>(Table); }
