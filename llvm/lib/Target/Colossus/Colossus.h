//===-- Colossus.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUS_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUS_H

#include "llvm/Support/CodeGen.h"

namespace llvm {

class ColossusTargetMachine;
class FunctionPass;
class PassRegistry;

FunctionPass *createColossusDebugValuesPass();
FunctionPass *createColossusDiagnoseUnsupportedPass();
FunctionPass *createColossusExpandIntrinsicsPass();
FunctionPass *createColossusISelDag(ColossusTargetMachine &TM,
                                    CodeGenOptLevel OptLevel);

void initializeColossusDAGToDAGISelLegacyPass(PassRegistry &);
void initializeColossusDiagnoseUnsupportedPass(PassRegistry &);
void initializeColossusExpandIntrinsicsPass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUS_H
