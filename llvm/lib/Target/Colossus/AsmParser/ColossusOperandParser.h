//===-- ColossusOperandParser.h ---------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_ASMPARSER_COLOSSUSOPERANDPARSER_H
#define LLVM_LIB_TARGET_COLOSSUS_ASMPARSER_COLOSSUSOPERANDPARSER_H

#include "AsmParser/ColossusOperand.h"
#include "AsmParser/ColossusRules.h"
#include "llvm/MC/MCParser/MCAsmLexer.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"

namespace llvm {

/// Reads registers, half literals, control register names and modifiers. As in
/// all of MC's parsers, `true` means that an error was reported.
class ColossusOperandParser {
public:
  ColossusOperandParser(MCAsmParser &Parser, const ColossusRules &Rules)
      : Parser(Parser), Rules(Rules) {}

  bool parseOperand(ColossusOperand &Op);
  ParseStatus parseRegister(MCRegister &Reg, SMRange &Range);
  bool parsePrimaryExpr(const MCExpr *&Res, SMLoc &End);

private:
  const AsmToken &tok() const { return Parser.getTok(); }

  /// If the next tokens are `$name`, returns the name.
  StringRef peekDollarName() const;
  MCRegister findRegister(StringRef Name) const;

  bool parseGroup(bool IsAux, unsigned First, MCRegister &Reg, SMRange &Range);
  bool parseMark(ColossusOperand &Op);
  ParseStatus parseHalf(ColossusOperand &Op);
  ParseStatus parseControlName(const MCExpr *&Res, SMLoc &End);
  bool parseModifier(const MCExpr *&Res, SMLoc &End);

  MCAsmParser &Parser;
  const ColossusRules &Rules;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_ASMPARSER_COLOSSUSOPERANDPARSER_H
