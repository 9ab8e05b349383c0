//===-- ColossusMCExpr.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSMCEXPR_H
#define LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSMCEXPR_H

#include "MCTargetDesc/ColossusFixupKinds.h"
#include "llvm/MC/MCExpr.h"

namespace llvm {

/// An expression with a modifier, such as `(f + 4)@relative@16@s2`. It has no
/// value of its own: it chooses the fixup for the expression inside it.
class ColossusMCExpr final : public MCTargetExpr {
public:
  static const ColossusMCExpr *create(Colossus::Fixups Fixup,
                                      const MCExpr *Expr, MCContext &Ctx);

  /// The fixup that a modifier stands for, spelt with its `@` signs.
  static std::optional<Colossus::Fixups> parseModifier(StringRef Name);

  /// Returns \p Expr with its modifier outermost, so that `f@abs21 + 4` is
  /// `(f + 4)@abs21`, or null if it has none.
  static const ColossusMCExpr *hoist(const MCExpr *Expr, MCContext &Ctx);

  Colossus::Fixups getFixup() const { return Fixup; }
  const MCExpr *getSubExpr() const { return Expr; }
  StringRef getModifier() const;

  /// Reports an error if the modifier is too wide for a data item.
  bool checkDataSize(unsigned Size, SMLoc Loc, MCContext &Ctx) const;

  void printImpl(raw_ostream &OS, const MCAsmInfo *MAI) const override;
  bool evaluateAsRelocatableImpl(MCValue &, const MCAssembler *,
                                 const MCFixup *) const override {
    return false;
  }
  void visitUsedExpr(MCStreamer &Streamer) const override;
  MCFragment *findAssociatedFragment() const override {
    return Expr->findAssociatedFragment();
  }
  void fixELFSymbolsInTLSFixups(MCAssembler &) const override {}

private:
  ColossusMCExpr(Colossus::Fixups Fixup, const MCExpr *Expr)
      : Fixup(Fixup), Expr(Expr) {}

  const Colossus::Fixups Fixup;
  const MCExpr *const Expr;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSMCEXPR_H
