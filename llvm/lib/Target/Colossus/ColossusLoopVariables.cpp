//===-- ColossusLoopVariables.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Keeps the variables of loops true, and their indices available.
//
// Pointers and a rpt leave no register to hold a loop's index. It is described
// by the number of iterations that are done, which the debugger knows and gives
// as one more register:
//
//   %i = phi [3, ...], [%i + 2, ...]
//   #dbg_value(%i, "i")                =>   #dbg_value(3, "i", + done * 2)
//
// Once it is known which loops are a rpt, that is dropped everywhere else.

#include "ColossusLoopVariables.h"
#include "ColossusSubtarget.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

/// The DWARF number of the iterations that are done; see docs/compiler.md.
static constexpr uint64_t IterationsDone = 64;

static bool readsIteration(DIExpression::ExprOperand Op) {
  return Op.getOp() == dwarf::DW_OP_bregx && Op.getArg(0) == IterationsDone;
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

static auto getRecords(Instruction &I) {
  return filterDbgVars(I.getDbgRecordRange());
}

//===----------------------------------------------------------------------===//
// Before the vectorizer
//===----------------------------------------------------------------------===//

PreservedAnalyses
ColossusEndLoopVariablesPass::run(Function &F, FunctionAnalysisManager &FAM) {
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    if (!L->isInnermost())
      continue;
    for (BasicBlock *Entry : predecessors(L->getHeader())) {
      if (L->contains(Entry))
        continue;
      SmallDenseSet<DebugVariable> Ended;
      for (BasicBlock *BB : L->blocks()) {
        for (Instruction &I : *BB) {
          for (DbgVariableRecord &Record : getRecords(I)) {
            if (!Record.isDbgValue() || !Ended.insert(&Record).second)
              continue;
            DbgVariableRecord *End = Record.clone();
            End->setKillLocation();
            Entry->insertDbgRecordBefore(End,
                                         Entry->getTerminator()->getIterator());
          }
        }
      }
    }
  }
  return PreservedAnalyses::all();
}

//===----------------------------------------------------------------------===//
// Before strength reduction
//===----------------------------------------------------------------------===//

/// A store that was sunk out of a loop has a line of the body, but comes after
/// the last step of the loop's variables. It is the loop's own work.
static void moveSunkStoresToLoop(const Loop &L) {
  Loop::LocRange Range = L.getLocRange();
  const DebugLoc &Start = Range.getStart(), &End = Range.getEnd();
  BasicBlock *Latch = L.getLoopLatch();
  if (!Start || !End || !Latch)
    return;
  for (BasicBlock *Exit : successors(Latch)) {
    if (L.contains(Exit))
      continue;
    for (Instruction &I : *Exit) {
      auto *Store = dyn_cast<StoreInst>(&I);
      if (!Store)
        continue;
      auto *Value = dyn_cast<Instruction>(Store->getValueOperand());
      const DebugLoc &DL = Store->getDebugLoc();
      if (Value && (L.contains(Value) || isa<PHINode>(Value)) && DL &&
          DL.getInlinedAt() == Start.getInlinedAt() &&
          DL.getLine() > Start.getLine() && DL.getLine() <= End.getLine())
        Store->setDebugLoc(Start);
    }
  }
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

  SmallVector<uint64_t> Ops = {dwarf::DW_OP_bregx, IterationsDone, 0};
  Ops.append({dwarf::DW_OP_consts, uint64_t(Step->getSExtValue()),
              dwarf::DW_OP_mul, dwarf::DW_OP_plus});
  Record.setExpression(
      DIExpression::prependOpcodes(Expr, Ops, /*StackValue=*/true));
  Record.replaceVariableLocationOp(
      0u, Offset ? ConstantExpr::getAdd(Start, Offset) : Start);
}

namespace {
class ColossusLoopVariables : public FunctionPass {
public:
  static char ID;

  ColossusLoopVariables() : FunctionPass(ID) {}
  StringRef getPassName() const override { return "Colossus loop variables"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<LoopInfoWrapperPass>();
    AU.setPreservesAll();
  }

  bool runOnFunction(Function &F) override {
    if (!F.getSubprogram())
      return false;
    LoopInfo &LI = getAnalysis<LoopInfoWrapperPass>().getLoopInfo();
    for (Loop *L : LI.getLoopsInPreorder()) {
      moveSunkStoresToLoop(*L);
      if (mayRepeat(*L))
        for (Instruction &I : *L->getHeader())
          for (DbgVariableRecord &Record : getRecords(I))
            describeByIteration(Record, *L);
    }
    return true;
  }
};
} // namespace

char ColossusLoopVariables::ID = 0;

FunctionPass *llvm::createColossusLoopVariablesPass() {
  return new ColossusLoopVariables;
}

//===----------------------------------------------------------------------===//
// Before LiveDebugValues
//===----------------------------------------------------------------------===//

static bool isRepeated(const MachineBasicBlock &MBB) {
  return any_of(MBB.terminators(), [](const MachineInstr &MI) {
    return MI.getOpcode() == Colossus::REPEAT_END;
  });
}

static void confineToLoop(MachineInstr &Value) {
  MachineBasicBlock &MBB = *Value.getParent();
  auto End = [](MachineInstr &MI) {
    MI.getDebugOperand(0).ChangeToRegister(Register(), /*isDef=*/false);
  };
  if (!isRepeated(MBB))
    return End(Value);
  for (MachineBasicBlock *Exit : MBB.successors())
    if (Exit != &MBB)
      End(*Exit->insert(Exit->begin(),
                        MBB.getParent()->CloneMachineInstr(&Value)));
}

namespace {
class ColossusLoopValues : public MachineFunctionPass {
public:
  static char ID;

  ColossusLoopValues() : MachineFunctionPass(ID) {}
  StringRef getPassName() const override { return "Colossus loop values"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!MF.getFunction().getSubprogram())
      return false;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        if (Colossus::dependsOnIteration(MI))
          confineToLoop(MI);
    // This chooses the LiveDebugValues that follows values, and not places. The
    // other takes a copy or spill in a loop's first iteration for that in all.
    MF.setUseDebugInstrRef(!MF.getFunction().hasOptNone());
    return true;
  }
};
} // namespace

char ColossusLoopValues::ID = 0;

FunctionPass *llvm::createColossusLoopValuesPass() {
  return new ColossusLoopValues;
}
