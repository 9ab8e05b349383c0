//===-- ColossusBaseInfo.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusBaseInfo.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"

using namespace llvm;
using namespace llvm::Colossus;

#define GET_ControlNames_IMPL
#define GET_Forms_IMPL
#include "ColossusGenSearchableTables.inc"

ModeMask Colossus::getMode(const MCSubtargetInfo &STI) {
  if (STI.hasFeature(ModeBoth))
    return InBoth;
  return STI.hasFeature(ModeSupervisor) ? InSupervisor : InWorker;
}

std::optional<ArchMask> Colossus::getArch(const MCSubtargetInfo &STI) {
  if (STI.hasFeature(FeatureIPU21))
    return OnIPU21;
  if (STI.hasFeature(FeatureIPU2))
    return OnIPU2;
  if (STI.hasFeature(FeatureIPU1))
    return OnIPU1;
  return std::nullopt;
}

MCInst Colossus::makeBundle(const MCInst &Main, const MCInst &Aux,
                            MCContext &Ctx) {
  MCInst Bundle;
  Bundle.setOpcode(BUNDLE);
  Bundle.setLoc(Main.getLoc());
  for (const MCInst *Member : {&Main, &Aux}) {
    MCInst *Copy = Ctx.createMCInst();
    *Copy = *Member;
    Bundle.addOperand(MCOperand::createInst(Copy));
  }
  return Bundle;
}

SmallVector<const MCInst *, 2> Colossus::members(const MCInst &Inst) {
  if (Inst.getOpcode() != BUNDLE)
    return {&Inst};
  return {Inst.getOperand(0).getInst(), Inst.getOperand(1).getInst()};
}

MCRegister Colossus::getRegister(const MCRegisterInfo &MRI, unsigned ClassID,
                                 unsigned Number) {
  for (MCPhysReg Reg : MRI.getRegClass(ClassID))
    if (MRI.getEncodingValue(Reg) == Number)
      return Reg;
  return MCRegister();
}

MCRegister Colossus::findRegisterByRole(StringRef Name) {
  return StringSwitch<MCRegister>(Name)
      .Case("bp", M8)
      .Case("fp", M9)
      .Case("lr", M10)
      .Case("sp", M11)
      .Case("mworker_base", M12)
      .Case("mvertex_base", M13)
      .Case("mzero", M15)
      .Case("azero", A15)
      .Case("azeros", A14_15)
      .Default(MCRegister());
}

SmallVector<unsigned, 6> Colossus::writtenOperands(const MCInstrDesc &Desc) {
  SmallVector<unsigned, 6> Indices;
  for (unsigned I = 0, E = Desc.getNumOperands(); I != E; ++I) {
    if (int Def = Desc.getOperandConstraint(I, MCOI::TIED_TO); Def >= 0)
      llvm::erase(Indices, unsigned(Def));
    Indices.push_back(I);
  }
  return Indices;
}

ArrayRef<FormSyntax> Colossus::forms() { return Forms; }

const ControlName *Colossus::findControlName(StringRef Name) {
  for (const ControlName &Control : ControlNames)
    if (Name == Control.Name)
      return &Control;
  return nullptr;
}
