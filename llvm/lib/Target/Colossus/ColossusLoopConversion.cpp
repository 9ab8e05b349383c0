//===-- ColossusLoopConversion.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Turns the marks that HardwareLoops leaves into a counter in a register:
//
//     set.loop.iterations(%n)
//   loop:                             loop:
//     ...                       =>      %left = phi [%n, ...], [%next, %loop]
//     %more = loop.decrement(1)         %next = loop.decrement.reg(%left, 1)
//     br %more, %loop, %exit            %more = icmp ne %next, 0
//                                       br %more, %loop, %exit
//
// The intrinsic says that rpt can hold the count; any other loop gets a plain
// addition. Either way the result is an ordinary loop, which stays right
// whatever later passes do to it, until ColossusCountedLoops.cpp.
//
// This runs after strength reduction, which thus never sees the count.

#include "Colossus.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-loop-conversion"
#define PASS_NAME "Colossus loop conversion"

namespace {
class ColossusLoopConversion : public FunctionPass {
public:
  static char ID;

  ColossusLoopConversion() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<DominatorTreeWrapperPass>();
    AU.addRequired<LoopInfoWrapperPass>();
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

char ColossusLoopConversion::ID = 0;
INITIALIZE_PASS_BEGIN(ColossusLoopConversion, DEBUG_TYPE, PASS_NAME, false,
                      false)
INITIALIZE_PASS_DEPENDENCY(DominatorTreeWrapperPass)
INITIALIZE_PASS_DEPENDENCY(LoopInfoWrapperPass)
INITIALIZE_PASS_END(ColossusLoopConversion, DEBUG_TYPE, PASS_NAME, false, false)

FunctionPass *llvm::createColossusLoopConversionPass() {
  return new ColossusLoopConversion;
}

static IntrinsicInst *findMark(BasicBlock &BB, Intrinsic::ID Kind) {
  for (Instruction &I : reverse(BB))
    if (auto *Mark = dyn_cast<IntrinsicInst>(&I);
        Mark && Mark->getIntrinsicID() == Kind)
      return Mark;
  return nullptr;
}

/// The start is in the preheader, unless that has been split since.
static IntrinsicInst *findStart(const Loop &L, const DominatorTree &DT) {
  for (DomTreeNode *Node = DT[L.getHeader()]->getIDom(); Node;
       Node = Node->getIDom())
    if (IntrinsicInst *Start =
            findMark(*Node->getBlock(), Intrinsic::set_loop_iterations))
      return Start;
  return nullptr;
}

static bool hasNoEffect(const Loop &L, const Instruction &End) {
  auto IsInside = [&](const User *U) {
    return L.contains(cast<Instruction>(U));
  };
  return L.getNumBlocks() == 1 &&
         all_of(*L.getHeader(), [&](const Instruction &I) {
           return &I == &End ||
                  (!I.mayHaveSideEffects() && all_of(I.users(), IsInside));
         });
}

/// Counts down from the operand of Start, and returns whether any is left.
static Value *emitCounter(IntrinsicInst &Start, IntrinsicInst &End) {
  Value *Count = Start.getArgOperand(0);
  Type *Ty = Count->getType();
  IRBuilder<> Builder(&End);
  Value *Unknown = PoisonValue::get(Ty);
  Instruction *Next;
  if (End.getArgOperand(0)->getType() == Ty)
    Next = Builder.Insert(
        BinaryOperator::CreateAdd(Unknown, Constant::getAllOnesValue(Ty)));
  else
    Next = Builder.CreateIntrinsic(Intrinsic::loop_decrement_reg, Ty,
                                   {Unknown, ConstantInt::get(Ty, 1)});
  Next->setName("next");

  SSAUpdater Counter;
  Counter.Initialize(Ty, "left");
  Counter.AddAvailableValue(Start.getParent(), Count);
  Counter.AddAvailableValue(End.getParent(), Next);
  Next->setOperand(0, Counter.GetValueInMiddleOfBlock(End.getParent()));
  return Builder.CreateIsNotNull(Next, "more");
}

bool ColossusLoopConversion::runOnFunction(Function &F) {
  const LoopInfo &LI = getAnalysis<LoopInfoWrapperPass>().getLoopInfo();
  const auto &DT = getAnalysis<DominatorTreeWrapperPass>().getDomTree();
  bool Changed = false;
  for (BasicBlock &BB : F) {
    IntrinsicInst *End = findMark(BB, Intrinsic::loop_decrement);
    const Loop *L = LI.getLoopFor(&BB);
    IntrinsicInst *Start = End && L ? findStart(*L, DT) : nullptr;
    if (!Start)
      continue;

    End->replaceAllUsesWith(hasNoEffect(*L, *End)
                                ? ConstantInt::getFalse(F.getContext())
                                : emitCounter(*Start, *End));
    End->eraseFromParent();
    Value *Count = Start->getArgOperand(0);
    Start->eraseFromParent();
    RecursivelyDeleteTriviallyDeadInstructions(Count);
    Changed = true;
  }
  return Changed;
}
