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

std::array<uint32_t, 3> diagnosis::unpackAddresses(ArrayRef<uint32_t> Pair) {
  constexpr BitField Load{0, 21}, StoreLow{21, 11}, StoreHigh{21, 10};
  return {Load.get(Pair[0]), Load.get(Pair[1]),
          StoreLow.get(Pair[0]) | StoreHigh.get(Pair[1]) << StoreLow.Width};
}

std::array<int32_t, 3> diagnosis::unpackStrides(uint32_t Word) {
  return {SignExtend32<10>(Word), SignExtend32<10>(Word >> 10),
          SignExtend32<10>(Word >> 20)};
}

OperandRole diagnosis::getRole(const Instruction &I, unsigned Operand) {
  StringRef Name = I.Form->Mnemonic;
  unsigned After = I.Form->Operands.size() - 1 - Operand;
  if (Name.ends_with("pace"))
    return After == 2   ? OperandRole::PackedAddresses
           : After == 1 ? OperandRole::PackedStrides
                        : OperandRole::Other;
  bool IsAccess = I.Form->is(InstructionForm::Load | InstructionForm::Store);
  return IsAccess && Operand > 1 && !After ? OperandRole::Index
                                           : OperandRole::Other;
}

/// The last operand of a `pace` instruction has two bits for each access, which
/// choose a step of 1 or one of the strides.
static SmallVector<Access, 3> getPacedAccesses(const LoadedInstruction &I) {
  unsigned Pair = I.Form->Operands.size() - 3;
  std::array<uint32_t, 3> Addresses = unpackAddresses(I.Values[Pair]);
  std::array<int32_t, 3> Strides = unpackStrides(I.Values[Pair + 1][0]);
  SmallVector<Access, 3> Accesses;
  auto Add = [&](unsigned Slot, unsigned Size) {
    unsigned Choice = I.Operands[Pair + 2] >> 2 * Accesses.size() & 3;
    Accesses.push_back({Addresses[Slot], Size, /*IsStore=*/Slot == 2, Pair,
                        Slot,
                        int32_t(Size) * (Choice ? Strides[Choice - 1] : 1)});
  };
  StringRef Name = I.Form->Mnemonic;
  if (Name.starts_with("ld"))
    Add(0, 8);
  if (unsigned Size = Name.contains("2x")    ? 8
                      : Name.contains("a32") ? 4
                      : Name.contains("b16") ? 2
                                             : 0)
    Add(1, Size);
  if (I.Form->is(InstructionForm::Store))
    Add(2, 8);
  return Accesses;
}

/// An `ldd` loads through one half of a delta, and the next deltas from a list.
static SmallVector<Access, 3> getDeltaAccesses(const LoadedInstruction &I) {
  StringRef Name = I.Form->Mnemonic;
  uint32_t List = I.Values[1][0], Base = I.Values[2][0], Delta = I.Values[3][0];
  bool TwoDeltas = Name.contains("v2");
  unsigned Bits = 0;
  Name.take_back(2).getAsInteger(10, Bits);
  uint8_t Size = TwoDeltas ? 4 : 2;
  return {{Base + (TwoDeltas ? Delta >> 16 : Delta & 0xffff), Bits / 8, false},
          {List, Size, false, /*Pointer=*/1, /*Slot=*/0, /*Step=*/Size}};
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
  Access A{0, Bits / 8, I.Form->is(InstructionForm::Store)};
  for (unsigned N = 1; N != Last; ++N)
    A.Address += I.Values[N][0];
  if (Suffix.empty()) {
    A.Address += I.Values[Last][0] * A.Size;
  } else {
    A.Pointer = Last - 1;
    A.Step = I.Values[Last][0] * A.Size;
  }
  return {A};
}
