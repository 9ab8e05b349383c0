//===-- ColossusPointerCalls.h ----------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSPOINTERCALLS_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSPOINTERCALLS_H

// Calls that pass floats through a pointer, in which Clang, the code generator
// and the linker each have a part.

#include "ColossusABI.h"

namespace llvm {

class ModulePass;
class PassRegistry;

ModulePass *createColossusPointerCallsPass();
void initializeColossusPointerCallsPass(PassRegistry &);

namespace ColossusABI {

/// Marks a call that the source makes through a pointer, and which the
/// optimiser may since have made direct.
inline constexpr StringLiteral PointerCallAttribute = "colossus-pointer-call";

/// The linker's tables of the functions that usesAuxRegisters and whose address
/// is taken: those that are worker code, and the others. Each ends with a null,
/// and its symbol is left undefined if it would be empty. In the first, each
/// function is followed by its __supervisor_ twin, or by itself if it has none.
inline constexpr StringLiteral WorkerCallees = "__ipu_worker_callees";
inline constexpr StringLiteral OtherCallees = "__ipu_other_callees";

} // namespace ColossusABI
} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSPOINTERCALLS_H
