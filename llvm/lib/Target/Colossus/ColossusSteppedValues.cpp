//===-- ColossusSteppedValues.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Keeps a variable in view in a loop of one block that moves its register on:
//
//   DBG_VALUE $m0, "to"             DBG_VALUE $m0, "to"
//   rpt $m1, 0                      rpt $m1, 0
//                                   DBG_VALUE $m0, "to", - done * 4
//   st32step $a0, $m0+=, 1     =>   st32step $a0, $m0+=, 1
//                                   DBG_VALUE $m0, "to", - done * 4 - 4
//
// This runs after LiveDebugValues, when each block starts by saying where its
// variables are, and nothing that it says outlasts it.

#include "Colossus.h"
#include "ColossusLoopVariables.h"
#include "ColossusPostIncrement.h"
#include "ColossusSubtarget.h"
#include "ColossusVariableTrail.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/InitializePasses.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-stepped-values"
#define PASS_NAME "Colossus stepped values"

namespace {
/// The register of Value is now Ahead of the variable.
struct Stepped {
  const MachineInstr *Value;
  int64_t Ahead = 0;

  Register getReg() const { return Value->getDebugOperand(0).getReg(); }
  /// Returns false if MI changes the register other than by a constant.
  bool pass(const MachineInstr &MI);
};

using Variables = MapVector<DebugVariable, Stepped>;

class ColossusSteppedValues : public MachineFunctionPass {
public:
  static char ID;

  ColossusSteppedValues() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineLoopInfoWrapperPass>();
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

char ColossusSteppedValues::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusSteppedValues, DEBUG_TYPE, PASS_NAME, false,
                      false)
INITIALIZE_PASS_DEPENDENCY(MachineLoopInfoWrapperPass)
INITIALIZE_PASS_END(ColossusSteppedValues, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusSteppedValuesPass() {
  return new ColossusSteppedValues;
}

bool Stepped::pass(const MachineInstr &MI) {
  if (auto Step = Colossus::getConstantStep(MI);
      Step && Step->Reg == getReg()) {
    Ahead += Step->Imm;
    return true;
  }
  return !MI.modifiesRegister(getReg(),
                              MI.getMF()->getSubtarget().getRegisterInfo());
}

static DebugVariable getWholeVariable(const MachineInstr &Value) {
  return {Value.getDebugVariable(), std::nullopt,
          Value.getDebugLoc()->getInlinedAt()};
}

/// Follows the variables along the blocks that must come before a loop.
static Variables findOnEntry(const MachineBasicBlock &Last) {
  SmallVector<const MachineBasicBlock *> Way = {&Last};
  while (!Way.back()->isEntryBlock() && Way.back()->pred_size() == 1)
    Way.push_back(Way.back()->getSinglePredecessor());

  Variables Known;
  for (const MachineBasicBlock *MBB : reverse(Way))
    for (const MachineInstr &MI : *MBB) {
      if (!MI.isDebugValue())
        Known.remove_if([&](auto &Entry) { return !Entry.second.pass(MI); });
      else if (Colossus::isPlainRegister(MI))
        Known[getWholeVariable(MI)] = {&MI};
      else
        Known.erase(getWholeVariable(MI));
    }
  return Known;
}

static void describe(MachineBasicBlock &Body, unsigned Depth, Stepped Now) {
  Stepped Next = Now;
  if (!all_of(Body, [&](const MachineInstr &MI) { return Next.pass(MI); }))
    return;
  const MachineInstr &Value = *Now.Value;
  SmallVector<uint64_t> Ops;
  if (int64_t Stride = Next.Ahead - Now.Ahead)
    Colossus::addIterations(Ops, Depth, -Stride);
  const DIExpression *AtTop = DIExpression::prependOpcodes(
      Value.getDebugExpression(), Ops, /*StackValue=*/true);

  std::optional<int64_t> Said;
  for (MachineInstr &MI : Body) {
    if (std::exchange(Said, Now.Ahead) != Now.Ahead)
      BuildMI(
          Body, MI, Value.getDebugLoc(), Value.getDesc(),
          /*IsIndirect=*/false, Now.getReg(), Value.getDebugVariable(),
          DIExpression::prepend(AtTop, DIExpression::StackValue, -Now.Ahead));
    Now.pass(MI);
  }
}

bool ColossusSteppedValues::runOnMachineFunction(MachineFunction &MF) {
  if (!MF.getFunction().getSubprogram())
    return false;
  MachineLoopInfo &MLI = getAnalysis<MachineLoopInfoWrapperPass>().getLI();
  for (MachineLoop *L : MLI.getLoopsInPreorder()) {
    if (L->getNumBlocks() != 1 || !L->getLoopPredecessor())
      continue;
    MachineBasicBlock &Body = *L->getHeader();
    // A variable that the body mentions is assigned there, or has a place.
    Variables Lost = findOnEntry(*L->getLoopPredecessor());
    for (const MachineInstr &MI : Body)
      if (MI.isDebugValue())
        Lost.erase(getWholeVariable(MI));
    for (const Stepped &Variable : make_second_range(Lost))
      describe(Body, L->getLoopDepth(), Variable);
  }
  return true;
}
