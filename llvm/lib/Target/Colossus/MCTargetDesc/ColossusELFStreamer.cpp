//===-- ColossusELFStreamer.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusELFStreamer.h"
#include "MCTargetDesc/ColossusAsmBackend.h"
#include "MCTargetDesc/ColossusBaseInfo.h"
#include "MCTargetDesc/ColossusMCExpr.h"
#include "MCTargetDesc/ColossusTargetStreamer.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCELFStreamer.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

static cl::opt<bool> AnyArch(
    "colossus-any-arch", cl::Hidden,
    cl::desc("Name no architecture in the object, so that it links with any"));

namespace {

class ColossusELFStreamer final : public MCELFStreamer {
public:
  using MCELFStreamer::MCELFStreamer;

  ColossusAsmBackend &getBackend() {
    return static_cast<ColossusAsmBackend &>(getAssembler().getBackend());
  }

  void emitInstruction(const MCInst &Inst, const MCSubtargetInfo &STI) override;
  void emitValueImpl(const MCExpr *Value, unsigned Size, SMLoc Loc) override;

  void setSecondLine(ColossusSecondLine Row) { SecondLine = Row; }

private:
  const MCInst &alignRepeat(const MCInst &Inst);
  void addRow(ColossusSecondLine Row);

  std::optional<ColossusSecondLine> SecondLine;
  /// Whether the last row is a second word's, and not that of the last `.loc`.
  bool IsAfterSecondLine = false;
};

class ColossusELFTargetStreamer final : public ColossusTargetStreamer {
public:
  ColossusELFTargetStreamer(MCStreamer &S, const MCSubtargetInfo &STI);

  void emitDirective(ColossusDirective Directive) override {
    ColossusTargetStreamer::emitDirective(Directive);
    if (Directive == ColossusDirective::AllowInvalidRepeat)
      getELFStreamer().getBackend().getLayoutChecker().allowInvalidRepeat();
  }

  void emitSecondLine(ColossusSecondLine Row) override {
    getELFStreamer().setSecondLine(Row);
  }

private:
  ColossusELFStreamer &getELFStreamer() {
    return static_cast<ColossusELFStreamer &>(Streamer);
  }
};

} // namespace

/// The size of \p Section so far, unless that has to wait for the layout.
static std::optional<uint64_t> currentSize(const MCSection &Section) {
  uint64_t Size = 0;
  for (const MCFragment &Fragment : Section) {
    if (const auto *Data = dyn_cast<MCDataFragment>(&Fragment)) {
      Size += Data->getContents().size();
    } else if (const auto *Aligned = dyn_cast<MCAlignFragment>(&Fragment)) {
      uint64_t Padding = offsetToAlignment(Size, Aligned->getAlignment());
      Size += Padding <= Aligned->getMaxBytesToEmit() ? Padding : 0;
    } else {
      const auto *Fill = dyn_cast<MCFillFragment>(&Fragment);
      int64_t Count = 0;
      if (!Fill || !Fill->getNumValues().evaluateAsAbsolute(Count))
        return std::nullopt;
      Size += Count * Fill->getValueSize();
    }
  }
  return Size;
}

static bool isFnop(const MCInst &Inst) {
  return Inst.getOpcode() == Colossus::SETZI_az &&
         Inst.getOperand(0).getReg() == Colossus::A13 &&
         Inst.getOperand(1).isImm() && Inst.getOperand(1).getImm() == 0;
}

/// Drops the fnop from `{ rpt ...; fnop }` if that aligns the body.
const MCInst &ColossusELFStreamer::alignRepeat(const MCInst &Inst) {
  MCSection &Section = *getCurrentSectionOnly();
  Section.ensureMinAlignment(Align(8));
  auto Members = Colossus::members(Inst);
  if (isFnop(*Members.back()) && currentSize(Section).value_or(0) % 8 == 4)
    return *Members.front();
  return Inst;
}

/// Adds a row to the line table for the word that was emitted last.
void ColossusELFStreamer::addRow(ColossusSecondLine Row) {
  MCContext &Ctx = getContext();
  MCDataFragment &Fragment = *getOrCreateDataFragment();
  MCSymbol *Word = Ctx.createTempSymbol();
  emitLabelAtPos(Word, SMLoc(), Fragment, Fragment.getContents().size() - 4);

  MCDwarfLoc Loc = Ctx.getCurrentDwarfLoc();
  Loc.setFileNum(Row.File);
  Loc.setLine(Row.Line);
  Loc.setColumn(Row.Column);
  Loc.setFlags(DWARF2_FLAG_IS_STMT);
  Loc.setDiscriminator(0);
  Ctx.getMCDwarfLineTable(Ctx.getDwarfCompileUnitID())
      .getMCLineSections()
      .addLineEntry(MCDwarfLineEntry(Word, Loc), getCurrentSectionOnly());
}

