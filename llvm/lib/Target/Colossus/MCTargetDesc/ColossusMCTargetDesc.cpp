//===-- ColossusMCTargetDesc.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusMCTargetDesc.h"
#include "MCTargetDesc/ColossusBaseInfo.h"
#include "MCTargetDesc/ColossusELFStreamer.h"
#include "MCTargetDesc/ColossusInstPrinter.h"
#include "MCTargetDesc/ColossusMCAsmInfo.h"
#include "MCTargetDesc/ColossusTargetStreamer.h"
#include "TargetInfo/ColossusTargetInfo.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/MC/MCDwarf.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

#define GET_INSTRINFO_MC_DESC
#include "ColossusGenInstrInfo.inc"

#define GET_REGINFO_MC_DESC
#include "ColossusGenRegisterInfo.inc"

#define GET_SUBTARGETINFO_MC_DESC
#include "ColossusGenSubtargetInfo.inc"

namespace {

class ColossusMCObjectFileInfo final : public MCObjectFileInfo {
public:
  ColossusMCObjectFileInfo(MCContext &Ctx, bool PIC, bool LargeCodeModel) {
    initMCObjectFileInfo(Ctx, PIC, LargeCodeModel);
    // No relocation is PC-relative.
    FDECFIEncoding = dwarf::DW_EH_PE_absptr;
  }
};

} // namespace

static MCObjectFileInfo *createObjectFileInfo(MCContext &Ctx, bool PIC,
                                              bool LargeCodeModel) {
  return new ColossusMCObjectFileInfo(Ctx, PIC, LargeCodeModel);
}

static MCAsmInfo *createAsmInfo(const MCRegisterInfo &MRI, const Triple &TT,
                                const MCTargetOptions &Options) {
  auto *MAI = new ColossusMCAsmInfo();
  MAI->addInitialFrameState(MCCFIInstruction::cfiDefCfa(
      nullptr, MRI.getDwarfRegNum(Colossus::M11, /*isEH=*/true), 0));
  return MAI;
}

static MCInstrInfo *createInstrInfo() {
  auto *MII = new MCInstrInfo();
  InitColossusMCInstrInfo(MII);
  return MII;
}

static MCRegisterInfo *createRegisterInfo(const Triple &TT) {
  auto *MRI = new MCRegisterInfo();
  InitColossusMCRegisterInfo(MRI, /*RA=*/Colossus::M10);
  return MRI;
}

static MCSubtargetInfo *createSubtargetInfo(const Triple &TT, StringRef CPU,
                                            StringRef Features) {
  return createColossusMCSubtargetInfoImpl(TT, CPU, /*TuneCPU=*/CPU, Features);
}

static MCInstPrinter *createInstPrinter(const Triple &TT, unsigned Variant,
                                        const MCAsmInfo &MAI,
                                        const MCInstrInfo &MII,
                                        const MCRegisterInfo &MRI) {
  if (Variant > ColossusInstPrinter::OneLine)
    return nullptr;
  return new ColossusInstPrinter(ColossusInstPrinter::Variant(Variant), MAI,
                                 MII, MRI);
}

static MCTargetStreamer *createNullTargetStreamer(MCStreamer &S) {
  return new ColossusTargetStreamer(S);
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeColossusTargetMC() {
  Target &T = getTheColossusTarget();
  TargetRegistry::RegisterMCAsmInfo(T, createAsmInfo);
  TargetRegistry::RegisterMCObjectFileInfo(T, createObjectFileInfo);
  TargetRegistry::RegisterMCInstrInfo(T, createInstrInfo);
  TargetRegistry::RegisterMCInstrAnalysis(T, createColossusMCInstrAnalysis);
  TargetRegistry::RegisterMCRegInfo(T, createRegisterInfo);
  TargetRegistry::RegisterMCSubtargetInfo(T, createSubtargetInfo);
  TargetRegistry::RegisterMCInstPrinter(T, createInstPrinter);
  TargetRegistry::RegisterMCCodeEmitter(T, createColossusMCCodeEmitter);
  TargetRegistry::RegisterMCAsmBackend(T, createColossusAsmBackend);
  TargetRegistry::RegisterELFStreamer(T, createColossusELFStreamer);
  TargetRegistry::RegisterAsmTargetStreamer(T, createColossusAsmTargetStreamer);
  TargetRegistry::RegisterObjectTargetStreamer(T,
                                               createColossusELFTargetStreamer);
  TargetRegistry::RegisterNullTargetStreamer(T, createNullTargetStreamer);
}
