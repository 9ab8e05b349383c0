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
class ModulePass;
class PassRegistry;
class ScheduleDAGInstrs;
struct MachineSchedContext;

FunctionPass *createColossusDebugValuesPass();
FunctionPass *createColossusDiagnoseUnsupportedPass();
FunctionPass *createColossusEliminateAndPass();
ModulePass *createColossusExpandBuiltinsPass();
FunctionPass *createColossusExpandIntrinsicsPass();
FunctionPass *createColossusKeepArrayAddressesPass();
FunctionPass *createColossusStrictFloatPass();
FunctionPass *createColossusISelDag(ColossusTargetMachine &TM,
                                    CodeGenOptLevel OptLevel);

void initializeColossusDAGToDAGISelLegacyPass(PassRegistry &);
void initializeColossusDiagnoseUnsupportedPass(PassRegistry &);
void initializeColossusEliminateAndPass(PassRegistry &);
void initializeColossusExpandBuiltinsPass(PassRegistry &);
void initializeColossusExpandIntrinsicsPass(PassRegistry &);
void initializeColossusKeepArrayAddressesPass(PassRegistry &);
void initializeColossusStrictFloatPass(PassRegistry &);

// Loops and bundles, in the order in which they run.
FunctionPass *createColossusLoopOverlapPass();
FunctionPass *createColossusLoopConversionPass();
FunctionPass *createColossusReuseZeroPass();
FunctionPass *createColossusPostIncrementPass();
ScheduleDAGInstrs *createColossusMachineScheduler(MachineSchedContext *Context);
extern char &ColossusPipelinerID;
FunctionPass *createColossusCountedLoopsPass();
FunctionPass *createColossusBundlerPass();

void initializeColossusBundlerPass(PassRegistry &);
void initializeColossusCountedLoopsPass(PassRegistry &);
void initializeColossusLoopConversionPass(PassRegistry &);
void initializeColossusLoopOverlapPass(PassRegistry &);
void initializeColossusPipelinerPass(PassRegistry &);
void initializeColossusPostIncrementPass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUS_H
