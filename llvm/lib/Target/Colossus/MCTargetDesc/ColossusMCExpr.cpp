//===-- ColossusMCExpr.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusMCExpr.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCStreamer.h"

using namespace llvm;

// The first spelling of each is the one that is printed.
static constexpr std::pair<StringLiteral, Colossus::Fixups> Modifiers[] = {
    {"@relative@16@s2", Colossus::fixup_colossus_relative_16_s2},
    {"@abs18@s2", Colossus::fixup_colossus_18_s2},
    {"@18@s2", Colossus::fixup_colossus_18_s2},
    {"@abs19@s2", Colossus::fixup_colossus_19_s2},
    {"@19@s2", Colossus::fixup_colossus_19_s2},
    {"@abs21", Colossus::fixup_colossus_21},
    {"@abs@21", Colossus::fixup_colossus_21},
    {"@21", Colossus::fixup_colossus_21},
};

const ColossusMCExpr *ColossusMCExpr::create(Colossus::Fixups Fixup,
                                             const MCExpr *Expr,
                                             MCContext &Ctx) {
  return new (Ctx) ColossusMCExpr(Fixup, Expr);
}

std::optional<Colossus::Fixups> ColossusMCExpr::parseModifier(StringRef Name) {
  for (const auto &[Spelling, Kind] : Modifiers)
    if (Name.equals_insensitive(Spelling))
      return Kind;
  return std::nullopt;
}

StringRef ColossusMCExpr::getModifier() const {
  for (const auto &[Spelling, Kind] : Modifiers)
    if (Kind == Fixup)
      return Spelling;
  llvm_unreachable("no modifier stands for this fixup");
}

const ColossusMCExpr *ColossusMCExpr::hoist(const MCExpr *Expr,
                                            MCContext &Ctx) {
  if (const auto *Modified = dyn_cast<ColossusMCExpr>(Expr))
    return Modified;
  const auto *Binary = dyn_cast<MCBinaryExpr>(Expr);
  if (!Binary || !is_contained({MCBinaryExpr::Add, MCBinaryExpr::Sub},
                               Binary->getOpcode()))
    return nullptr;
  const ColossusMCExpr *Left = hoist(Binary->getLHS(), Ctx);
  if (!Left)
    return nullptr;
  return create(Left->Fixup,
                MCBinaryExpr::create(Binary->getOpcode(), Left->Expr,
                                     Binary->getRHS(), Ctx),
                Ctx);
}

bool ColossusMCExpr::checkDataSize(unsigned Size, SMLoc Loc,
                                   MCContext &Ctx) const {
  unsigned Needed = Colossus::getFixupInfo(Fixup).getNumBytes();
  if (Size < Needed)
    Ctx.reportError(Loc, getModifier() + " needs an item of at least " +
                             Twine(Needed) + " bytes");
  return Size >= Needed;
}

void ColossusMCExpr::printImpl(raw_ostream &OS, const MCAsmInfo *MAI) const {
  bool IsSymbol = isa<MCSymbolRefExpr>(Expr);
  OS << (IsSymbol ? "" : "(");
  Expr->print(OS, MAI);
  OS << (IsSymbol ? "" : ")") << getModifier();
}

void ColossusMCExpr::visitUsedExpr(MCStreamer &Streamer) const {
  Streamer.visitUsedExpr(*Expr);
}
