//===-- ColossusPostIncrement.h ---------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSPOSTINCREMENT_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSPOSTINCREMENT_H

#include "llvm/CodeGen/TargetInstrInfo.h"

namespace llvm::Colossus {

/// If an allocated instruction adds a constant to a register in place, as an
/// addition or as the step of an access, returns the two.
std::optional<RegImmPair> getConstantStep(const MachineInstr &MI);

} // namespace llvm::Colossus

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSPOSTINCREMENT_H
