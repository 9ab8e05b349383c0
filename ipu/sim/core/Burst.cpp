//===-- Burst.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A burst covers the same cycles as Tile::clock, quickly, for as long as
// nothing needs the checks that it makes.

#include "ipu/sim/core/Tile.h"
#include "ipu/sim/debug/Breaks.h"
#include "ipu/sim/exchange/Transfers.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

/// Runs the rest of a turn of a `rpt` loop, and then more of them.
uint64_t Tile::repeatQuickly(Context &C, uint64_t Fuel) {
  auto IsRepeatable = [&](uint32_t Address) {
    const Op *I = Mem.findCode(Address);
    return I && I->Kind == Op::RepeatableBundle;
  };
  const uint32_t First = C.PC;
  uint64_t Length = 0;
  do {
    if (!IsRepeatable(First + 8 * Length))
      break;
  } while (++Length != Fuel && First + 8 * Length != C.RepeatEnd);

  const Op *I = Mem.findCode(First);
  while (Length) {
    uint64_t Left = I->Run(*this, C, I, Length);
    Fuel -= Length - Left;
    if (Left)
      break;
    C.continueRepeat();
    if (!C.RepeatCount || C.PC != First || Fuel < Length || YieldsAtJumps)
      break;
  }
  return Fuel;
}

uint64_t Tile::interpretPlainly(Context &C, uint64_t Fuel) {
  if (C.RepeatCount)
    return repeatQuickly(C, Fuel);
  const Op *I = Mem.findCode(C.PC);
  return I ? I->Run(*this, C, I, Fuel) : Fuel;
}

LLVM_ATTRIBUTE_NOINLINE uint64_t Tile::interpretAndCount(Context &C,
                                                         uint64_t Fuel) {
  resumeCounting(C);
  SaveAndRestore Scope(YieldsAtJumps, true);
  uint64_t Left = interpretPlainly(C, Fuel);
  Profile.Counts.pass(C, Mem, Fuel - Left);
  return Left;
}

uint64_t Tile::interpret(Context &C, uint64_t Fuel) {
  return LLVM_UNLIKELY(bool(Profile.Counts)) ? interpretAndCount(C, Fuel)
                                             : interpretPlainly(C, Fuel);
}

uint64_t Tile::runCheckers(Context &C, uint64_t Fuel) {
  if (LLVM_LIKELY(!Profile.Counts))
    return Checkers.run(*this, C, Fuel);
  // They do not return at jumps.
  resumeCounting(C);
  for (; Fuel && !Checkers.run(*this, C, 1); --Fuel)
    Profile.Counts.pass(C, Mem, 1);
  return Fuel;
}

uint64_t Tile::interpretAll(Context &C, uint64_t Fuel) {
  for (uint64_t Before = 0; Fuel && Fuel != Before;) {
    Before = Fuel;
    Fuel = interpret(C, Fuel);
  }
  return Fuel;
}

uint64_t Tile::runStretch(Context &C, uint64_t Fuel) {
  if (Checkers)
    return runCheckers(C, Fuel);
  return Translations ? Translations.run(*this, C, Fuel)
                      : interpretAll(C, Fuel);
}

void Tile::runAlone(Context &C, uint64_t Limit) {
  unsigned Period = 1;
  if (C.isWorker()) {
    Period = NumWorkers;
    Cycle += (C.Id - 1 + NumWorkers - Cycle % NumWorkers) % NumWorkers;
  }
  if (Cycle < Limit) {
    uint64_t Fuel = divideCeil(Limit - Cycle, Period);
    uint64_t Issued = Fuel - runStretch(C, Fuel);
    Retired += Issued;
    Cycle += Issued * Period;
  }
  Cycle = std::min(Cycle, Limit);
}

bool Tile::runInTurn(unsigned Ready, uint64_t Limit) {
  std::array<Context *, NumWorkers> Owners;
  for (auto [Slot, Owner] : enumerate(Owners)) {
    Context &C = Contexts[getSlotOwner(Slot)];
    Owner = Ready & C.mask() ? &C : nullptr;
  }
  uint64_t Now = Cycle, Issued = 0;
  for (unsigned Slot = Now % NumWorkers; Now != Limit; ++Now) {
    if (Context *C = Owners[Slot]) {
      if (Checkers ? runCheckers(*C, 1) : interpret(*C, 1))
        break;
      ++Issued;
    }
    Slot = Slot == NumWorkers - 1 ? 0 : Slot + 1;
  }
  Cycle = Now;
  Retired += Issued;
  return Now == Limit;
}

void Tile::burst(uint64_t Limit) {
  unsigned Ready = getReady();
  if (Exchange.Input.isListening() && (getActive() & SupervisorMask) &&
      !History.IsReplaying)
    return;
  if (Exchange.Moving.Cycles) {
    skipTransfer(*this, Limit);
    return;
  }
  if (getBreaking() & Ready)
    return;
  // A burst would run past the end of a loop that has triggered a watch.
  if (!Debug.Watches.empty() && any_of(Contexts, [&](const Context &C) {
        return C.WatchHit && (Ready & C.mask());
      }))
    return;
  if (isChannelOn(*this, InstructionChannel))
    Mem.forgetCode(Csr[scsr::DBG_IBRK0_PC]);

  InBurst = true;
  Context &First = Contexts[countr_zero(Ready)];
  if (Ready == First.mask() && (First.isWorker() || !Live))
    runAlone(First, Limit);
  else if (Ahead && !Checkers) // What a checker has seen cannot be taken back.
    Ahead->run(*this, Ready, Limit);
  else
    runInTurn(Ready, Limit);
  InBurst = false;
  // Whatever ended the burst happens again in its slot.
  Pending.Type = Exception::NONE;
}
