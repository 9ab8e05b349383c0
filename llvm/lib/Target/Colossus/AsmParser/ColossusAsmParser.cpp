//===-- ColossusAsmParser.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Statements, directives and bundles. To the generic parser, each brace is an
// instruction of its own, so conditionals and macros work between the two.

#include "AsmParser/ColossusMatcher.h"
#include "AsmParser/ColossusOperandParser.h"
#include "MCTargetDesc/ColossusMCExpr.h"
#include "MCTargetDesc/ColossusTargetStreamer.h"
#include "TargetInfo/ColossusTargetInfo.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace {

class ColossusAsmParser final : public MCTargetAsmParser {
public:
  ColossusAsmParser(const MCSubtargetInfo &STI, MCAsmParser &Parser,
                    const MCInstrInfo &MII, const MCTargetOptions &Options)
      : MCTargetAsmParser(Options, STI, MII),
        Rules{Colossus::getArch(STI).value_or(Colossus::OnIPU21),
              Colossus::getMode(STI)},
        Operands(Parser, Rules), Matcher(Parser, MII, Rules) {
    MCAsmParserExtension::Initialize(Parser);
    // '@' is a mark after a register, and starts a modifier after a symbol.
    Parser.getLexer().setAllowAtInIdentifier(false);
  }

  ParseStatus tryParseRegister(MCRegister &Reg, SMLoc &Start,
                               SMLoc &End) override;
  bool parseRegister(MCRegister &Reg, SMLoc &Start, SMLoc &End) override {
    ParseStatus Status = tryParseRegister(Reg, Start, End);
    return Status.isNoMatch() ? TokError("expected a register")
                              : Status.isFailure();
  }
  bool parsePrimaryExpr(const MCExpr *&Res, SMLoc &End) override {
    return Operands.parsePrimaryExpr(Res, End);
  }
  ParseStatus parseDirective(AsmToken ID) override;
  bool ParseInstruction(ParseInstructionInfo &Info, StringRef Name, SMLoc Loc,
                        OperandVector &Parsed) override;
  bool MatchAndEmitInstruction(SMLoc Loc, unsigned &Opcode,
                               OperandVector &Parsed, MCStreamer &Out,
                               uint64_t &ErrorInfo, bool IsMSInline) override;
  void onEndOfFile() override {
    if (Bundle)
      Error(Bundle->Loc, "this bundle has no closing '}'");
  }
  void convertToMapAndConstraints(unsigned, const OperandVector &) override {
    llvm_unreachable("only for Microsoft's inline assembly");
  }

private:
  struct OpenBundle {
    SMLoc Loc;
    SmallVector<MCInst, 2> Members;
    std::optional<MCDwarfLoc> Line; ///< That of the first member.
    bool HasError = false;
  };

  ColossusTargetStreamer &getTargetStreamer() {
    return static_cast<ColossusTargetStreamer &>(
        *getStreamer().getTargetStreamer());
  }
  bool atEndOfInstruction() {
    return getTok().is(AsmToken::EndOfStatement) ||
           getTok().is(AsmToken::RCurly) || getTok().is(AsmToken::Eof);
  }

  void apply(ColossusDirective Directive);
  bool parseData(unsigned Size);
  bool parseHalf();
  bool parseSecondLine();
  bool parseGlobal();
  bool parseOperands(StringRef Name, SMLoc Loc, OperandVector &Parsed);
  void matchInstruction(const OperandVector &Parsed);
  void closeBundle(SMLoc Loc);
  bool checkBundle(const MCInst &Main, const MCInst &Aux);

  ColossusRules Rules;
  ColossusOperandParser Operands;
  ColossusMatcher Matcher;
  std::optional<OpenBundle> Bundle;
};

} // namespace

ParseStatus ColossusAsmParser::tryParseRegister(MCRegister &Reg, SMLoc &Start,
                                                SMLoc &End) {
  SMRange Range;
  ParseStatus Status = Operands.parseRegister(Reg, Range);
  Start = Range.Start;
  End = Range.End;
  return Status;
}

//===----------------------------------------------------------------------===//
// Directives
//===----------------------------------------------------------------------===//

