//===-- ColossusOperand.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_ASMPARSER_COLOSSUSOPERAND_H
#define LLVM_LIB_TARGET_COLOSSUS_ASMPARSER_COLOSSUSOPERAND_H

#include "MCTargetDesc/ColossusInstPrinter.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCParser/MCParsedAsmOperand.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm {

/// A word of an instruction as it was written.
struct ColossusOperand final : MCParsedAsmOperand {
  enum KindTy { Mnemonic, Register, Constant, Symbolic } Kind;
  SMRange Range;
  std::string Text; ///< The mnemonic, or the mark that follows a register.
  MCRegister Reg;
  int64_t Value = 0;
  const MCExpr *Expr = nullptr;

  explicit ColossusOperand(KindTy Kind, SMRange Range = {})
      : Kind(Kind), Range(Range) {}

  static ColossusOperand makeRegister(MCRegister Reg, SMRange Range = {}) {
    ColossusOperand Op(Register, Range);
    Op.Reg = Reg;
    return Op;
  }

  static ColossusOperand makeConstant(int64_t Value, SMRange Range = {}) {
    ColossusOperand Op(Constant, Range);
    Op.Value = Value;
    return Op;
  }

  bool isToken() const override { return Kind == Mnemonic; }
  bool isReg() const override { return Kind == Register; }
  bool isImm() const override { return Kind == Constant || Kind == Symbolic; }
  bool isMem() const override { return false; }
  MCRegister getReg() const override { return Reg; }
  SMLoc getStartLoc() const override { return Range.Start; }
  SMLoc getEndLoc() const override { return Range.End; }

  void print(raw_ostream &OS) const override {
    if (Kind == Register)
      OS << ColossusInstPrinter::getRegisterName(Reg);
    else if (Kind == Constant)
      OS << Value;
    else if (Kind == Symbolic)
      OS << *Expr;
    OS << Text;
  }
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_ASMPARSER_COLOSSUSOPERAND_H
