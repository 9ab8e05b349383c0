//===-- ColossusMatcher.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AsmParser/ColossusMatcher.h"
#include "MCTargetDesc/ColossusAliases.h"
#include "MCTargetDesc/ColossusMCExpr.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::Colossus;

/// One thing that a mnemonic can mean.
struct ColossusMatcher::Candidate {
  const FormSyntax *Form;
  const Alias *Via; ///< Null for the form's own mnemonic.

  unsigned getNumWritten() const {
    return Via ? Via->getNumWritten() : StringRef(Form->Syntax).count('{');
  }

  static const StringMap<SmallVector<Candidate, 2>> &byMnemonic() {
    static const auto Table = [] {
      StringMap<SmallVector<Candidate, 2>> Table;
      for (const FormSyntax &Form : forms())
        Table[Form.Mnemonic].push_back({&Form, nullptr});
      for (const Alias &Via : aliases())
        for (const FormSyntax &Form : forms())
          if (Form.Opcode == Via.Opcode)
            Table[Via.Mnemonic].push_back({&Form, &Via});
      return Table;
    }();
    return Table;
  }
};

/// Why a candidate does not fit.
struct ColossusMatcher::Miss {
  /// Later ones are nearer to a match.
  enum ReasonTy { WrongKind, WrongValue, WrongMark, Unavailable } Reason;
  std::string Text; ///< What was expected; for Unavailable, the message.
  unsigned Position = 0;

  auto nearness() const { return std::pair(Position, Reason); }
};

bool ColossusMatcher::isMnemonic(StringRef Name) {
  return Name == "ldconst" || Candidate::byMnemonic().contains(Name);
}

StringRef ColossusMatcher::suggest(StringRef Name) {
  // Starting from this leaves out whatever is three or more edits away.
  std::pair<unsigned, StringRef> Best(std::min<size_t>(3, Name.size()), "");
  for (StringRef Known : Candidate::byMnemonic().keys())
    Best = std::min(Best, {Name.edit_distance(Known), Known});
  return Best.second;
}

static StringRef describeClass(unsigned ClassID) {
  switch (ClassID) {
  case MRRegClassID:
    return "an $m register";
  case MRPairRegClassID:
    return "an $m pair such as $m0:1";
  case ARRegClassID:
    return "an $a register";
  case ARPairRegClassID:
    return "an $a pair such as $a0:1";
  default:
    return "an $a quad such as $a0:3";
  }
}

std::optional<ColossusMatcher::Miss>
ColossusMatcher::checkRegister(const ColossusOperand &Op,
                               const MCOperandInfo &Info,
                               StringRef Mark) const {
  const MCRegisterInfo &MRI = *Parser.getContext().getRegisterInfo();
  bool IsBroadcast = Mark.starts_with(":");
  if (!Op.isReg() || !MRI.getRegClass(Info.RegClass).contains(Op.Reg))
    return Miss{Miss::WrongKind, IsBroadcast
                                     ? "a broadcast such as $a0" + Mark.str()
                                     : describeClass(Info.RegClass).str()};

  auto Canonical = [](StringRef Text) { return Text == ":BL" ? ":B" : Text; };
  if (Canonical(Op.Text) == Canonical(Mark))
    return std::nullopt;
  return Miss{Miss::WrongMark,
              Mark.empty() ? "no mark" : "'" + Mark.str() + "'"};
}

/// Whether a modifier's field lies within that of an operand's usual fixup.
static bool modifierFits(unsigned Modifier, unsigned Usual) {
  const FixupInfo &Info = getFixupInfo(Usual);
  return Modifier == Usual ||
         (Info.Shift == 0 &&
          getFixupInfo(Modifier).Field.TargetSize <= Info.Field.TargetSize);
}

