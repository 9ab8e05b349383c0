//===-- ColossusLoopIndices.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Pointers and a rpt leave no register to hold a loop's index. It is described
// by the number of iterations that are done, which the debugger knows and gives
// as one more register:
//
//   %i = phi [3, ...], [%i + 2, ...]
//   #dbg_value(%i, "i")                =>   #dbg_value(3, "i", + done * 2)
//
// This runs before strength reduction removes the index.

#include "Colossus.h"
#include "ColossusLoopVariables.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/InitializePasses.h"

using namespace llvm;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "colossus-loop-indices"
#define PASS_NAME "Colossus loop indices"

/// The DWARF number of the iterations that are done; see docs/compiler.md.
static constexpr uint64_t IterationsDone = 64;

static bool readsIteration(DIExpression::ExprOperand Op) {
  return Op.getOp() == dwarf::DW_OP_bregx && Op.getArg(0) == IterationsDone;
}

DIExpression *Colossus::addIterations(const DIExpression *Expr, int64_t Step) {
  SmallVector<uint64_t> Ops = {dwarf::DW_OP_bregx, IterationsDone, 0};
  Ops.append({dwarf::DW_OP_consts, uint64_t(Step), dwarf::DW_OP_mul,
              dwarf::DW_OP_plus});
  return DIExpression::prependOpcodes(Expr, Ops, /*StackValue=*/true);
}

bool Colossus::dependsOnIteration(const MachineInstr &Value) {
  return Value.isDebugValue() && !Value.isUndefDebugValue() &&
         any_of(Value.getDebugExpression()->expr_ops(), readsIteration);
}

void Colossus::lookAhead(MachineInstr &Value, int Ahead) {
  const DIExpression *Old = Value.getDebugExpression();
  SmallVector<uint64_t> Ops;
  for (DIExpression::ExprOperand Op : Old->expr_ops()) {
    Op.appendToVector(Ops);
    if (readsIteration(Op))
      Ops.back() += Ahead;
  }
  Value.getDebugExpressionOp().setMetadata(
      DIExpression::get(Old->getContext(), Ops));
}

/// HardwareLoops gives a narrow decrement to a loop whose count fits a rpt.
static bool mayRepeat(const Loop &L) {
  auto *Branch = dyn_cast<BranchInst>(L.getHeader()->getTerminator());
  Value *Decrement;
  return L.getNumBlocks() == 1 && Branch && Branch->isConditional() &&
         match(Branch->getCondition(),
               m_Intrinsic<Intrinsic::loop_decrement>(m_Value(Decrement))) &&
         !Decrement->getType()->isIntegerTy(32);
}

// ScalarEvolution would find more, but it remembers what it is asked, and -g
// must not change the code.
static void describeByIteration(DbgVariableRecord &Record, const Loop &L) {
  const DIExpression *Expr = Record.getExpression();
  if (!Record.isDbgValue() || Record.hasArgList() || Record.isKillLocation() ||
      (Expr->isComplex() && !Expr->isImplicit()))
    return;
  Value *Location = Record.getVariableLocationOp(0), *Index = Location;
  ConstantInt *Offset = nullptr, *Step;
  if (!match(Location, m_Add(m_Value(Index), m_ConstantInt(Offset))))
    Index = Location;
  auto *Phi = dyn_cast<PHINode>(Index);
  if (!Phi || Phi->getParent() != L.getHeader() ||
      !Phi->getType()->isIntegerTy(32) || !L.getLoopPredecessor())
    return;
  auto *Start = dyn_cast<ConstantInt>(
      Phi->getIncomingValueForBlock(L.getLoopPredecessor()));
  if (!Start || !match(Phi->getIncomingValueForBlock(L.getHeader()),
                       m_Add(m_Specific(Phi), m_ConstantInt(Step))))
    return;

  Record.setExpression(Colossus::addIterations(Expr, Step->getSExtValue()));
  Record.replaceVariableLocationOp(
      0u, Offset ? ConstantExpr::getAdd(Start, Offset) : Start);
}

namespace {
class ColossusLoopIndices : public FunctionPass {
public:
  static char ID;

  ColossusLoopIndices() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<LoopInfoWrapperPass>();
    AU.setPreservesAll();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

char ColossusLoopIndices::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusLoopIndices, DEBUG_TYPE, PASS_NAME, false, false)
INITIALIZE_PASS_DEPENDENCY(LoopInfoWrapperPass)
INITIALIZE_PASS_END(ColossusLoopIndices, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusLoopIndicesPass() {
  return new ColossusLoopIndices;
}

bool ColossusLoopIndices::runOnFunction(Function &F) {
  if (!F.getSubprogram())
    return false;
  LoopInfo &LI = getAnalysis<LoopInfoWrapperPass>().getLoopInfo();
  for (Loop *L : LI.getLoopsInPreorder())
    if (mayRepeat(*L))
      for (Instruction &I : *L->getHeader())
        for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
          describeByIteration(Record, *L);
  return true;
}
