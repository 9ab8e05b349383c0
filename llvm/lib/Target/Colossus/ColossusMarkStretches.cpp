//===-- ColossusMarkStretches.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Marks the stretches of a function as Clang wrote it, where every variable is
// in memory. One begins with each block, and after each write that may be to a
// variable. A call that may write has a stretch of its own.
//
// A variable's versions are those of SSA form, named by their first stretches.

#include "ColossusStretches.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/IteratedDominanceFrontier.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::Colossus;

namespace {
class StretchMarker {
public:
  explicit StretchMarker(Function &F) : F(F), DT(F), LI(DT) {}

  void run();

private:
  struct Home {
    SmallVector<const DILocalVariable *, 1> Variables;
    bool Escapes = false;
    /// The stretches that begin with a write to it.
    SmallVector<unsigned> Writes;
  };

  bool findHomes();
  void divide(BasicBlock &BB);
  void begin(Instruction &First, Home *Written);
  Home *findWritten(Instruction &I);
  StretchTable::Versions findVersions(ArrayRef<unsigned> Writes);
  SmallVector<unsigned> addLoopTests(ArrayRef<unsigned> Writes) const;

  Function &F;
  // Any that the pass manager kept would make later passes differ under -g.
  DominatorTree DT;
  LoopInfo LI;
  MapVector<const Value *, Home> Homes;
  /// Stands for all those that escape.
  Home Memory;
  /// The first instruction of each stretch.
  SmallVector<Instruction *> Starts;
  DenseMap<const BasicBlock *, unsigned> FirstStretches, LastStretches;
  StretchTable Table;
};
} // namespace

/// Returns false if the function has its marks already.
bool StretchMarker::findHomes() {
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
      if (StretchTable::isMark(*Record.getVariable()))
        return false;
      if (!Record.isDbgDeclare() || Record.isKillLocation())
        continue;
      const Value *Address = getUnderlyingObject(Record.getValue());
      Home &H = Homes[Address];
      H.Variables.push_back(Record.getVariable());
      H.Escapes |= !isa<AllocaInst>(Address) ||
                   Record.getExpression()->startsWithDeref() ||
                   PointerMayBeCaptured(Address, /*ReturnCaptures=*/true,
                                        /*StoreCaptures=*/true);
      Memory.Escapes |= H.Escapes;
    }
  return true;
}

/// Null if \p I changes no variable.
StretchMarker::Home *StretchMarker::findWritten(Instruction &I) {
  if (!I.mayWriteToMemory() || isa<LoadInst>(I) || I.isLifetimeStartOrEnd())
    return nullptr;
  const Value *Address = getLoadStorePointerOperand(&I);
  if (auto *Copy = dyn_cast<MemIntrinsic>(&I))
    Address = Copy->getDest();
  if (Address) {
    // A parameter has its first value throughout the first stretch.
    if (!I.getDebugLoc() && isa<Argument>(I.getOperand(0)))
      return nullptr;
    Address = getUnderlyingObject(Address, /*MaxLookup=*/0);
    if (auto *Found = Homes.find(Address); Found != Homes.end())
      return &Found->second;
    if (isIdentifiedObject(Address))
      return nullptr;
  }
  return Memory.Escapes ? &Memory : nullptr;
}

void StretchMarker::begin(Instruction &First, Home *Written) {
  if (Starts.empty() || Starts.back() != &First)
    Starts.push_back(&First);
  if (Written)
    Written->Writes.push_back(Starts.size() - 1);
}

void StretchMarker::divide(BasicBlock &BB) {
  // The inliner takes allocas to the caller's entry, with their records.
  BasicBlock::iterator First = BB.getFirstNonPHIOrDbgOrAlloca();
  begin(*First, nullptr);
  FirstStretches[&BB] = Starts.size() - 1;
  for (Instruction &I : make_range(First, BB.end())) {
    Home *Written = findWritten(I);
    if (Written == &Memory && isa<CallBase>(I))
      begin(I, Written);
    if (const DILocation *Loc = I.getDebugLoc(); Loc && Loc->getLine())
      Table.Lines.emplace_back(Loc->getLine(), Starts.size() - 1);
    if (Written && !I.isTerminator())
      begin(*I.getNextNode(), Written);
  }
  LastStretches[&BB] = Starts.size() - 1;
}