ParseStatus ColossusAsmParser::parseDirective(AsmToken ID) {
  std::string Name = ID.getString().lower();
  if (Name == ".half")
    return parseMany([&] { return parseHalf(); });
  if (Name == ".globl" || Name == ".global")
    return parseMany([&] { return parseGlobal(); });
  if (Name == ".loc_second")
    return parseSecondLine();
  if (Name == ".type") {
    // The ELF parser takes `@function` only if names may hold an `@`, so it is
    // left to parse the line without one.
    SmallVector<AsmToken, 4> Head;
    for (;
         !getTok().is(AsmToken::EndOfStatement) && !getTok().is(AsmToken::Eof);
         getLexer().Lex())
      if (!getTok().is(AsmToken::At))
        Head.push_back(getTok());
    for (const AsmToken &Token : reverse(Head))
      getLexer().UnLex(Token);
    return ParseStatus::NoMatch;
  }
  if (unsigned Size = StringSwitch<unsigned>(Name)
                          .Case(".byte", 1)
                          .Cases(".short", ".2byte", 2)
                          .Default(0))
    return parseMany([&] { return parseData(Size); });

  std::optional<ColossusDirective> Directive = parseColossusDirective(Name);
  if (!Directive)
    return ParseStatus::NoMatch;
  if (parseEOL())
    return ParseStatus::Failure;
  apply(*Directive);
  getTargetStreamer().emitDirective(*Directive);
  return ParseStatus::Success;
}

void ColossusAsmParser::apply(ColossusDirective Directive) {
  using D = ColossusDirective;
  switch (Directive) {
  case D::Worker:
    Rules.Mode = Colossus::InWorker;
    break;
  case D::Supervisor:
    Rules.Mode = Colossus::InSupervisor;
    break;
  case D::AllowInvalidOperands:
  case D::ErrorOnInvalidOperands:
    Rules.AllowsInvalidOperands = Directive == D::AllowInvalidOperands;
    break;
  case D::AllowInvalidExecutionMode:
  case D::ErrorOnInvalidExecutionMode:
    Rules.AllowsOtherMode = Directive == D::AllowInvalidExecutionMode;
    break;
  case D::WarnOnInvalidBundles:
  case D::ErrorOnInvalidBundles:
    Rules.AllowsInvalidBundles = Directive == D::WarnOnInvalidBundles;
    break;
  case D::AllowOptimizations:
  case D::AllowInvalidRepeat:
    break; // The streamer acts on these.
  }
}

bool ColossusAsmParser::parseSecondLine() {
  SMLoc Loc = getTok().getLoc();
  int64_t File, Line, Column;
  if (getParser().parseIntToken(File, "expected a file number") ||
      getParser().parseIntToken(Line, "expected a line number") ||
      getParser().parseIntToken(Column, "expected a column") || parseEOL())
    return true;
  if (!isUInt<32>(File) || !getContext().isValidDwarfFileNumber(File))
    return Error(Loc, "no '.file' directive has this number");
  if (!isUInt<32>(Line) || !isUInt<16>(Column))
    return Error(Loc, "the line or the column is too large");
  getTargetStreamer().emitSecondLine(
      {unsigned(File), unsigned(Line), unsigned(Column)});
  return false;
}

/// Parses a data item that may be too small for a modifier.
bool ColossusAsmParser::parseData(unsigned Size) {
  SMLoc Loc = getTok().getLoc();
  const MCExpr *Value = nullptr;
  if (getParser().checkForValidSection() || getParser().parseExpression(Value))
    return true;
  if (const auto *Constant = dyn_cast<MCConstantExpr>(Value)) {
    int64_t N = Constant->getValue();
    if (!isUIntN(8 * Size, N) && !isIntN(8 * Size, N))
      return Error(Loc, "out of range literal value");
  }
  const ColossusMCExpr *Modified = ColossusMCExpr::hoist(Value, getContext());
  if (!Modified || Modified->checkDataSize(Size, Loc, getContext()))
    getStreamer().emitValue(Value, Size, Loc);
  return false;
}

