//===-- Syntax.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_SYNTAX_H
#define IPU_ARCH_SYNTAX_H

// Instructions as text, for tools that do not link LLVM's disassembler.

#include "ipu/arch/Instructions.h"

namespace ipu {

/// Such as `$m3`, `$a0:1` or `-4`.
std::string printOperand(const OperandInfo &Operand, uint32_t Value);

/// Such as `ld32step $a0, $m15, $m1+=, 1`.
std::string printInstruction(const Instruction &I);

} // namespace ipu

#endif // IPU_ARCH_SYNTAX_H
