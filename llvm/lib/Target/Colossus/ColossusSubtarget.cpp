//===-- ColossusSubtarget.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ColossusSubtarget.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-subtarget"

#define GET_SUBTARGETINFO_TARGET_DESC
#define GET_SUBTARGETINFO_CTOR
#include "ColossusGenSubtargetInfo.inc"

ColossusSubtarget::ColossusSubtarget(StringRef CPU, StringRef TuneCPU,
                                     StringRef Features,
                                     const TargetMachine &TM)
    : ColossusGenSubtargetInfo(TM.getTargetTriple(), CPU, TuneCPU, Features),
      TargetLowering(TM, initializeFeatures(CPU, TuneCPU, Features)) {}

ColossusSubtarget &ColossusSubtarget::initializeFeatures(StringRef CPU,
                                                         StringRef TuneCPU,
                                                         StringRef Features) {
  ParseSubtargetFeatures(CPU, TuneCPU, Features);
  IsIPU21 |= !IsIPU1 && !IsIPU2;
  return *this;
}