bool ColossusAsmParser::parseHalf() {
  ColossusOperand Op(ColossusOperand::Constant);
  if (getParser().checkForValidSection() || Operands.parseOperand(Op))
    return true;
  if (Op.Kind == ColossusOperand::Symbolic)
    getStreamer().emitValue(Op.Expr, 2, Op.getStartLoc());
  else if (Op.isImm() && (isUInt<16>(Op.Value) || isInt<16>(Op.Value)))
    getStreamer().emitInt16(Op.Value);
  else
    return Error(Op.getStartLoc(),
                 "expected a 16-bit integer or a half literal such as 1.5h",
                 Op.Range);
  return false;
}

/// Existing code writes `.globl f, @function`, which must not declare a symbol
/// called @function.
bool ColossusAsmParser::parseGlobal() {
  SMLoc Loc = getTok().getLoc();
  bool IsType = getTok().is(AsmToken::At);
  StringRef Name;
  if (getParser().parseIdentifier(Name))
    return Error(Loc, "expected a symbol");
  if (IsType || getParser().discardLTOSymbol(Name))
    return false;
  MCSymbol *Symbol = getContext().getOrCreateSymbol(Name);
  if (Symbol->isTemporary())
    return Error(Loc, "a local label cannot be global");
  getStreamer().emitSymbolAttribute(Symbol, MCSA_Global);
  return false;
}

//===----------------------------------------------------------------------===//
// Instructions and bundles
//===----------------------------------------------------------------------===//

bool ColossusAsmParser::ParseInstruction(ParseInstructionInfo &Info,
                                         StringRef Name, SMLoc Loc,
                                         OperandVector &Parsed) {
  auto Mnemonic = std::make_unique<ColossusOperand>(ColossusOperand::Mnemonic,
                                                    SMRange(Loc, Loc));
  Mnemonic->Text = Name;
  Parsed.push_back(std::move(Mnemonic));
  if (Name == "{" || Name == "}" || !parseOperands(Name, Loc, Parsed))
    return false;

  // The generic parser now skips the statement, and any '}' with it.
  while (!atEndOfInstruction())
    getLexer().Lex();
  if (getTok().is(AsmToken::RCurly))
    Bundle.reset();
  else if (Bundle)
    Bundle->HasError = true;
  return true;
}

bool ColossusAsmParser::parseOperands(StringRef Name, SMLoc Loc,
                                      OperandVector &Parsed) {
  if (!ColossusMatcher::isMnemonic(Name)) {
    StringRef Guess = ColossusMatcher::suggest(Name);
    return Error(Loc,
                 "unknown instruction '" + Name + "'" +
                     (Guess.empty() ? "" : "; did you mean '" + Guess + "'?"));
  }

  while (!atEndOfInstruction()) {
    if (Parsed.size() > 1 &&
        parseToken(AsmToken::Comma, "expected ',' or the end of the statement"))
      return true;
    if (atEndOfInstruction())
      return TokError("expected an operand after ','");
    auto Op = std::make_unique<ColossusOperand>(ColossusOperand::Constant);
    if (Operands.parseOperand(*Op))
      return true;
    Parsed.push_back(std::move(Op));
  }
  parseOptionalToken(AsmToken::EndOfStatement);
  return false;
}

// Errors are reported but not returned, since the generic parser would then
// skip the rest of the line, where the bundle may end.
bool ColossusAsmParser::MatchAndEmitInstruction(SMLoc Loc, unsigned &Opcode,
                                                OperandVector &Parsed,
                                                MCStreamer &Out,
                                                uint64_t &ErrorInfo,
                                                bool IsMSInline) {
  StringRef Name = static_cast<ColossusOperand &>(*Parsed.front()).Text;
  if (Name == "}") {
    closeBundle(Loc);
  } else if (Name == "{") {
    if (Bundle)
      Error(Loc, "'{' inside a bundle; the one before has no closing '}'");
    Bundle.emplace(OpenBundle{Loc, {}, std::nullopt});
  } else if (Bundle && Name == "ldconst") {
    Bundle->HasError = Error(
        Loc, "'ldconst' may take two instructions, so cannot be in a bundle");
  } else {
    matchInstruction(Parsed);
  }
  return false;
}

