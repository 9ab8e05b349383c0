//===-- RunPasses.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_JIT_COMPILER_RUNPASSES_H
#define IPU_SIM_JIT_COMPILER_RUNPASSES_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace ipu::sim::jit {

/// \p Pipeline is written as for `opt -passes`. \p Target may be null.
void runPasses(llvm::Module &M, llvm::StringRef Pipeline,
               llvm::TargetMachine *Target = nullptr);

} // namespace ipu::sim::jit

#endif // IPU_SIM_JIT_COMPILER_RUNPASSES_H
