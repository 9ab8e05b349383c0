//===-- Dispatcher.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/jit/Dispatcher.h"
#include "ipu/sim/core/Tile.h"
#include "ipu/sim/jit/Translator.h"

using namespace ipu::sim;
using namespace ipu::sim::jit;
using namespace llvm;

LLVM_ATTRIBUTE_NOINLINE bool Dispatcher::judge(Memory &Mem,
                                               const Translation &Code) {
  bool IsSame = all_of(Code.Source.Blocks, [&](const Region::Block &B) {
    return all_of(B.Steps, [&](const Step &S) { return S.matches(Mem); });
  });
  if (Verdicts.size() <= Code.Number)
    Verdicts.resize(Code.Number + 1);
  Verdicts[Code.Number] = IsSame ? Matches : Differs;
  return IsSame;
}

inline const EntryPoint *Dispatcher::find(Tile &T, const Context &C) {
  if (!T.YieldsAtJumps || !T.Mem.findCode(C.PC))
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
  for (const Op *I; Fuel && (I = T.Mem.findCode(C.PC)); --Fuel) {
    if (const EntryPoint *E = find(T, C))
      Sample.addKnown(E->Owner->Source);
    Place From(T, C);
    uint32_t SP = C.Regs[mreg::SP];
    if (T.interpret(C, 1))
      break;
    Sample.add(From, I, SP, Place(T, C));
  }
  return Fuel;
}

uint64_t Dispatcher::run(Tile &T, Context &C, uint64_t Fuel) {
  // No instruction that runs in a burst can change the code.
  if (CodeVersion != T.Mem.getCodeVersion()) {
    CodeVersion = T.Mem.getCodeVersion();
    Verdicts.clear();
  }
  T.YieldsAtJumps = Shared->getCount();
  if (Shared->isRecording())
    Shared->record([&](Trace &Sample, uint64_t Steps) {
      Steps = std::min(Steps, Fuel);
      Fuel -= Steps - record(T, C, Steps, Sample);
    });

  // Going from one region to another costs about as much as interpreting this.
  constexpr unsigned EntryCost = 2;
  while (Fuel) {
    uint64_t Left = Fuel;
    if (const EntryPoint *E = find(T, C))
      Left = E->Owner->Run(T, C, Fuel, E->Index);
    if (Left != Fuel)
      Heat += EntryCost;
    else if ((Left = T.interpret(C, Fuel)) != Fuel)
      Heat += Fuel - Left;
    else
      break;
    Fuel = Left;
  }
  Shared->takeHeat(Heat);
  return Fuel;
}
