//===-- ColossusIterations.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Says how a debugger finds the number of a loop's iterations that are done. It
// counts those of a rpt itself, and gives them as one more register. Those of a
// brnzdec are how far the counter has fallen:
//
//     add $m6, $m2, -1                 add $m6, $m2, -1
//   loop:                       =>   loop:
//     DBG_VALUE 0, "i", + done         DBG_VALUE 0, "i", + ($m2 - 1 - $m6)
//     brnzdec $m6, loop                brnzdec $m6, loop
//
// Until then, the number is a register that names its loop by its depth.

#include "ColossusLoopVariables.h"
#include "ColossusSubtarget.h"
#include "ColossusVariableTrail.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/InitializePasses.h"

using namespace llvm;
using namespace llvm::Colossus;
using namespace llvm::dwarf;

#define DEBUG_TYPE "colossus-iterations"
#define PASS_NAME "Colossus iterations of loops"

/// The DWARF number of the iterations of a rpt; see docs/compiler.md.
static constexpr uint64_t RepeatsDone = 64;
/// Above this, a register's number gives the depth of a loop.
static constexpr uint64_t OutsideLoops = 256;

static bool readsIteration(DIExpression::ExprOperand Op) {
  return Op.getOp() == DW_OP_bregx && Op.getArg(0) > OutsideLoops;
}

void Colossus::addIterations(SmallVectorImpl<uint64_t> &Ops, unsigned Depth,
                             int64_t Step) {
  Ops.append({DW_OP_bregx, OutsideLoops + Depth, 0});
  if (Step != 1)
    Ops.append({DW_OP_consts, uint64_t(Step), DW_OP_mul});
  Ops.push_back(DW_OP_plus);
}

unsigned Colossus::getIterationDepth(const MachineInstr &Value) {
  if (Value.isDebugValue() && !Value.isUndefDebugValue())
    for (DIExpression::ExprOperand Op : Value.getDebugExpression()->expr_ops())
      if (readsIteration(Op))
        return Op.getArg(0) - OutsideLoops;
  return 0;
}

/// Puts the operations of \p Done in place of the iteration.
static void replaceIteration(MachineInstr &Value, ArrayRef<uint64_t> Done) {
  const DIExpression *Old = Value.getDebugExpression();
  SmallVector<uint64_t> Ops;
  for (DIExpression::ExprOperand Op : Old->expr_ops()) {
    if (!readsIteration(Op)) {
      Op.appendToVector(Ops);
      continue;
    }
    append_range(Ops, Done);
    DIExpression::appendOffset(Ops, Op.getArg(1));
  }
  Value.getDebugExpressionOp().setMetadata(
      DIExpression::get(Old->getContext(), Ops));
}

void Colossus::lookAhead(MachineInstr &Value, int Ahead) {
  replaceIteration(Value, {DW_OP_bregx, OutsideLoops + getIterationDepth(Value),
                           uint64_t(Ahead)});
}

void Colossus::setIterationsDone(MachineInstr &Value, unsigned Done) {
  replaceIteration(Value, {DW_OP_constu, Done});
}

/// The operations that push the value with which \p Reg leaves \p MBB. They use
/// no register that is \p Written, or that is written on the way.
static SmallVector<uint64_t>
findStart(Register Reg, const MachineBasicBlock *MBB, LiveRegUnits Written) {
  const TargetSubtargetInfo &ST = MBB->getParent()->getSubtarget();
  const TargetRegisterInfo *TRI = ST.getRegisterInfo();
  LiveRegUnits Read(*TRI);
  int64_t Added = 0;
  for (; MBB; MBB = MBB->isEntryBlock() ? nullptr : MBB->getSinglePredecessor())
    for (const MachineInstr &MI : reverse(*MBB)) {
      LiveRegUnits::accumulateUsedDefed(MI, Written, Read, TRI);
      if (!MI.modifiesRegister(Reg, TRI))
        continue;
      if (MI.getOpcode() == SETZI_mz && MI.getOperand(1).isImm())
        return {DW_OP_consts, uint64_t(MI.getOperand(1).getImm() + Added)};
      if (MI.getOpcode() != ADD_mms || !MI.getOperand(2).isImm()) {
        auto Copy = ST.getInstrInfo()->isCopyInstr(MI);
        if (!Copy || Copy->Destination->getReg() != Reg)
          return {};
        Reg = Copy->Source->getReg();
      } else {
        Added += MI.getOperand(2).getImm();
        Reg = MI.getOperand(1).getReg();
      }
      if (int Number = TRI->getDwarfRegNum(Reg, /*isEH=*/false);
          Number >= 0 && MRRegClass.contains(Reg) && Written.available(Reg))
        return {DW_OP_bregx, uint64_t(Number), uint64_t(Added)};
    }
  return {};
}

/// The operations that push the iterations of \p L that are done, if any can.
static SmallVector<uint64_t> findIterationsDone(const MachineLoop &L) {
  if (ColossusInstrInfo::isRepeatBody(*L.getHeader()))
    return {DW_OP_bregx, RepeatsDone, 0};
  MachineBasicBlock *Before = L.getLoopPredecessor(), *Latch = L.getLoopLatch();
  if (!Before || !Latch)
    return {};
  auto Branch = Latch->getFirstTerminator();
  if (Branch == Latch->end() || Branch->getOpcode() != BRNZDEC_mt ||
      Branch->getOperand(2).getMBB() != L.getHeader())
    return {};

  const TargetRegisterInfo *TRI =
      Latch->getParent()->getSubtarget().getRegisterInfo();
  LiveRegUnits Written(*TRI), Read(*TRI);
  for (const MachineBasicBlock *MBB : L.blocks())
    for (const MachineInstr &MI : *MBB)
      if (&MI != &*Branch)
        LiveRegUnits::accumulateUsedDefed(MI, Written, Read, TRI);
  Register Counter = Branch->getOperand(0).getReg();
  if (!Written.available(Counter))
    return {};
  Written.addReg(Counter);
  SmallVector<uint64_t> Ops = findStart(Counter, Before, Written);
  if (!Ops.empty())
    Ops.append({DW_OP_bregx,
                uint64_t(TRI->getDwarfRegNum(Counter, /*isEH=*/false)), 0,
                DW_OP_minus});
  return Ops;
}

namespace {
class ColossusIterations : public MachineFunctionPass {
public:
  static char ID;

  ColossusIterations() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineLoopInfoWrapperPass>();
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

char ColossusIterations::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusIterations, DEBUG_TYPE, PASS_NAME, false, false)
INITIALIZE_PASS_DEPENDENCY(MachineLoopInfoWrapperPass)
INITIALIZE_PASS_END(ColossusIterations, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusIterationsPass() {
  return new ColossusIterations;
}

bool ColossusIterations::runOnMachineFunction(MachineFunction &MF) {
  if (!MF.getFunction().getSubprogram())
    return false;
  MachineLoopInfo &MLI = getAnalysis<MachineLoopInfoWrapperPass>().getLI();
  for (MachineLoop *L : MLI.getLoopsInPreorder())
    if (SmallVector<uint64_t> Done = findIterationsDone(*L); !Done.empty())
      for (MachineBasicBlock *MBB : L->blocks())
        for (MachineInstr &MI : *MBB)
          if (getIterationDepth(MI) == L->getLoopDepth())
            replaceIteration(MI, Done);
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (getIterationDepth(MI))
        endValue(MI);
  return true;
}
