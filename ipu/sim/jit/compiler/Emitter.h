//===-- Emitter.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_JIT_COMPILER_EMITTER_H
#define IPU_SIM_JIT_COMPILER_EMITTER_H

#include "ipu/sim/jit/Region.h"
#include "llvm/IR/Module.h"

namespace ipu::sim::jit {

/// Adds a function of the type RegionCode to \p Snippets, a lazily loaded
/// module of the functions that Snippets.h names.
llvm::Expected<llvm::Function *>
emitRegion(llvm::Module &Snippets, const Architecture &Arch, const Region &R);

} // namespace ipu::sim::jit

#endif // IPU_SIM_JIT_COMPILER_EMITTER_H