void ColossusAsmParser::matchInstruction(const OperandVector &Parsed) {
  SmallVector<ColossusOperand, 6> Written;
  for (const auto &Op : drop_begin(Parsed))
    Written.push_back(static_cast<const ColossusOperand &>(*Op));
  SmallVector<MCInst, 2> Insts;
  bool Failed = Matcher.match(static_cast<ColossusOperand &>(*Parsed.front()),
                              std::move(Written), Insts);
  if (!Bundle) {
    for (const MCInst &Inst : Insts)
      getStreamer().emitInstruction(Inst, getSTI());
    return;
  }
  if (Bundle->Members.empty() && getContext().getDwarfLocSeen())
    Bundle->Line = getContext().getCurrentDwarfLoc();
  Bundle->HasError |= Failed;
  Bundle->Members.append(Insts);
}

void ColossusAsmParser::closeBundle(SMLoc Loc) {
  if (!Bundle) {
    Error(Loc, "'}' outside a bundle");
    return;
  }
  OpenBundle Closed = *std::exchange(Bundle, std::nullopt);
  auto &Members = Closed.Members;
  if (Closed.HasError)
    return;
  if (Members.size() != 2) {
    Error(Members.size() > 2 ? Members[2].getLoc() : Closed.Loc,
          "a bundle holds 2 instructions, not " + Twine(Members.size()));
    return;
  }

  auto IsAux = [&](const MCInst &Inst) {
    return ColossusII::isAux(MII.get(Inst.getOpcode()));
  };
  if (getTargetStreamer().allowsOptimizations() && IsAux(Members[0]) &&
      !IsAux(Members[1]))
    std::swap(Members[0], Members[1]);
  if (checkBundle(Members[0], Members[1]))
    return;

  // Otherwise the line table would point at the closing brace.
  if (const std::optional<MCDwarfLoc> &Line = Closed.Line)
    getContext().setCurrentDwarfLoc(Line->getFileNum(), Line->getLine(),
                                    Line->getColumn(), Line->getFlags(),
                                    Line->getIsa(), Line->getDiscriminator());
  getStreamer().emitInstruction(
      Colossus::makeBundle(Members[0], Members[1], getContext()), getSTI());
}

bool ColossusAsmParser::checkBundle(const MCInst &Main, const MCInst &Aux) {
  auto Complain = [&](const MCInst &Inst, const Twine &Message) {
    return Rules.AllowsInvalidBundles ? Warning(Inst.getLoc(), Message)
                                      : Error(Inst.getLoc(), Message);
  };
  const MCInstrDesc &MainDesc = MII.get(Main.getOpcode());
  const MCInstrDesc &AuxDesc = MII.get(Aux.getOpcode());

  if (ColossusII::isAux(MainDesc))
    return Complain(Main, "a bundle must start with a main instruction, but "
                          "this one is aux");
  if (!ColossusII::isAux(AuxDesc))
    return Complain(Aux, "a bundle must end with an aux instruction, but this "
                         "one is main");
  for (const MCInst *Inst : {&Main, &Aux})
    if (!ColossusII::canCoissue(MII.get(Inst->getOpcode())))
      return Complain(*Inst, "this instruction cannot be in a bundle");

  for (unsigned I = 0; I != MainDesc.getNumDefs(); ++I) {
    MCRegister First = Main.getOperand(I).getReg();
    for (unsigned J = 0; J != AuxDesc.getNumDefs(); ++J) {
      MCRegister Second = Aux.getOperand(J).getReg();
      const MCRegisterInfo &MRI = *getContext().getRegisterInfo();
      if (MRI.regsOverlap(First, Second))
        return Complain(
            Aux, Twine("both instructions of the bundle write ") +
                     ColossusInstPrinter::getRegisterName(
                         MRI.isSubRegister(First, Second) ? Second : First));
    }
  }
  return false;
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeColossusAsmParser() {
  RegisterMCAsmParser<ColossusAsmParser> X(getTheColossusTarget());
}
