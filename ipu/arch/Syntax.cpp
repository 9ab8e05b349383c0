//===-- Syntax.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/arch/Syntax.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace llvm;

/// In the order of Opcode.
static constexpr const char *OperandFormats[] = {
#include "ipu/arch/Syntax.inc"
};

std::string ipu::printOperand(const OperandInfo &Operand, uint32_t Value) {
  if (unsigned Count = Operand.numRegisters())
    return formatv(Count == 1 ? "${0}{1}" : "${0}{1}:{2}",
                   Operand.isMain() ? 'm' : 'a', Value, Value + Count - 1);
  if (Operand.Kind == OperandKind::Signed)
    return std::to_string(int32_t(Value));
  bool IsSmall = Operand.Kind == OperandKind::Unsigned && Value < 0x1000;
  return formatv(IsSmall ? "{0}" : "{0:x}", Value);
}

std::string ipu::printInstruction(const Instruction &I) {
  std::array<std::string, MaxOperands> Text;
  for (auto [N, Operand] : enumerate(I.Form->Operands))
    Text[N] = printOperand(Operand, I.Operands[N]);
  return (I.Form->Mnemonic + " " +
          formatv(OperandFormats[unsigned(I.opcode())], Text[0], Text[1],
                  Text[2], Text[3], Text[4]))
      .str();
}
