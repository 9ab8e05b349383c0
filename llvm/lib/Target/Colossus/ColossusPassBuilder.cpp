//===-- ColossusPassBuilder.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The passes that this target adds to the middle end.

#include "ColossusAlignment.h"
#include "ColossusCalls.h"
#include "ColossusDotProducts.h"
#include "ColossusFallbacks.h"
#include "ColossusLoopBounds.h"
#include "ColossusLoopVariables.h"
#include "ColossusStackVariables.h"
#include "ColossusStretches.h"
#include "ColossusTargetMachine.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

void ColossusTargetMachine::registerPassBuilderCallbacks(PassBuilder &PB) {
  PB.registerPipelineStartEPCallback(
      [this](ModulePassManager &MPM, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0) {
          MPM.addPass(
              createModuleToFunctionPassAdaptor(ColossusMarkStretchesPass()));
          MPM.addPass(ColossusLaunchValuesPass());
        }
        MPM.addPass(
            createModuleToFunctionPassAdaptor(ColossusIntrinsicCallsPass()));
        MPM.addPass(ColossusLibmCallsPass(*this));
        MPM.addPass(ColossusExpandBuiltinsPass(*this));
      });
  PB.registerPeepholeEPCallback(
      [](FunctionPassManager &FPM, OptimizationLevel) {
        FPM.addPass(ColossusFoldBuiltinsPass());
        FPM.addPass(ColossusTrackStoresPass());
      });
  PB.registerVectorizerStartEPCallback(
      [](FunctionPassManager &FPM, OptimizationLevel Level) {
        if (Level.getSpeedupLevel() < 2)
          return;
        FPM.addPass(ColossusEndLoopVariablesPass());
        FPM.addPass(ColossusLoopBoundsPass());
        FPM.addPass(ColossusAlignLoopsPass());
      });
  PB.registerOptimizerLastEPCallback(
      [](ModulePassManager &MPM, OptimizationLevel Level) {
        if (Level == OptimizationLevel::O0)
          return;
        FunctionPassManager FPM;
        FPM.addPass(ColossusInferAlignmentPass());
        FPM.addPass(ColossusDotProductsPass());
        MPM.addPass(createModuleToFunctionPassAdaptor(std::move(FPM)));
      });
}
