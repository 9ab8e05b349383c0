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

/// Whether \p Value says that a whole variable is in a register.
bool isPlainRegister(const MachineInstr &Value);

/// Has \p Value add \p Offset to what it finds in \p Reg.
void addToRegister(MachineInstr &Value, Register Reg, int64_t Offset);

/// Whether \p Value says nothing of its variable once \p MI has run.
bool ends(const MachineInstr &MI, const MachineInstr &Value);

/// The flag of an instruction that has changed places with a store to the
/// stack, so that the variables there are not those of its line.
constexpr uint8_t PassedStackStore = MachineInstr::TAsmComments;
/// The flag of an instruction that was peeled from a loop without marks, and so
/// is not in the stretch that comes before it.
constexpr uint8_t LeftUnmarkedLoop = PassedStackStore << 1;
} // namespace Colossus

/// Keeps variables true while the instructions of a block change their order.
///
/// It takes the debug instructions out of the block, and is then walked through
/// the new order. Before each instruction it describes every variable as it was
/// before that instruction at first, or as unavailable if no register has that
/// value now, or one that differs by a constant. In a loop, the instructions
/// may be from different iterations.
class ColossusVariableTrail {
public:
  /// Records the order of Instrs, which are neighbours, and removes those that
  /// are debug instructions.
  explicit ColossusVariableTrail(ArrayRef<MachineInstr *> Instrs);

  /// Has each value that is described come with its version, by which it can be
  /// found again after its last use (ColossusFallbacks.h).
  void numberValues(MachineFunction &MF);

  /// Placed runs next, as Original of the given iteration.
  void visit(MachineInstr &Placed, const MachineInstr &Original,
             int Iteration = 0);

  /// Describes the variables as they are at the end of an iteration.
  void finish(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
              int Iteration = 0);

  /// Says that the next instruction can be reached in more than one way.
  void join();

private:
  struct Variable {
    /// Its DBG_VALUEs, each with the position of the instruction after it.
    SmallVector<std::pair<int, MachineInstr *>, 2> Values;
    /// What was last said of it: one of Values, or null for unavailable.
    std::optional<const MachineInstr *> Said;
    bool MustRestate = false;
    /// The version that was last given, or 0.
    unsigned Version = 0;
  };

  /// When Reg was last written before Position, counting across iterations.
  int getWriteTime(Register Reg, int Position, int Iteration) const;
  /// What Reg held at Position less what it holds now, if that is known.
  std::optional<int64_t> getLag(Register Reg, int Position,
                                int Iteration) const;
  /// The registers of a DBG_VALUE whose lag is not 0, each with it.
  using Lags = SmallMapVector<Register, int64_t, 2>;
  std::optional<Lags> getLags(const MachineInstr &Value, int Position,
                              int Iteration) const;
  void describe(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
                int Position, int Iteration);

  void setVersion(Variable &Var, unsigned Version, MachineBasicBlock &MBB,
                  MachineBasicBlock::iterator Before);

  int Length = 0;
  DenseMap<const MachineInstr *, unsigned> Versions;
  DenseMap<const MachineInstr *, int> Positions;
  DenseMap<Register, SmallVector<int, 2>> Writes;
  /// The writes that only add a constant, by their register and position.
  DenseMap<std::pair<Register, int>, int64_t> Steps;
  /// The time of the write whose result each register holds.
  DenseMap<Register, int> Held;
  /// The position of each store to the stack, and the time when it last ran.
  SmallVector<std::pair<int, int>, 0> StackStores;
  MapVector<DebugVariable, Variable> Variables;
  SmallVector<std::pair<int, MachineInstr *>, 0> Labels;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSVARIABLETRAIL_H
