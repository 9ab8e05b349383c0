//===-- ColossusMatcher.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_ASMPARSER_COLOSSUSMATCHER_H
#define LLVM_LIB_TARGET_COLOSSUS_ASMPARSER_COLOSSUSMATCHER_H

#include "AsmParser/ColossusOperand.h"
#include "AsmParser/ColossusRules.h"

namespace llvm {

class MCAsmParser;

/// Chooses the form for a mnemonic and its operands, and expands macros.
///
/// TableGen's matcher can say only that an operand is invalid. This one tries
/// each form and alias of the mnemonic, and reports what those that came
/// nearest would have accepted.
class ColossusMatcher {
public:
  ColossusMatcher(MCAsmParser &Parser, const MCInstrInfo &MII,
                  const ColossusRules &Rules)
      : Parser(Parser), MII(MII), Rules(Rules) {}

  static bool isMnemonic(StringRef Name);

  /// The mnemonic that \p Name may be a slip for, or "".
  static StringRef suggest(StringRef Name);

  /// Appends one instruction to \p Out, or two for a wide ldconst. Returns true
  /// after reporting an error.
  bool match(const ColossusOperand &Mnemonic,
             SmallVector<ColossusOperand, 6> Operands,
             SmallVectorImpl<MCInst> &Out);

private:
  struct Candidate;
  struct Miss;

  bool expandLoadConstant(SMLoc Loc, ArrayRef<ColossusOperand> Operands,
                          SmallVectorImpl<MCInst> &Out);
  bool matchForm(StringRef Name, SMLoc Loc, ArrayRef<ColossusOperand> Operands,
                 SmallVectorImpl<MCInst> &Out);
  std::optional<Miss> tryCandidate(const Candidate &C, StringRef Name,
                                   ArrayRef<ColossusOperand> Operands,
                                   MCInst &Inst) const;
  std::optional<Miss> checkRegister(const ColossusOperand &Op,
                                    const MCOperandInfo &Info,
                                    StringRef Mark) const;
  std::optional<Miss> checkImmediate(const ColossusOperand &Op,
                                     const MCOperandInfo &Info,
                                     std::optional<unsigned> Fixup) const;
  bool report(ArrayRef<Miss> Misses, SMLoc Loc,
              ArrayRef<ColossusOperand> Operands);

  MCAsmParser &Parser;
  const MCInstrInfo &MII;
  const ColossusRules &Rules;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_ASMPARSER_COLOSSUSMATCHER_H
