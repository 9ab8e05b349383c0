//===-- ColossusKeepInputs.h ------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSKEEPINPUTS_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSKEEPINPUTS_H

namespace llvm {

class FunctionPass;
class PassRegistry;

/// Runs when the blocks are final, and before LiveDebugValues.
FunctionPass *createColossusKeepInputsPass();
void initializeColossusKeepInputsPass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSKEEPINPUTS_H
