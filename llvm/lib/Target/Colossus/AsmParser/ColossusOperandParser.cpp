//===-- ColossusOperandParser.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AsmParser/ColossusOperandParser.h"
#include "MCTargetDesc/ColossusMCExpr.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCStreamer.h"

using namespace llvm;
using namespace llvm::Colossus;

/// The number in a name such as `m3`, if it is below \p Limit.
static std::optional<unsigned> numberAfter(StringRef Prefix, StringRef Name,
                                           unsigned Limit) {
  unsigned Number = 0;
  if (!Name.consume_front(Prefix) || Name.getAsInteger(10, Number) ||
      Number >= Limit || (Name.size() > 1 && Name.front() == '0'))
    return std::nullopt;
  return Number;
}

StringRef ColossusOperandParser::peekDollarName() const {
  if (tok().isNot(AsmToken::Dollar))
    return "";
  AsmToken Next = Parser.getLexer().peekTok();
  return Next.is(AsmToken::Identifier) ? Next.getString() : "";
}

MCRegister ColossusOperandParser::findRegister(StringRef Name) const {
  const MCRegisterInfo &MRI = *Parser.getContext().getRegisterInfo();
  if (auto N = numberAfter("m", Name, 16))
    return getRegister(MRI, MRRegClassID, *N);
  if (auto N = numberAfter("a", Name, 16))
    return getRegister(MRI, ARRegClassID, *N);
  // $ap7 to $ap15 all stand for the pair of zeros.
  if (auto N = numberAfter("ap", Name, 16))
    return getRegister(MRI, ARPairRegClassID, 2 * std::min(*N, 7u));
  if (auto N = numberAfter("aq", Name, 3))
    return getRegister(MRI, ARQuadRegClassID, 4 * *N);
  return Name == "aq15" ? MCRegister(A12_15) : findRegisterByRole(Name);
}

ParseStatus ColossusOperandParser::parseRegister(MCRegister &Reg,
                                                 SMRange &Range) {
  StringRef Name = peekDollarName();
  Reg = findRegister(Name);
  if (!Reg)
    return ParseStatus::NoMatch;
  Range.Start = tok().getLoc();
  Range.End = Parser.Lex().getEndLoc();
  Parser.Lex();
  if (tok().isNot(AsmToken::Colon))
    return ParseStatus::Success;

  std::optional<unsigned> First = numberAfter(Name.take_front(), Name, 16);
  if (!First)
    return Parser.Error(
        Range.Start, "':' must follow a numbered register, such as $a4", Range);
  if (Parser.getLexer().peekTok().isNot(AsmToken::Integer))
    return ParseStatus::Success;
  return parseGroup(Name.front() == 'a', *First, Reg, Range);
}

bool ColossusOperandParser::parseGroup(bool IsAux, unsigned First,
                                       MCRegister &Reg, SMRange &Range) {
  Range.End = Parser.Lex().getEndLoc();
  int64_t Last = tok().getIntVal();
  Parser.Lex();
  auto Refuse = [&](const Twine &Why) {
    return Parser.Error(Range.Start, Why, Range);
  };

  if (Last > 15)
    return Refuse("the last register is number 15");
  int64_t Size = Last - First + 1;
  if (Size != 2 && !(IsAux && Size == 4))
    return Refuse(IsAux ? "instructions take groups of 2 or 4 $a registers"
                        : "instructions take groups of 2 $m registers");
  if (First % Size && !Rules.AllowsInvalidOperands)
    return Refuse("a group of " + Twine(Size) +
                  " registers must start at a multiple of " + Twine(Size));

  unsigned ClassID = !IsAux      ? MRPairRegClassID
                     : Size == 2 ? ARPairRegClassID
                                 : ARQuadRegClassID;
  Reg = getRegister(*Parser.getContext().getRegisterInfo(), ClassID,
                    alignDown(First, Size));
  return !Reg && Refuse("the last pair of $m registers is $m10:11");
}

bool ColossusOperandParser::parseMark(ColossusOperand &Op) {
  auto Take = [&] {
    Op.Text += tok().getString();
    Op.Range.End = tok().getEndLoc();
    Parser.Lex();
  };
  switch (tok().getKind()) {
  case AsmToken::At:
  case AsmToken::GreaterGreater:
    Take();
    return false;
  case AsmToken::Plus:
    Take();
    if (tok().isNot(AsmToken::Equal) && tok().isNot(AsmToken::Plus))
      return Parser.Error(Op.Range.Start, "expected '+=' or '++'", Op.Range);
    Take();
    return false;
  case AsmToken::Colon:
    Take();
    if (!is_contained({"B", "BL", "BU"}, tok().getString()))
      return Parser.TokError(
          "expected the number of the group's last register, B, BL or BU");
    Take();
    return false;
  default:
    return false;
  }
}

