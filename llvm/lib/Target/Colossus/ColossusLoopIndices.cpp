//===-- ColossusLoopIndices.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Pointers and a counter leave no register to hold a loop's index. It gets a
// fallback in terms of the number of iterations that are done:
//
//   %i = phi [3, ...], [%i + 2, ...]
//   #dbg_value(%i, "i")          =>   #dbg_value(%i, "i")
//                                     #dbg_value(3, ".fallback", + done * 2)
//
// This runs before strength reduction removes the index.

#include "Colossus.h"
#include "ColossusFallbacks.h"
#include "ColossusLoopVariables.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/InitializePasses.h"

using namespace llvm;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "colossus-loop-indices"
#define PASS_NAME "Colossus loop indices"

namespace {
/// A value that is Start + Offset + Step * the iterations that are done.
struct Index {
  Value *Start;
  int64_t Offset, Step;
};
} // namespace

/// Whether HardwareLoops has marked \p L.
static bool isCounted(const Loop &L) {
  BasicBlock *Latch = L.getLoopLatch();
  return Latch && L.getLoopPredecessor() &&
         match(Latch->getTerminator(),
               m_Br(m_Intrinsic<Intrinsic::loop_decrement>(), m_BasicBlock(),
                    m_BasicBlock()));
}

/// Splits \p V into another value and a constant.
static std::pair<Value *, int64_t> splitOffset(Value *V, const DataLayout &DL) {
  Value *Base;
  const APInt *Added;
  if (match(V, m_AddLike(m_Value(Base), m_APInt(Added))))
    return {Base, Added->getSExtValue()};
  APInt Bytes(32, 0);
  if (V->getType()->isPointerTy())
    V = V->stripAndAccumulateConstantOffsets(DL, Bytes,
                                             /*AllowNonInbounds=*/true);
  return {V, Bytes.getSExtValue()};
}

// ScalarEvolution would find more, but it remembers what it is asked, and -g
// must not change the code.
static std::optional<Index> findIndex(Value *V, const Loop &L) {
  const DataLayout &DL = L.getHeader()->getDataLayout();
  if (!V->getType()->isIntOrPtrTy() || DL.getTypeSizeInBits(V->getType()) > 32)
    return std::nullopt;
  auto [Base, Offset] = splitOffset(V, DL);
  auto *Phi = dyn_cast<PHINode>(Base);
  if (!Phi || Phi->getParent() != L.getHeader())
    return std::nullopt;
  auto [Last, Step] =
      splitOffset(Phi->getIncomingValueForBlock(L.getLoopLatch()), DL);
  if (Last != Phi)
    return std::nullopt;
  return Index{Phi->getIncomingValueForBlock(L.getLoopPredecessor()), Offset,
               Step};
}

/// Rewrites \p Record in terms of the iteration, if it has an index of \p L.
static bool describeByIteration(DbgVariableRecord &Record, const Loop *L) {
  if (!L || !isCounted(*L) || Record.isKillLocation())
    return false;
  bool Changed = false;
  for (unsigned Number : seq(Record.getNumVariableLocationOps())) {
    std::optional<Index> Found =
        findIndex(Record.getVariableLocationOp(Number), *L);
    if (!Found)
      continue;
    SmallVector<uint64_t> Ops;
    DIExpression::appendOffset(Ops, Found->Offset);
    Colossus::addIterations(Ops, L->getLoopDepth(), Found->Step);
    Record.setExpression(DIExpression::appendOpsToArg(
        Record.getExpression(), Ops, Number, /*StackValue=*/true));
    Record.replaceVariableLocationOp(Number, Found->Start);
    Changed = true;
  }
  return Changed;
}

/// Whether \p Record gives the value of a whole variable, and not its address.
static bool isPlain(DbgVariableRecord *Record) {
  const DIExpression *Expr = Record->getExpression();
  return Record->isDbgValue() && !Expr->isFragment() &&
         (!Expr->isComplex() || Expr->isImplicit());
}

/// \p Records are all those of one variable.
static void addFallbacks(ArrayRef<DbgVariableRecord *> Records,
                         const LoopInfo &LI) {
  SmallVector<DbgVariableRecord *> Fallbacks;
  bool IsIndex = false;
  for (DbgVariableRecord *Record : Records) {
    DbgVariableRecord *Fallback = Fallbacks.emplace_back(Record->clone());
    if (describeByIteration(*Fallback, LI.getLoopFor(Record->getParent())))
      IsIndex = true;
    else
      Fallback->setKillLocation();
  }
  for (auto [Record, Fallback] : zip(Records, Fallbacks)) {
    if (!IsIndex) {
      Fallback->deleteRecord();
      continue;
    }
    Fallback->setVariable(Colossus::getFallback(*Record->getVariable()));
    Fallback->insertAfter(Record);
  }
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
  MapVector<DebugVariable, SmallVector<DbgVariableRecord *>> Variables;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      Variables[{Record.getVariable(), std::nullopt,
                 Record.getDebugLoc().getInlinedAt()}]
          .push_back(&Record);
  for (ArrayRef<DbgVariableRecord *> Records : make_second_range(Variables))
    if (all_of(Records, isPlain))
      addFallbacks(Records, LI);
  return true;
}