StretchTable::Versions StretchMarker::findVersions(ArrayRef<unsigned> Writes) {
  SmallPtrSet<BasicBlock *, 8> Writers;
  for (unsigned Stretch : Writes)
    Writers.insert(Starts[Stretch]->getParent());
  ForwardIDFCalculator Frontier(DT);
  Frontier.setDefiningBlocks(Writers);
  SmallVector<BasicBlock *> Found;
  Frontier.calculate(Found);
  SmallPtrSet<BasicBlock *, 8> Joins(Found.begin(), Found.end());

  StretchTable::Versions Changes;
  SmallVector<unsigned> Versions(Starts.size());
  for (unsigned Stretch : seq<unsigned>(1, Starts.size())) {
    BasicBlock *BB = Starts[Stretch]->getParent();
    if (binary_search(Writes, Stretch))
      Versions[Stretch] = Stretch;
    else if (BB == Starts[Stretch - 1]->getParent())
      Versions[Stretch] = Versions[Stretch - 1];
    else if (Joins.contains(BB))
      Versions[Stretch] = Stretch;
    else
      Versions[Stretch] =
          Versions[LastStretches.at(DT[BB]->getIDom()->getBlock())];
    if (Versions[Stretch] != Versions[Stretch - 1])
      Changes.emplace_back(Stretch, Versions[Stretch]);
  }
  return Changes;
}

/// Adds the stretches that follow a test of any loop in which \p Writes are.
SmallVector<unsigned>
StretchMarker::addLoopTests(ArrayRef<unsigned> Writes) const {
  SmallVector<BasicBlock *> Tests;
  SmallPtrSet<const Loop *, 4> Seen;
  for (unsigned Stretch : Writes)
    for (const Loop *L = LI.getLoopFor(Starts[Stretch]->getParent());
         L && Seen.insert(L).second; L = L->getParentLoop())
      L->getExitingBlocks(Tests);
  SmallVector<unsigned> All(Writes);
  for (const BasicBlock *Test : Tests)
    for (const BasicBlock *Next : successors(Test))
      All.push_back(FirstStretches.at(Next));
  sort(All);
  return All;
}

void StretchMarker::run() {
  if (!findHomes())
    return;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    divide(*BB);
  sort(Table.Lines);
  Table.Lines.erase(llvm::unique(Table.Lines), Table.Lines.end());
  Table.Memory = findVersions(addLoopTests(Memory.Writes));
  for (const Home &H : make_second_range(Homes))
    if (H.Escapes || !H.Writes.empty())
      for (const DILocalVariable *V : H.Variables)
        Table.Variables[V] = {findVersions(H.Writes),
                              findVersions(addLoopTests(H.Writes)), H.Escapes};
  if (Table.Variables.empty())
    return;

  LLVMContext &Context = F.getContext();
  DILocalVariable *Mark = Table.createMark(*F.getSubprogram());
  DILocation *Loc = DILocation::get(Context, 0, 0, F.getSubprogram());
  for (auto [Stretch, First] : enumerate(Starts))
    First->getParent()->insertDbgRecordBefore(
        DbgVariableRecord::createDbgVariableRecord(
            ConstantInt::get(Type::getInt32Ty(Context), Stretch), Mark,
            DIExpression::get(Context, {}), Loc),
        First->getIterator());
}

PreservedAnalyses ColossusMarkStretchesPass::run(Function &F,
                                                 FunctionAnalysisManager &) {
  if (F.getSubprogram() && F.IsNewDbgInfoFormat)
    StretchMarker(F).run();
  return PreservedAnalyses::all();
}
