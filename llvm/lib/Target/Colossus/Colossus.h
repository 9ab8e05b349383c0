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

// The passes of the back end, in the order in which they run.
ModulePass *createColossusExpandBuiltinsPass();
FunctionPass *createColossusDiagnoseUnsupportedPass();
FunctionPass *createColossusStrictFloatPass();
FunctionPass *createColossusKeepArrayAddressesPass();
FunctionPass *createColossusExpandIntrinsicsPass();
FunctionPass *createColossusLoopOverlapPass();
FunctionPass *createColossusSunkCodePass();
FunctionPass *createColossusLoopIndicesPass();
FunctionPass *createColossusLoopConversionPass();
FunctionPass *createColossusDebugArithmeticPass();
FunctionPass *createColossusNarrowLoadsPass();
FunctionPass *createColossusISelDag(ColossusTargetMachine &TM,
                                    CodeGenOptLevel OptLevel);
FunctionPass *createColossusDebugValuesPass();
FunctionPass *createColossusEliminateAndPass();
FunctionPass *createColossusReuseZeroPass();
FunctionPass *createColossusPostIncrementPass();
ScheduleDAGInstrs *createColossusMachineScheduler(MachineSchedContext *Context);
extern char &ColossusPipelinerID;
FunctionPass *createColossusSlotValuesPass();
FunctionPass *createColossusCountedLoopsPass();
FunctionPass *createColossusLoopValuesPass();
FunctionPass *createColossusSteppedValuesPass();
FunctionPass *createColossusBundlerPass();

void initializeColossusBundlerPass(PassRegistry &);
void initializeColossusCountedLoopsPass(PassRegistry &);
void initializeColossusDAGToDAGISelLegacyPass(PassRegistry &);
void initializeColossusDebugArithmeticPass(PassRegistry &);
void initializeColossusDebugValuesPass(PassRegistry &);
void initializeColossusDiagnoseUnsupportedPass(PassRegistry &);
void initializeColossusEliminateAndPass(PassRegistry &);
void initializeColossusExpandBuiltinsPass(PassRegistry &);
void initializeColossusExpandIntrinsicsPass(PassRegistry &);
void initializeColossusKeepArrayAddressesPass(PassRegistry &);
void initializeColossusLoopConversionPass(PassRegistry &);
void initializeColossusLoopIndicesPass(PassRegistry &);
void initializeColossusLoopOverlapPass(PassRegistry &);
void initializeColossusLoopValuesPass(PassRegistry &);
void initializeColossusNarrowLoadsPass(PassRegistry &);
void initializeColossusPipelinerPass(PassRegistry &);
void initializeColossusPostIncrementPass(PassRegistry &);
void initializeColossusReuseZeroPass(PassRegistry &);
void initializeColossusSlotValuesPass(PassRegistry &);
void initializeColossusSteppedValuesPass(PassRegistry &);
void initializeColossusStrictFloatPass(PassRegistry &);
void initializeColossusSunkCodePass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUS_H
