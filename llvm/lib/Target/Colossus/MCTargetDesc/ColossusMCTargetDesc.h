//===-- ColossusMCTargetDesc.h ----------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSMCTARGETDESC_H
#define LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSMCTARGETDESC_H

#include <cstdint>
#include <memory>

namespace llvm {

class MCAsmBackend;
class MCCodeEmitter;
class MCContext;
class MCInstrAnalysis;
class MCInstrInfo;
class MCObjectTargetWriter;
class MCRegisterInfo;
class MCSubtargetInfo;
class MCTargetOptions;
class Target;

MCAsmBackend *createColossusAsmBackend(const Target &T,
                                       const MCSubtargetInfo &STI,
                                       const MCRegisterInfo &MRI,
                                       const MCTargetOptions &Options);
MCCodeEmitter *createColossusMCCodeEmitter(const MCInstrInfo &MII,
                                           MCContext &Ctx);
MCInstrAnalysis *createColossusMCInstrAnalysis(const MCInstrInfo *MII);
std::unique_ptr<MCObjectTargetWriter> createColossusELFObjectWriter();

} // namespace llvm

#define GET_REGINFO_ENUM
#include "ColossusGenRegisterInfo.inc"

#define GET_INSTRINFO_ENUM
#define GET_INSTRINFO_MC_HELPER_DECLS
#include "ColossusGenInstrInfo.inc"

#define GET_SUBTARGETINFO_ENUM
#include "ColossusGenSubtargetInfo.inc"

#endif // LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSMCTARGETDESC_H
