//===-- Operands.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/diagnosis/Operands.h"
#include "llvm/ADT/Sequence.h"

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

OperandRole diagnosis::getRole(const Instruction &I, unsigned Operand) {
  for (const AccessInfo &A : I.Form->Accesses)
    if (A.isPacked())
      return Operand == A.Pointer  ? OperandRole::PackedAddresses
             : Operand == A.Stride ? OperandRole::PackedStrides
                                   : OperandRole::Other;
  bool IsLast = Operand > 1 && Operand == I.Form->Operands.size() - 1;
  return IsLast && I.Form->is(InstructionRole::Memory) ? OperandRole::Index
                                                       : OperandRole::Other;
}

SmallVector<Access, 3> diagnosis::getAccesses(const LoadedInstruction &I) {
  auto Read = [&](const OperandPart &Part, unsigned Register) {
    return I.Values[Part.Operand][Register];
  };
  SmallVector<Access, 3> Accesses;
  for (const AccessInfo &A : I.Form->Accesses) {
    if (A.loadsWeights())
      continue;
    Accesses.push_back({A.getAddress(Read), A.Size, A.IsStore});
    if (A.steps()) {
      Accesses.back().Pointer = A.Pointer;
      Accesses.back().Slot = A.Slot;
      Accesses.back().Step = A.getStep(Read);
    }
  }
  return Accesses;
}
