//===-- ColossusLayoutChecker.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusLayoutChecker.h"
#include "MCTargetDesc/ColossusBaseInfo.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSection.h"

using namespace llvm;

void ColossusLayoutChecker::add(const MCInst &Inst, const MCFragment &Fragment,
                                uint64_t Offset) {
  auto Members = Colossus::members(Inst);
  const MCInst &Main = *Members.front();
  bool IsRepeatable = none_of(Members, [&](const MCInst *Member) {
    const MCInstrDesc &Desc = MII->get(Member->getOpcode());
    return ColossusII::isControl(Desc) || ColossusII::isSystem(Desc);
  });
  Sections[Fragment.getParent()].push_back(
      {&Fragment, Offset, Inst.getLoc(), Main.getOpcode(), Members.size() == 2,
       IsRepeatable,
       Colossus::isRepeat(Main.getOpcode()) ? Main.getOperand(1)
                                            : MCOperand()});
}

void ColossusLayoutChecker::check(const MCAssembler &Asm) const {
  MCContext &Ctx = Asm.getContext();
  auto AddressOf = [&](const Placed &Inst) {
    return Asm.getFragmentOffset(*Inst.Fragment) + Inst.Offset;
  };

  for (const auto &[Section, Insts] : Sections) {
    ByAddress Starts;
    for (const Placed &Inst : Insts)
      Starts[AddressOf(Inst)] = &Inst;

    for (const Placed &Inst : Insts) {
      uint64_t Address = AddressOf(Inst);
      if (Address % 4) {
        Ctx.reportError(Inst.Loc, "instruction is not 4-byte aligned; put "
                                  "'.align 4' after the data before it");
        break; // So is everything that follows.
      }
      if (Colossus::isSendPicP(Inst.Opcode) && Address % 8)
        Ctx.reportError(Inst.Loc, "sendpicp must be 8-byte aligned");
      if (Inst.BodySize.isValid() && ChecksRepeats)
        checkRepeat(Asm, Inst, Address, Starts);
    }
  }
}

void ColossusLayoutChecker::checkRepeat(const MCAssembler &Asm,
                                        const Placed &Repeat, uint64_t Address,
                                        const ByAddress &Section) {
  MCContext &Ctx = Asm.getContext();
  uint64_t Body = Address + (Repeat.IsBundle ? 8 : 4);
  if (Repeat.Fragment->getParent()->getAlign() < 8)
    return Ctx.reportError(Repeat.Loc, "rpt needs its section aligned to 8 "
                                       "bytes; put '.align 8' before it");
  if (Body % 8)
    return Ctx.reportError(Repeat.Loc, "the body of rpt is not 8-byte aligned; "
                                       "put a 'nop' before the rpt");

  // A size that is unknown or out of range is for its fixup to deal with.
  int64_t Last = 0;
  if (Repeat.BodySize.isImm())
    Last = Repeat.BodySize.getImm();
  else if (!Repeat.BodySize.getExpr()->evaluateAsAbsolute(Last, Asm) ||
           !isUInt<8>(Last))
    return;

  for (int64_t I = 0; I <= Last; ++I) {
    const Placed *Inst = Section.lookup(Body + 8 * I);
    if (!Inst)
      return Ctx.reportError(Repeat.Loc, "the body of rpt needs " +
                                             Twine(Last + 1) +
                                             " bundles, but has " + Twine(I));
    if (!Inst->IsBundle)
      return Ctx.reportError(Inst->Loc,
                             "the body of rpt may hold only bundles; pair this "
                             "instruction with 'nop' or 'fnop'");
    if (!Inst->IsRepeatable)
      Ctx.reportError(Inst->Loc, "the body of rpt may not hold a control or "
                                 "system instruction");
  }
}