std::optional<ColossusMatcher::Miss>
ColossusMatcher::checkImmediate(const ColossusOperand &Op,
                                const MCOperandInfo &Info,
                                std::optional<unsigned> Fixup) const {
  ColossusOp::Kind Kind = ColossusOp::kind(Info);
  unsigned Width = ColossusOp::width(Info);
  int64_t Min = Kind == ColossusOp::Signed ? minIntN(Width) : 0;
  int64_t Max = Min + maxUIntN(Width);

  if (Op.Kind == ColossusOperand::Symbolic && Fixup) {
    const auto *Modified = ColossusMCExpr::hoist(Op.Expr, Parser.getContext());
    if (!Modified || modifierFits(Modified->getFixup(), *Fixup))
      return std::nullopt;
    return Miss{Miss::WrongValue, "a symbol without " +
                                      Modified->getModifier().str() +
                                      ", which does not fit this field"};
  }

  if (Op.Kind == ColossusOperand::Constant) {
    bool Fits = Op.Value >= Min && Op.Value <= Max;
    if (Kind == ColossusOp::Address)
      Fits |= Rules.AllowsInvalidOperands;
    // Zero is left to the twin form with a low constant.
    if (Kind == ColossusOp::High)
      Fits = Op.Value != 0 && (isInt<32>(Op.Value) || isUInt<32>(Op.Value)) &&
             Op.Value % (1 << (32 - Width)) == 0;
    if (Fits)
      return std::nullopt;
  }

  Miss::ReasonTy Reason =
      Op.Kind == ColossusOperand::Constant ? Miss::WrongValue : Miss::WrongKind;
  if (Kind == ColossusOp::High)
    return Miss{Reason, "a 32-bit constant whose low 20 bits are zero"};
  StringRef What = Kind == ColossusOp::Address ? "a label or a word address"
                   : Fixup                     ? "a symbol or a constant"
                                               : "a constant";
  return Miss{Reason, formatv("{0} in [{1}, {2}]", What, Min, Max)};
}

static MCOperand lower(const ColossusOperand &Op, const MCOperandInfo &Info) {
  if (Op.isReg())
    return MCOperand::createReg(Op.Reg);
  if (Op.Kind == ColossusOperand::Symbolic)
    return MCOperand::createExpr(Op.Expr);
  // A number counts words here, as it does in Graphcore's assembler.
  if (ColossusOp::kind(Info) == ColossusOp::Address)
    return MCOperand::createImm((Op.Value & maxUIntN(ColossusOp::width(Info))) *
                                4);
  return MCOperand::createImm(Op.Value);
}

std::optional<ColossusMatcher::Miss>
ColossusMatcher::tryCandidate(const Candidate &C, StringRef Name,
                              ArrayRef<ColossusOperand> Operands,
                              MCInst &Inst) const {
  const MCInstrDesc &Desc = MII.get(C.Form->Opcode);
  SmallVector<StringRef, 6> Syntax;
  StringRef(C.Form->Syntax).split(Syntax, ", ");
  SmallVector<MCOperand, 8> Lowered(Desc.getNumOperands());

  for (auto [I, OpNo] : enumerate(writtenOperands(Desc))) {
    using Slot = Alias::Slot;
    Slot From = C.Via ? C.Via->Slots[I] : Slot{Slot::Written, unsigned(I)};
    if (From.Kind != Slot::Written) {
      Lowered[OpNo] = From.Kind == Slot::Register
                          ? MCOperand::createReg(From.Value)
                          : MCOperand::createImm(From.Value);
      continue;
    }

    const ColossusOperand &Op = Operands[From.Value];
    const MCOperandInfo &Info = Desc.operands()[OpNo];
    std::optional<unsigned> Fixup;
    if (I + 1 == Syntax.size())
      Fixup = getSymbolFixup(Desc.Opcode);
    std::optional<Miss> Missed =
        Info.RegClass >= 0
            ? checkRegister(Op, Info, Syntax[I].split('}').second)
            : checkImmediate(Op, Info, Fixup);
    if (Missed) {
      Missed->Position = From.Value;
      return Missed;
    }
    Lowered[OpNo] = lower(Op, Info);
    if (int Def = Desc.getOperandConstraint(OpNo, MCOI::TIED_TO); Def >= 0)
      Lowered[Def] = Lowered[OpNo];
  }

  if (auto Why = Rules.whyUnavailable(ColossusII::modes(Desc),
                                      ColossusII::archs(Desc))) {
    bool HasOthers = Candidate::byMnemonic().find(Name)->second.size() > 1;
    return Miss{
        Miss::Unavailable,
        formatv("{0}'{1}' {2}", HasOthers ? "this form of " : "", Name, *Why),
        unsigned(Operands.size())};
  }

  Inst.setOpcode(Desc.Opcode);
  for (const MCOperand &Op : Lowered)
    Inst.addOperand(Op);
  return std::nullopt;
}

/// Joins the distinct items as "a, b or c".
static std::string alternatives(ArrayRef<std::string> Items) {
  SmallVector<StringRef> Distinct;
  for (StringRef Item : Items)
    if (!is_contained(Distinct, Item))
      Distinct.push_back(Item);
  std::string Last = Distinct.pop_back_val().str();
  return Distinct.empty() ? Last : join(Distinct, ", ") + " or " + Last;
}

