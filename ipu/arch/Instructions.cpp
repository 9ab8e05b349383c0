//===-- Instructions.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/arch/Instructions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/MathExtras.h"
#include <vector>

using namespace ipu;
using namespace llvm;

#define GET_INSTRUCTION_TABLES
#include "ipu/arch/Instructions.inc"

ArrayRef<InstructionForm> ipu::getInstructionForms() { return Forms; }

const InstructionForm &ipu::getForm(Opcode Op) { return Forms[unsigned(Op)]; }

bool OperandInfo::accepts(uint32_t Value) const {
  if (Kind == OperandKind::Signed)
    return isIntN(width(), int32_t(Value));
  if (Kind == OperandKind::MPair && Value >= NumWritableMain)
    return false;
  Align Alignment(std::max(1u << Scale, numRegisters()));
  return isAligned(Alignment, Value) && isUIntN(width(), Value >> Scale);
}

/// The forms that can match a word with these bits 30-24.
static ArrayRef<const InstructionForm *> getCandidates(uint32_t Word) {
  static constexpr BitField Major{24, 7};
  static const auto Candidates = [] {
    std::array<std::vector<const InstructionForm *>, 1 << Major.Width> Result;
    for (const InstructionForm &Form : Forms)
      for (unsigned I = 0; I != Result.size(); ++I)
        if ((I & Major.get(Form.Mask)) == Major.get(Form.Match))
          Result[I].push_back(&Form);
    return Result;
  }();
  return Candidates[Major.get(Word)];
}

std::optional<Instruction> ipu::decode(uint32_t Word) {
  for (const InstructionForm *Form : getCandidates(Word)) {
    if ((Word & Form->Mask) != Form->Match)
      continue;
    Instruction Result{Form, {}};
    for (auto [Operand, Value] : zip_first(Form->Operands, Result.Operands)) {
      Value = Operand.extract(Word);
      if (!Operand.accepts(Value))
        return std::nullopt;
    }
    return Result;
  }
  return std::nullopt;
}

uint32_t ipu::encode(Opcode Op, ArrayRef<uint32_t> Operands) {
  const InstructionForm &Form = getForm(Op);
  uint32_t Word = Form.Match;
  for (auto [Operand, Value] : zip_equal(Form.Operands, Operands)) {
    assert(Operand.accepts(Value) && "operand does not fit its field");
    uint32_t Rest = Value >> Operand.Scale;
    for (BitField Piece : reverse(Operand.Pieces)) {
      if (Piece.Width)
        Word |= Piece.make(Rest);
      Rest >>= Piece.Width;
    }
  }
  return Word;
}
