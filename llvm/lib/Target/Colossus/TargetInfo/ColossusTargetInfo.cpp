//===-- ColossusTargetInfo.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TargetInfo/ColossusTargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

Target &llvm::getTheColossusTarget() {
  static Target TheColossusTarget;
  return TheColossusTarget;
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeColossusTargetInfo() {
  RegisterTarget<Triple::colossus> X(getTheColossusTarget(), "colossus",
                                     "Graphcore IPU", "Colossus");
}