void ColossusELFStreamer::emitInstruction(const MCInst &Written,
                                          const MCSubtargetInfo &STI) {
  unsigned Opcode = Colossus::members(Written).front()->getOpcode();
  bool MayAlign = Colossus::isRepeat(Opcode) &&
                  static_cast<ColossusTargetStreamer *>(getTargetStreamer())
                      ->allowsOptimizations();
  const MCInst &Inst = MayAlign ? alignRepeat(Written) : Written;
  getCurrentSectionOnly()->ensureMinAlignment(
      Align(Colossus::isSendPicP(Opcode) ? 8 : 4));

  // MCStreamer does not look for symbols inside a bundle.
  for (const MCInst *Member : Colossus::members(Inst))
    for (const MCOperand &Op : *Member)
      if (Op.isExpr())
        visitUsedExpr(*Op.getExpr());

  const MCDataFragment &Fragment = *getOrCreateDataFragment(&STI);
  getBackend().getLayoutChecker().add(Inst, Fragment,
                                      Fragment.getContents().size());

  MCContext &Ctx = getContext();
  if (IsAfterSecondLine && !Ctx.getDwarfLocSeen()) {
    MCDwarfLoc Loc = Ctx.getCurrentDwarfLoc();
    Ctx.setCurrentDwarfLoc(Loc.getFileNum(), Loc.getLine(), Loc.getColumn(),
                           /*Flags=*/0, Loc.getIsa(), Loc.getDiscriminator());
  }
  MCELFStreamer::emitInstruction(Inst, STI);
  IsAfterSecondLine = SecondLine && Colossus::members(Inst).size() == 2;
  if (IsAfterSecondLine)
    addRow(*SecondLine);
  SecondLine.reset();
}

void ColossusELFStreamer::emitValueImpl(const MCExpr *Value, unsigned Size,
                                        SMLoc Loc) {
  const ColossusMCExpr *Modified = ColossusMCExpr::hoist(Value, getContext());
  if (!Modified)
    return MCELFStreamer::emitValueImpl(Value, Size, Loc);
  if (!Modified->checkDataSize(Size, Loc, getContext()))
    return;

  visitUsedExpr(*Modified);
  MCDataFragment &Fragment = *getOrCreateDataFragment();
  Fragment.getFixups().push_back(
      MCFixup::create(Fragment.getContents().size(), Modified->getSubExpr(),
                      MCFixupKind(Modified->getFixup()), Loc));
  Fragment.getContents().append(Size, 0);
}

static unsigned getELFFlags(const MCSubtargetInfo &STI) {
  if (AnyArch)
    return 0;
  switch (Colossus::getArch(STI).value_or(Colossus::OnIPU21)) {
  case Colossus::OnIPU1:
    return ELF::EF_GRAPHCORE_ARCH_IPU1;
  case Colossus::OnIPU2:
    return ELF::EF_GRAPHCORE_ARCH_IPU2;
  case Colossus::OnIPU21:
    return ELF::EF_GRAPHCORE_ARCH_IPU21;
  }
  llvm_unreachable("unknown architecture");
}

ColossusELFTargetStreamer::ColossusELFTargetStreamer(MCStreamer &S,
                                                     const MCSubtargetInfo &STI)
    : ColossusTargetStreamer(S) {
  ColossusELFStreamer &ELF = getELFStreamer();
  ELF.getWriter().setELFHeaderEFlags(getELFFlags(STI));

  SmallString<4> Nop;
  SmallVector<MCFixup, 0> Fixups;
  ELF.getAssembler().getEmitter().encodeInstruction(
      MCInstBuilder(Colossus::SETZI_mz).addReg(Colossus::M14).addImm(0), Nop,
      Fixups, STI);
  ELF.getBackend().setNop(Nop);
}

MCStreamer *
llvm::createColossusELFStreamer(const Triple &TT, MCContext &Ctx,
                                std::unique_ptr<MCAsmBackend> &&Backend,
                                std::unique_ptr<MCObjectWriter> &&Writer,
                                std::unique_ptr<MCCodeEmitter> &&Emitter) {
  return new ColossusELFStreamer(Ctx, std::move(Backend), std::move(Writer),
                                 std::move(Emitter));
}

MCTargetStreamer *
llvm::createColossusELFTargetStreamer(MCStreamer &S,
                                      const MCSubtargetInfo &STI) {
  return new ColossusELFTargetStreamer(S, STI);
}
