//===-- ColossusSubtarget.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSSUBTARGET_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSSUBTARGET_H

#include "ColossusFrameLowering.h"
#include "ColossusISelLowering.h"
#include "ColossusInstrInfo.h"
#include "llvm/CodeGen/SelectionDAGTargetInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#define GET_SUBTARGETINFO_HEADER
#include "ColossusGenSubtargetInfo.inc"

namespace llvm {

class ColossusSubtarget : public ColossusGenSubtargetInfo {
public:
  ColossusSubtarget(StringRef CPU, StringRef TuneCPU, StringRef Features,
                    const TargetMachine &TM);

  void ParseSubtargetFeatures(StringRef CPU, StringRef TuneCPU, StringRef FS);

  bool runsOnWorker() const { return !IsSupervisor; }
  bool runsOnSupervisor() const { return IsSupervisor || IsBoth; }
  bool hasConflictingModes() const {
    return IsWorker + IsSupervisor + IsBoth > 1;
  }

  /// Only workers have the auxiliary registers and floating point.
  bool hasAuxPipeline() const { return !runsOnSupervisor(); }

  /// Whether the compiler may make bundles, and so rpt loops.
  bool canCoissue() const { return hasAuxPipeline() && !IsSingleIssue; }
  unsigned getRepeatCountBits() const { return IsIPU2 || IsIPU21 ? 16 : 12; }

  bool enableMachineScheduler() const override { return true; }
  bool useAA() const override { return true; }

  const ColossusInstrInfo *getInstrInfo() const override { return &InstrInfo; }
  const ColossusRegisterInfo *getRegisterInfo() const override {
    return &InstrInfo.getRegisterInfo();
  }
  const ColossusFrameLowering *getFrameLowering() const override {
    return &FrameLowering;
  }
  const ColossusTargetLowering *getTargetLowering() const override {
    return &TargetLowering;
  }
  const SelectionDAGTargetInfo *getSelectionDAGInfo() const override {
    return &SelectionDAGInfo;
  }

private:
  ColossusSubtarget &initializeFeatures(StringRef CPU, StringRef TuneCPU,
                                        StringRef Features);

#define GET_SUBTARGETINFO_MACRO(ATTRIBUTE, DEFAULT, GETTER)                    \
  bool ATTRIBUTE = DEFAULT;
#include "ColossusGenSubtargetInfo.inc"

  ColossusInstrInfo InstrInfo;
  ColossusFrameLowering FrameLowering;
  ColossusTargetLowering TargetLowering;
  SelectionDAGTargetInfo SelectionDAGInfo;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSSUBTARGET_H
