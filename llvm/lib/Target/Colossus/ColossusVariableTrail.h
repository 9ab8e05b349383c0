//===-- ColossusVariableTrail.h ---------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSVARIABLETRAIL_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSVARIABLETRAIL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineBasicBlock.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace llvm {

namespace Colossus {
/// Makes \p Value say that its variable is unavailable. setDebugValueUndef()
/// leaves a constant as it is.
void endValue(MachineInstr &Value);

/// The flag of an instruction that has changed places with a store to the
/// stack, so that the variables there are not those of its line.
constexpr uint8_t PassedStackStore = MachineInstr::TAsmComments;
} // namespace Colossus

/// Keeps variables true while the instructions of a block change their order.
///
/// It takes the debug instructions out of the block, and is then walked through
/// the new order. Before each instruction it describes every variable as it was
/// before that instruction at first, or as unavailable if no register has that
/// value now. In a loop, the instructions may be from different iterations.
class ColossusVariableTrail {
public:
  /// Records the order of Instrs, which are neighbours, and removes those that
  /// are debug instructions.
  explicit ColossusVariableTrail(ArrayRef<MachineInstr *> Instrs);

  /// Placed runs next, as Original of the given iteration.
  void visit(MachineInstr &Placed, const MachineInstr &Original,
             int Iteration = 0);

  /// Describes the variables as they are at the end of an iteration.
  void finish(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
              int Iteration = 0) {
    describe(MBB, Before, Length, Iteration);
  }

  /// Says that the next instruction can be reached in more than one way.
  void join();

private:
  struct Variable {
    /// Its DBG_VALUEs, each with the position of the instruction after it.
    SmallVector<std::pair<int, MachineInstr *>, 2> Values;
    /// What was last said of it: one of Values, or null for unavailable.
    std::optional<const MachineInstr *> Said;
    bool MustRestate = false;
  };

  /// When Reg was last written before Position, counting across iterations.
  int getWriteTime(Register Reg, int Position, int Iteration) const;
  bool isIntact(const MachineInstr &Value, int Position, int Iteration) const;
  void describe(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
                int Position, int Iteration);

  int Length = 0;
  DenseMap<const MachineInstr *, int> Positions;
  DenseMap<Register, SmallVector<int, 2>> Writes;
  /// The time of the write whose result each register holds.
  DenseMap<Register, int> Held;
  /// The position of each store to the stack, and the time when it last ran.
  SmallVector<std::pair<int, int>, 0> StackStores;
  MapVector<DebugVariable, Variable> Variables;
  SmallVector<std::pair<int, MachineInstr *>, 0> Labels;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSVARIABLETRAIL_H
