//===-- Operands.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/diagnosis/Operands.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

LoadedInstruction::LoadedInstruction(const Instruction &I,
                                     ContextReader &Context)
    : Instruction(I) {
  for (auto [N, Operand] : enumerate(Form->Operands)) {
    if (!Operand.numRegisters())
      Values[N].push_back(Operands[N]);
    if (!Operand.IsRead)
      continue;
    unsigned First =
        Operands[N] + (Operand.isMain() ? 0 : FirstAuxFrameRegister);
    for (unsigned Reg : seq(First, First + Operand.numRegisters()))
      Values[N].push_back(Context.readRegister(Reg).value_or(0));
  }
}

/// A `pace` instruction has three 21-bit addresses in a pair of registers.
static SmallVector<Access, 3> getPacedAccesses(const LoadedInstruction &I) {
  constexpr BitField Load{0, 21}, StoreLow{21, 11}, StoreHigh{21, 10};
  ArrayRef<uint32_t> Pair = I.Values[I.Form->Operands.size() - 3];
  StringRef Name = I.Form->Mnemonic;
  SmallVector<Access, 3> Accesses;
  if (Name.starts_with("ld"))
    Accesses.push_back({Load.get(Pair[0]), 8, false});
  if (unsigned Size = Name.contains("2x")    ? 8
                      : Name.contains("a32") ? 4
                      : Name.contains("b16") ? 2
                                             : 0)
    Accesses.push_back({Load.get(Pair[1]), Size, false});
  if (I.Form->is(InstructionForm::Store))
    Accesses.push_back(
        {StoreLow.get(Pair[0]) | StoreHigh.get(Pair[1]) << StoreLow.Width, 8,
         true});
  return Accesses;
}

/// An `ldd` loads through one half of a delta, and the next deltas from a list.
static SmallVector<Access, 3> getDeltaAccesses(const LoadedInstruction &I) {
  StringRef Name = I.Form->Mnemonic;
  uint32_t List = I.Values[1][0], Base = I.Values[2][0], Delta = I.Values[3][0];
  bool TwoDeltas = Name.contains("v2");
  unsigned Bits = 0;
  Name.take_back(2).getAsInteger(10, Bits);
  return {{Base + (TwoDeltas ? Delta >> 16 : Delta & 0xffff), Bits / 8, false},
          {List, TwoDeltas ? 4u : 2u, false}};
}

SmallVector<Access, 3> diagnosis::getAccesses(const LoadedInstruction &I) {
  StringRef Name = I.Form->Mnemonic;
  if (!I.Form->is(InstructionForm::Load | InstructionForm::Store))
    return {};
  if (Name.ends_with("pace"))
    return getPacedAccesses(I);
  if (Name.starts_with("ldd"))
    return getDeltaAccesses(I);

  // What remains is named for its width, and adds up its other operands.
  StringRef Suffix = Name.drop_until(isDigit);
  unsigned Bits = 0;
  if (Suffix.consumeInteger(10, Bits) || (Suffix != "" && Suffix != "step"))
    return {};
  unsigned Last = I.Form->Operands.size() - 1;
  uint32_t Address = Suffix.empty() ? I.Values[Last][0] * (Bits / 8) : 0;
  for (unsigned N = 1; N != Last; ++N)
    Address += I.Values[N][0];
  return {{Address, Bits / 8, I.Form->is(InstructionForm::Store)}};
}
