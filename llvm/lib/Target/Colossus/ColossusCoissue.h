//===-- ColossusCoissue.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSCOISSUE_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSCOISSUE_H

// The rules by which two instructions share an issue.

#include "llvm/ADT/SmallVector.h"

namespace llvm {

class MachineBasicBlock;
class MachineInstr;

namespace Colossus {

/// The half of a bundle that an instruction can fill.
enum class Lane { None, Main, Aux };

/// Before allocation, a copy is given the lane of the move that it may become.
Lane getLane(const MachineInstr &MI);

/// Whether First and then Second do the same as a bundle of the two.
bool canPair(const MachineInstr &First, const MachineInstr &Second);

/// A lone instruction, or a pair in program order.
struct Issue {
  MachineInstr *First;
  MachineInstr *Second = nullptr;
};

/// Pairs as many neighbours in an allocated block as can be.
SmallVector<Issue, 16> getIssues(MachineBasicBlock &MBB);

} // namespace Colossus
} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSCOISSUE_H
