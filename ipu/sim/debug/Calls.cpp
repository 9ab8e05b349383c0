//===-- Calls.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/debug/Calls.h"
#include "ipu/sim/debug/Breaks.h"
#include "ipu/sim/history/Edits.h"
#include "llvm/ADT/Sequence.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

void sim::checkCallStaysOnTile(Tile &T, const Context &C, const Op &I) {
  if (I.Kind == Op::Invalid || isPassing(T, C))
    return;
  const InstructionForm &Form = getForm(Opcode(I.Form));
  // A worker that the call has launched is free to end.
  bool EndsCaller =
      Form.is(InstructionRole::Exit) && (T.Debug.BeforeCall->Live & C.mask());
  if (EndsCaller ||
      (I.Kind == Op::Single &&
       (isSendPicP(I.Word) || Form.is(InstructionRole::Exchange) ||
        Form.is(InstructionRole::Launch))))
    T.raise(Exception::BOS);
}

void sim::beginCall(Tile &T) {
  T.Mem.revokeWrites();
  T.Debug.BeforeCall = std::make_shared<Tile>(T);
  T.History.Log = nullptr;
  T.Exchange.Input = {};
  // The caller is a worker, for which a busy supervisor now seems to wait.
  if (T.Exchange.Moving.Cycles || T.Exchange.Stalled) {
    T.Exchange.Moving = {};
    T.Exchange.Stalled = false;
    T.Syncing = SyncZone::LOCAL;
  }
}

std::shared_ptr<Tile> sim::endCall(Tile &T) {
  std::shared_ptr<Tile> Before = std::move(T.Debug.BeforeCall);
  T.Cycle = Before->Cycle;
  T.Retired = Before->Retired;
  T.CounterOffset = Before->CounterOffset;
  T.Exchange.WorkersEnd = Before->Exchange.WorkersEnd;
  T.Exchange.WaitBegan = Before->Exchange.WaitBegan;
  T.Profile = Before->Profile;
  T.Branches = Before->Branches;
  T.Exchange.Input = Before->Exchange.Input;
  for (unsigned Index :
       seq_inclusive<unsigned>(scsr::INCOMING_MUX, scsr::EXCHANGE_ADJ))
    T.Csr[Index] = Before->Csr[Index];
  if (Before->Exchange.Moving.Cycles || Before->Exchange.Stalled) {
    T.Exchange.Moving = Before->Exchange.Moving;
    T.Exchange.Stalled = Before->Exchange.Stalled;
    T.Syncing = Before->Syncing;
  }

  // Workers that it launched leave nothing behind for the program's own.
  if (T.Live == Before->Live)
    T.Csr[scsr::SSR] = Before->Csr[scsr::SSR];
  for (auto [C, Old] : zip(T.Contexts, Before->Contexts)) {
    C.OpenMerges = Old.OpenMerges;
    C.MergeLoads = Old.MergeLoads;
    if (C.isWorker() && !((T.Live | Before->Live) & C.mask())) {
      uint32_t Base = C.Regs[mreg::WorkerBase];
      C = Old;
      C.Regs[mreg::WorkerBase] = Base;
    }
  }
  return Before;
}

void sim::undoCall(Tile &T, const CallStart &Start) {
  unsigned Caller = 1u << Start.Caller, Changed = Caller;
  if (Start.Caller == SupervisorContext) {
    Changed |= Tile::AllWorkers & ~Start.Live;
    T.Live = Start.Live;
    T.Syncing.reset();
    T.Weights = Start.Weights;
    // Those of the exchange have been kept all along.
    for (unsigned Index : seq<unsigned>(scsr::INCOMING_MUX))
      if (!isDebugRegister(Index))
        T.Csr[Index] = Start.Csr[Index];
  }
  for (auto [C, Old] : zip(T.Contexts, Start.Contexts))
    if (Changed & C.mask())
      C = Old;
  T.Excepted = (T.Excepted & ~Changed) | Caller;
  T.NewExceptions &= ~Changed;
  T.Debug.Held = (T.Debug.Held & ~Changed) | (Start.Held & Caller);
}
