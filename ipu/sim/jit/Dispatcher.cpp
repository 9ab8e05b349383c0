//===-- Dispatcher.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/jit/Dispatcher.h"
#include "ipu/sim/core/Tile.h"
#include "ipu/sim/jit/Translator.h"

using namespace ipu;
using namespace ipu::sim;
using namespace ipu::sim::jit;
using namespace llvm;

LLVM_ATTRIBUTE_NOINLINE bool Dispatcher::judge(Memory &Mem,
                                               const Translation &Code) {
  bool IsSame = all_of(Code.Source.Blocks, [&](const Region::Block &B) {
    return all_of(B.Steps, [&](const Step &S) {
      ++Compared;
      return S.matches(Mem);
    });
  });
  if (Verdicts.size() <= Code.Number)
    Verdicts.resize(Code.Number + 1);
  Verdicts[Code.Number] = IsSame ? Matches : Differs;
  return IsSame;
}

inline const EntryPoint *Dispatcher::find(Tile &T, const Context &C) {
  if (!T.Mem.findCode(C.PC))
    return nullptr;
  const Place Here(T, C);
  for (const EntryPoint *E = Shared->getEntries(C.PC); E; E = E->Older) {
    if (!(E->Where == Here))
      continue;
    unsigned Number = E->Owner->Number;
    Verdict Known = Number < Verdicts.size() ? Verdicts[Number] : Unknown;
    if (Known == Matches || (Known == Unknown && judge(T.Mem, *E->Owner)))
      return E;
  }
  return nullptr;
}

uint64_t Dispatcher::record(Tile &T, Context &C, uint64_t Fuel, Trace &Sample) {
  if (!Sample.admits(T.Mem))
    return Fuel;
  // A stretch after an exchange starts with the return from the tile's own
  // code, which would keep all other tiles out of the trace.
  if (const Op *I = T.Mem.findCode(C.PC); Fuel && I && !C.isWorker() &&
                                          Opcode(I->Form) == Opcode::BR_m &&
                                          !T.Mem.sharesCode(C.PC))
    Fuel -= 1 - T.interpret(C, 1);
  for (const Op *I; Fuel && (I = T.Mem.findCode(C.PC)); --Fuel) {
    if (const EntryPoint *E = Shared->getCount() ? find(T, C) : nullptr)
      Sample.addKnown(E->Owner->Source);
    Place From(T, C);
    uint32_t SP = C.Regs[mreg::SP];
    if (T.interpret(C, 1))
      break;
    Sample.add(From, I, SP, Place(T, C));
  }
  return Fuel;
}

uint64_t Dispatcher::recordIfDue(Tile &T, Context &C, uint64_t Fuel) {
  if (Shared->isRecording())
    Shared->record([&](Trace &Sample, uint64_t Steps) {
      Steps = std::min(Steps, Fuel);
      Fuel -= Steps - record(T, C, Steps, Sample);
    });
  return Fuel;
}

// No instruction that runs in a burst can change the code.
void Dispatcher::followCode(const Memory &Mem) {
  if (CodeVersion == Mem.getCodeVersion())
    return;
  CodeVersion = Mem.getCodeVersion();
  Verdicts.clear();
  Balance -= std::exchange(Compared, 0);
  // Code that keeps changing is not worth translating.
  Heat = 0;
}

static uint64_t enter(const EntryPoint &E, Tile &T, Context &C, uint64_t Fuel) {
  if (LLVM_LIKELY(!E.Where.has(Place::IsCounted)))
    return E.Owner->Run(T, C, Fuel, E.Index);
  T.resumeCounting(C);
  Fuel = E.Owner->Run(T, C, Fuel, E.Index);
  T.Profile.Counts.pause(C);
  return Fuel;
}

/// Returns once it is in debt, or cannot go on.
uint64_t Dispatcher::runTranslated(Tile &T, Context &C, uint64_t Fuel) {
  constexpr int64_t LookupCost = 3, EntryCost = 4;
  constexpr int64_t MostCredit = 16384, MostDebt = 1024, RestPerDebt = 16;
  T.YieldsAtJumps = true;
  Balance = std::min(Balance, MostCredit);
  while (Fuel) {
    if (Balance < -MostDebt) {
      Rest = RestPerDebt * -std::exchange(Balance, 0);
      break;
    }
    uint64_t Left = Fuel;
    if (const EntryPoint *E = find(T, C)) {
      uint64_t Part = std::min(Fuel, MostFuel);
      Left -= Part - enter(*E, T, C, Part);
      Balance += Fuel - Left - EntryCost;
      Heat += EntryCost;
    }
    if (Left == Fuel) {
      uint64_t Lead = T.Mem.findCode(C.PC) ? Shared->getLead(C.PC) : 0;
      uint64_t Part = Lead ? std::min(Fuel, Lead) : Fuel;
      if ((Left -= Part - T.interpret(C, Part)) == Fuel)
        break;
      Balance -= LookupCost;
      Heat += Fuel - Left;
      // Tiles in lock step begin their stretches at one place, so a trace from
      // there alone might never see this code.
      if (Shared->takeHeat(Heat))
        Left = recordIfDue(T, C, Left);
    }
    Fuel = Left;
  }
  T.YieldsAtJumps = false;
  return Fuel;
}

uint64_t Dispatcher::rest(Tile &T, Context &C, uint64_t Fuel) {
  // Most bundles have a float instruction, which takes that much longer.
  constexpr uint64_t BundleCost = 7;
  // The interpreter adds to Retired only for bundles.
  const uint64_t Retired = T.Retired;
  uint64_t Part = std::min(Fuel, Rest), Done = Part - T.interpretAll(C, Part);
  Rest -= Done;
  Heat += Done + BundleCost * (T.Retired - Retired);
  return Fuel - Done;
}

uint64_t Dispatcher::run(Tile &T, Context &C, uint64_t Fuel) {
  followCode(T.Mem);
  Fuel = recordIfDue(T, C, Fuel);
  const bool HasNone = !Shared->getCount();
  if (HasNone)
    Rest = Fuel;
  // Each gives way to the other, unless an instruction needs its slot.
  for (bool Rests = Rest; Fuel; Rests = !Rests) {
    Fuel = Rests ? rest(T, C, Fuel) : runTranslated(T, C, Fuel);
    if (Rests == bool(Rest))
      break;
  }
  // There may be translations by the next stretch.
  if (HasNone)
    Rest = 0;
  Shared->takeHeat(Heat);
  return Fuel;
}