bool ColossusMatcher::report(ArrayRef<Miss> Misses, SMLoc Loc,
                             ArrayRef<ColossusOperand> Operands) {
  const Miss &Best = *max_element(Misses, [](const Miss &A, const Miss &B) {
    return A.nearness() < B.nearness();
  });
  if (Best.Reason == Miss::Unavailable)
    return Parser.Error(Loc, Best.Text);

  SmallVector<std::string> Expected;
  for (const Miss &Other : Misses)
    if (Other.nearness() == Best.nearness())
      Expected.push_back(Other.Text);
  const ColossusOperand &Op = Operands[Best.Position];
  StringRef Detail =
      Best.Reason == Miss::WrongMark ? " after this register"
      : Best.Reason == Miss::WrongKind && Op.Kind == ColossusOperand::Symbolic
          ? ", not a symbol"
          : "";
  return Parser.Error(Op.getStartLoc(),
                      "expected " + alternatives(Expected) + Detail, Op.Range);
}

static bool hasShortMemoryForm(StringRef Name) {
  return is_contained({"ld32", "ld64", "ld128", "ldb8", "ldb16", "lds8",
                       "lds16", "ldz8", "ldz16", "st32", "st64"},
                      Name);
}

bool ColossusMatcher::matchForm(StringRef Name, SMLoc Loc,
                                ArrayRef<ColossusOperand> Operands,
                                SmallVectorImpl<MCInst> &Out) {
  SmallVector<Miss> Misses;
  SmallVector<std::string> Counts;
  if (hasShortMemoryForm(Name))
    Counts.push_back("3");

  for (const Candidate &C : Candidate::byMnemonic().find(Name)->second) {
    if (C.getNumWritten() != Operands.size()) {
      Counts.push_back(utostr(C.getNumWritten()));
      continue;
    }
    MCInst Inst;
    if (std::optional<Miss> Missed = tryCandidate(C, Name, Operands, Inst)) {
      Misses.push_back(std::move(*Missed));
      continue;
    }
    Inst.setLoc(Loc);
    Out.push_back(Inst);
    return false;
  }

  if (!Misses.empty())
    return report(Misses, Loc, Operands);
  std::string Count = alternatives(Counts);
  return Parser.Error(Loc,
                      formatv("'{0}' takes {1} operand{2}, not {3}", Name,
                              Count, Count == "1" ? "" : "s", Operands.size()));
}

bool ColossusMatcher::expandLoadConstant(SMLoc Loc,
                                         ArrayRef<ColossusOperand> Operands,
                                         SmallVectorImpl<MCInst> &Out) {
  if (Operands.size() != 2)
    return Parser.Error(Loc, "'ldconst' takes 2 operands, not " +
                                 Twine(Operands.size()));
  const ColossusOperand &Reg = Operands[0], &K = Operands[1];
  if (K.Kind != ColossusOperand::Constant)
    return Parser.Error(K.getStartLoc(),
                        "expected a constant that is known here; use 'setzi' "
                        "for an address",
                        K.Range);
  if (!isInt<32>(K.Value) && !isUInt<32>(K.Value))
    return Parser.Error(K.getStartLoc(), "expected a 32-bit constant", K.Range);

  auto Low = ColossusOperand::makeConstant(K.Value & 0x000fffff);
  auto High = ColossusOperand::makeConstant(K.Value & 0xfff00000);
  return matchForm("setzi", Loc, {Reg, Low}, Out) ||
         (High.Value && matchForm("or", Loc, {Reg, Reg, High}, Out));
}

bool ColossusMatcher::match(const ColossusOperand &Mnemonic,
                            SmallVector<ColossusOperand, 6> Ops,
                            SmallVectorImpl<MCInst> &Out) {
  StringRef Name = Mnemonic.Text;
  SMLoc Loc = Mnemonic.getStartLoc();
  if (Name == "ldconst")
    return expandLoadConstant(Loc, Ops, Out);

  if (Name == "sub" && Ops.size() == 3 && Ops[1].isReg() &&
      Ops[2].Kind == ColossusOperand::Constant) {
    if (Ops[2].Value < -32767 || Ops[2].Value > 32767)
      return Parser.Error(Ops[2].getStartLoc(),
                          "expected a constant in [-32767, 32767]",
                          Ops[2].Range);
    Ops[2].Value = -Ops[2].Value;
    Name = "adds";
  }

  if (Ops.size() == 3 && hasShortMemoryForm(Name))
    Ops.insert(Ops.begin() + 2, ColossusOperand::makeRegister(M15));

  // Two spellings that existing code relies on.
  if (Name == "ld32" && Ops.size() == 4 && Ops[2].Reg == A15)
    Ops[2].Reg = M15;
  if (Name == "stm32step" && Ops.size() == 3 && Ops[1].Text == "+=")
    Ops[1].Text.clear();

  return matchForm(Name, Loc, Ops, Out);
}
