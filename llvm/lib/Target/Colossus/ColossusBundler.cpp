//===-- ColossusBundler.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Pairs neighbours from the two pipelines:
//
//   f32add $a0, $a0, $a1       =>   { br $m10
//   br $m10                           f32add $a0, $a0, $a1 }
//
// In the body of a rpt, an instruction that is left alone gets a no-op.
//
// This runs last, so no other pass meets a bundle. A bundle keeps its members
// in program order. One of them leads: the bundle has its line, and the
// variables are described as they are before it.

#include "Colossus.h"
#include "ColossusCoissue.h"
#include "ColossusSubtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineInstrBundle.h"

using namespace llvm;
using namespace llvm::Colossus;

#define DEBUG_TYPE "colossus-bundler"

namespace {
class ColossusBundler : public MachineFunctionPass {
public:
  static char ID;

  ColossusBundler() : MachineFunctionPass(ID) {}
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

char ColossusBundler::ID = 0;
INITIALIZE_PASS(ColossusBundler, DEBUG_TYPE, "Colossus co-issue bundling",
                false, false)

FunctionPass *llvm::createColossusBundlerPass() { return new ColossusBundler; }

static bool hasLine(const MachineInstr &MI) {
  return MI.getDebugLoc() && MI.getDebugLoc().getLine();
}

/// The first leads, unless a bad address would be reported at the wrong line.
static bool leads(const MachineInstr &Second, const MachineInstr &First) {
  if (!hasLine(First) || !hasLine(Second))
    return hasLine(Second);
  const DebugLoc &A = First.getDebugLoc(), &B = Second.getDebugLoc();
  return Second.mayLoadOrStore() &&
         (A.getLine() != B.getLine() || A.getScope() != B.getScope() ||
          A.getInlinedAt() != B.getInlinedAt());
}

static bool overwrites(const MachineInstr &MI, const MachineInstr &Value) {
  const TargetRegisterInfo *TRI = MI.getMF()->getSubtarget().getRegisterInfo();
  return Value.isDebugValue() &&
         any_of(Value.debug_operands(), [&](const MachineOperand &MO) {
           return MO.isReg() && MO.getReg() &&
                  MI.modifiesRegister(MO.getReg(), TRI);
         });
}

/// Moves the debug instructions from between First and Second.
static void moveDebugOut(MachineInstr &First, MachineInstr &Second) {
  MachineBasicBlock &MBB = *First.getParent();
  MachineFunction &MF = *MBB.getParent();
  auto After = std::next(Second.getIterator());
  for (MachineInstr &MI : make_early_inc_range(
           make_range(std::next(First.getIterator()), Second.getIterator()))) {
    if (!MI.isDebugInstr())
      continue;
    if (leads(Second, First) || MI.isDebugLabel()) {
      MachineInstr *Early = MF.CloneMachineInstr(&MI);
      MBB.insert(First.getIterator(), Early);
      if (overwrites(First, MI))
        Early->setDebugValueUndef();
    }
    if (Second.isTerminator() || MI.isDebugLabel()) {
      MI.eraseFromParent();
      continue;
    }
    MBB.insert(After, MI.removeFromParent());
    if (overwrites(Second, MI))
      MI.setDebugValueUndef();
  }
}

static void bundle(MachineInstr &First, MachineInstr &Second) {
  moveDebugOut(First, Second);
  finalizeBundle(*First.getParent(), First.getIterator(),
                 std::next(Second.getIterator()));
  First.getPrevNode()->setDebugLoc(
      (leads(Second, First) ? Second : First).getDebugLoc());
}

/// Puts the no-op of the other pipeline after MI.
static MachineInstr &pad(MachineInstr &MI, const TargetInstrInfo &TII) {
  bool IsAux = getLane(MI) == Lane::Aux;
  return *BuildMI(*MI.getParent(), std::next(MI.getIterator()), DebugLoc(),
                  TII.get(IsAux ? SETZI_mz : SETZI_az), IsAux ? M14 : A13)
              .addImm(0);
}

bool ColossusBundler::runOnMachineFunction(MachineFunction &MF) {
  const auto &ST = MF.getSubtarget<ColossusSubtarget>();
  if (!ST.canCoissue() || MF.getFunction().hasOptNone())
    return false;

  for (MachineBasicBlock &MBB : MF) {
    bool IsRepeated = ColossusInstrInfo::isRepeatBody(MBB);
    unsigned Bundles = 0;
    for (auto [First, Second] : getIssues(MBB)) {
      if (!Second && IsRepeated && !First->isTerminator())
        Second = &pad(*First, *ST.getInstrInfo());
      if (Second) {
        bundle(*First, *Second);
        ++Bundles;
      }
    }
    if (IsRepeated)
      MBB.getPrevNode()->back().getOperand(1).setImm(Bundles - 1);
  }
  return true;
}
