//===-- ColossusInstPrinter.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusInstPrinter.h"
#include "MCTargetDesc/ColossusAliases.h"
#include "MCTargetDesc/ColossusBaseInfo.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

#include "ColossusGenAsmWriter.inc"

bool ColossusInstPrinter::applyTargetSpecificCLOption(StringRef Option) {
  if (Option != "no-aliases")
    return false;
  PrintAliases = false;
  return true;
}

void ColossusInstPrinter::printInst(const MCInst *MI, uint64_t Address,
                                    StringRef Annot, const MCSubtargetInfo &STI,
                                    raw_ostream &OS) {
  auto Members = Colossus::members(*MI);
  if (Members.size() == 1) {
    printLone(*MI, OS << '\t');
  } else {
    bool IsOneLine = Layout == OneLine;
    printLone(*Members[0], OS << (IsOneLine ? "\t{ " : "\t{\n\t\t"));
    printLone(*Members[1], OS << (IsOneLine ? " ; " : "\n\t\t"));
    OS << (IsOneLine ? " }" : "\n\t}");
  }
  printAnnotation(OS, Annot);
}

void ColossusInstPrinter::printLone(const MCInst &MI, raw_ostream &OS) {
  if (printAlias(MI, OS))
    return;
  // The generated printer indents, which a member of a bundle must not.
  SmallString<64> Text;
  raw_svector_ostream Stream(Text);
  printInstruction(&MI, /*Address=*/0, Stream);
  OS << Text.str().ltrim();
}

/// The operands of \p MI that \p Alias shows, or nothing if it does not fit.
static std::optional<SmallVector<unsigned, 4>>
matchAlias(const Colossus::Alias &Alias, const MCInst &MI,
           const MCInstrDesc &Desc) {
  using Slot = Colossus::Alias::Slot;
  SmallVector<unsigned, 4> Shown;
  for (auto [S, OpNo] : zip(Alias.Slots, Colossus::writtenOperands(Desc))) {
    const MCOperand &Op = MI.getOperand(OpNo);
    bool Fits = true;
    if (S.Kind == Slot::Register)
      Fits = Op.getReg() == S.Value;
    else if (S.Kind == Slot::Constant)
      Fits = Op.isImm() && Op.getImm() == S.Value;
    else if (S.Value < Shown.size())
      Fits = Op.getReg() == MI.getOperand(Shown[S.Value]).getReg();
    else
      Shown.push_back(OpNo);
    if (!Fits)
      return std::nullopt;
  }
  return Shown;
}

bool ColossusInstPrinter::printAlias(const MCInst &MI, raw_ostream &OS) {
  if (!PrintAliases)
    return false;
  for (const Colossus::Alias &Alias : Colossus::aliases()) {
    if (!Alias.IsPrinted || Alias.Opcode != MI.getOpcode())
      continue;
    if (auto Shown = matchAlias(Alias, MI, MII.get(Alias.Opcode))) {
      OS << Alias.Mnemonic << (Shown->empty() ? "" : " ");
      interleaveComma(*Shown, OS,
                      [&](unsigned OpNo) { printOperand(&MI, OpNo, OS); });
      return true;
    }
  }
  return false;
}

void ColossusInstPrinter::printRegName(raw_ostream &OS, MCRegister Reg) const {
  OS << getRegisterName(Reg);
}

void ColossusInstPrinter::printOperand(const MCInst *MI, unsigned OpNo,
                                       raw_ostream &OS) {
  if (const MCOperand &Op = MI->getOperand(OpNo); Op.isReg())
    printRegName(OS, Op.getReg());
  else
    printImmediate(MI, OpNo, OS);
}

void ColossusInstPrinter::printImmediate(const MCInst *MI, unsigned OpNo,
                                         raw_ostream &OS) {
  const MCOperand &Op = MI->getOperand(OpNo);
  if (Op.isExpr())
    return Op.getExpr()->print(OS, &MAI);

  const MCOperandInfo &Info = MII.get(MI->getOpcode()).operands()[OpNo];
  int64_t Value = Op.getImm();
  if (ColossusOp::kind(Info) == ColossusOp::High)
    Value = uint32_t(Value);
  else if (ColossusOp::kind(Info) == ColossusOp::Signed && PrintImmHex)
    Value &= maskTrailingOnes<uint32_t>(ColossusOp::width(Info));
  OS << (ColossusOp::kind(Info) == ColossusOp::Address ? formatHex(Value)
                                                       : formatImm(Value));
}
