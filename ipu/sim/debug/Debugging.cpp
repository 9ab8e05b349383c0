//===-- Debugging.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What a simulator can do for a debugger, and a chip cannot: stop a tile, and
// run a function on it, without changing its code or its timing.

#include "ipu/sim/core/Tile.h"
#include "llvm/ADT/Sequence.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

void Tile::hold(Context &C, Exception Type) {
  Stops.Held |= C.mask();
  takeException(C, {Type, {}});
}

bool Tile::isAtBreak(const Context &C) const {
  return !Stops.Breaks.empty() && !IsReplaying && !isPassing(C) &&
         binary_search(Stops.Breaks, C.PC);
}

/// A watch that has been hit comes before a breakpoint that is about to be.
void Tile::holdHere(Context &C) {
  hold(C, !isAtBreak(C) || C.WatchHit  ? Exception::RBRK
          : matchesInstructionBreak(C) ? Exception::IBRK
                                       : Exception::PBRK0);
}

void Tile::holdReady(unsigned Mask) {
  Mask &= getReady();
  for (Context &C : Contexts)
    if (Mask & C.mask())
      hold(C, Exception::RBRK);
}

void Tile::holdAll() {
  if (getActive() & SupervisorMask)
    Stalled = !Input.catchUp(*this);
  unsigned Mask = getReady() & ~getBreaking() & ~(Stalled ? SupervisorMask : 0);
  for (Context &C : Contexts)
    if (Mask & C.mask())
      holdHere(C);
  if (Log)
    Log->sync(*this);
}

void Tile::endStall() {
  Stalled = false;
  // On the way to its break, the supervisor would use up held workers' slots.
  if (!(Live & Excepted) || !(getBreaking() & getReady() & SupervisorMask))
    return;
  holdHere(getSupervisor());
  if (Log)
    Log->sync(*this);
}

// A burst ends at an instruction that is not decoded, and only issue() decodes.
void Tile::setBreaks(ArrayRef<uint32_t> Addresses) {
  Stops.InLoops = true;
  Stops.Breaks = SmallVector<uint32_t, 0>(Addresses);
  sort(Stops.Breaks);
  for (uint32_t Address : Stops.Breaks)
    Mem.forgetCode(Address);
}

void Tile::endPass(const Context &C) {
  Mem.forgetCode(Stops.PassAt[C.Id]);
  // A checker stops a context before its instruction.
  if (Pending.Type != Exception::RBRK)
    Stops.PassAt[C.Id] = 0;
}

/// Lets the debugger judge what could involve the rest of the program. A `sync`
/// is left to the chip's own break.
void Tile::checkCallStaysOnTile(const Op &I) {
  if (I.Kind != Op::Single || isPassing(getSupervisor()))
    return;
  StringRef Name = getForm(Opcode(I.Form)).Mnemonic;
  if (isSendPicP(I.Word) || Name == "sans" || Name.starts_with("send") ||
      Name.ends_with("pic") || Name.starts_with("run"))
    raise(Exception::BOS);
}

void Tile::beginCall() {
  Mem.revokeWrites();
  BeforeCall = std::make_shared<Tile>(*this);
  Log = nullptr;
  Input = {};
  // The caller is a worker, for which a busy supervisor now seems to wait.
  if (Moving.Cycles || Stalled) {
    Moving = {};
    Stalled = false;
    Syncing = SyncZone::LOCAL;
  }
}

std::shared_ptr<Tile> Tile::endCall() {
  std::shared_ptr<Tile> Before = std::move(BeforeCall);
  Cycle = Before->Cycle;
  Retired = Before->Retired;
  CounterOffset = Before->CounterOffset;
  WorkersEnd = Before->WorkersEnd;
  WaitBegan = Before->WaitBegan;
  Profile = Before->Profile;
  Branches = Before->Branches;
  Input = Before->Input;
  for (unsigned Index :
       seq_inclusive<unsigned>(scsr::INCOMING_MUX, scsr::EXCHANGE_ADJ))
    Csr[Index] = Before->Csr[Index];
  if (Before->Moving.Cycles || Before->Stalled) {
    Moving = Before->Moving;
    Stalled = Before->Stalled;
    Syncing = Before->Syncing;
  }

  // Workers that it launched leave nothing behind for the program's own.
  if (Live == Before->Live)
    Csr[scsr::SSR] = Before->Csr[scsr::SSR];
  for (auto [C, Old] : zip(Contexts, Before->Contexts)) {
    C.Ahead = Old.Ahead;
    C.OpenMerges = Old.OpenMerges;
    C.MergeLoads = Old.MergeLoads;
    if (C.isWorker() && !((Live | Before->Live) & C.mask())) {
      uint32_t Base = C.Regs[mreg::WorkerBase];
      C = Old;
      C.Regs[mreg::WorkerBase] = Base;
    }
  }
  return Before;
}