ParseStatus ColossusOperandParser::parseHalf(ColossusOperand &Op) {
  // The lexer splits -1.5h in three.
  AsmToken Tokens[3] = {tok()};
  Parser.getLexer().peekTokens(MutableArrayRef(Tokens).drop_front());
  bool IsNegative = Tokens[0].is(AsmToken::Minus);
  const AsmToken &Number = Tokens[IsNegative], &Suffix = Tokens[IsNegative + 1];
  bool IsInfinity = Number.getString() == "infh";
  bool IsDecimal = Number.is(AsmToken::Real) || Number.is(AsmToken::Integer);
  if (!IsInfinity && !(IsDecimal && Suffix.getString() == "h" &&
                       Suffix.getLoc() == Number.getEndLoc()))
    return ParseStatus::NoMatch;

  SMRange Range(tok().getLoc(), (IsInfinity ? Number : Suffix).getEndLoc());
  APFloat Half = APFloat::getInf(APFloat::IEEEhalf());
  if (!IsInfinity) {
    Expected<APFloat::opStatus> Status = Half.convertFromString(
        Number.getString(), APFloat::rmNearestTiesToEven);
    if (!Status)
      return Parser.Error(Range.Start, toString(Status.takeError()), Range);
    if (*Status & APFloat::opOverflow)
      return Parser.Error(Range.Start, "the largest half is 65504.0h", Range);
  }
  if (IsNegative)
    Half.changeSign();
  Op = ColossusOperand::makeConstant(Half.bitcastToAPInt().getZExtValue(),
                                     Range);
  for (unsigned I = IsNegative + (IsInfinity ? 1 : 2); I; --I)
    Parser.Lex();
  return ParseStatus::Success;
}

bool ColossusOperandParser::parseOperand(ColossusOperand &Op) {
  Op = ColossusOperand(ColossusOperand::Register);
  if (ParseStatus Status = parseRegister(Op.Reg, Op.Range); !Status.isNoMatch())
    return Status.isFailure() || parseMark(Op);
  if (ParseStatus Status = parseHalf(Op); !Status.isNoMatch())
    return Status.isFailure();

  Op.Range.Start = tok().getLoc();
  if (Parser.parseExpression(Op.Expr, Op.Range.End))
    return true;
  bool IsKnown = Op.Expr->evaluateAsAbsolute(
      Op.Value, Parser.getStreamer().getAssemblerPtr());
  Op.Kind = IsKnown ? ColossusOperand::Constant : ColossusOperand::Symbolic;
  return false;
}

ParseStatus ColossusOperandParser::parseControlName(const MCExpr *&Res,
                                                    SMLoc &End) {
  StringRef Name = peekDollarName();
  if (Name.empty())
    return ParseStatus::NoMatch;
  if (findRegister(Name))
    return Parser.TokError("a register cannot be part of an expression");
  const ControlName *Control = findControlName(Name);
  if (!Control)
    return ParseStatus::NoMatch;
  if (auto Why = Rules.whyUnavailable(Control->Modes, Control->Archs))
    return Parser.TokError("$" + Name + " " + *Why);

  End = Parser.Lex().getEndLoc();
  Parser.Lex();
  Res = MCConstantExpr::create(Control->Value, Parser.getContext());
  return ParseStatus::Success;
}

bool ColossusOperandParser::parseModifier(const MCExpr *&Res, SMLoc &End) {
  SMLoc Start = tok().getLoc();
  std::string Name;
  while (Parser.parseOptionalToken(AsmToken::At)) {
    if (tok().isNot(AsmToken::Identifier) && tok().isNot(AsmToken::Integer))
      return Parser.TokError("expected a modifier after '@'");
    Name += ("@" + tok().getString()).str();
    End = tok().getEndLoc();
    Parser.Lex();
  }
  std::optional<Fixups> Fixup = ColossusMCExpr::parseModifier(Name);
  if (!Fixup)
    return Parser.Error(Start,
                        "unknown modifier; expected @relative@16@s2, "
                        "@abs18@s2, @abs19@s2 or @abs21",
                        {Start, End});
  Res = ColossusMCExpr::create(*Fixup, Res, Parser.getContext());
  return false;
}

static std::optional<MCUnaryExpr::Opcode> unaryOperator(const AsmToken &Token) {
  return StringSwitch<std::optional<MCUnaryExpr::Opcode>>(Token.getString())
      .Case("!", MCUnaryExpr::LNot)
      .Case("-", MCUnaryExpr::Minus)
      .Case("~", MCUnaryExpr::Not)
      .Case("+", MCUnaryExpr::Plus)
      .Default(std::nullopt);
}

bool ColossusOperandParser::parsePrimaryExpr(const MCExpr *&Res, SMLoc &End) {
  // The generic parser would not come back here for the operand.
  if (auto Operator = unaryOperator(tok())) {
    SMLoc Loc = tok().getLoc();
    Parser.Lex();
    if (parsePrimaryExpr(Res, End))
      return true;
    Res = MCUnaryExpr::create(*Operator, Res, Parser.getContext(), Loc);
    return false;
  }
  if (tok().is(AsmToken::Real))
    return Parser.TokError("a decimal must be a whole operand and end in 'h', "
                           "as in 1.5h; write a float as its bits");
  if (ParseStatus Status = parseControlName(Res, End); !Status.isNoMatch())
    return Status.isFailure();
  if (Parser.parsePrimaryExpr(Res, End, nullptr))
    return true;
  return tok().is(AsmToken::At) && parseModifier(Res, End);
}
