//===-- ColossusTrackStores.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Records a store as an assignment once it turns out to be to a variable, as
// one through a pointer or in an unrolled loop may:
//
//   store 5, ptr %x      =>      store 5, ptr %x
//                                  #dbg_assign(5, "x", %x)
//
// LLVM records only those that name the variable in the source. If it deleted
// one of the others, nothing would say that the variable's memory is stale.
//
// A record cannot name a part that only the run decides, such as `x[i]`. Such a
// store gets one of an artificial variable, which points at the real one.

#include "ColossusStackVariables.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

static void giveID(Instruction &I) {
  if (!I.hasMetadata(LLVMContext::MD_DIAssignID))
    I.setMetadata(LLVMContext::MD_DIAssignID,
                  DIAssignID::getDistinct(I.getContext()));
}

/// \p Home is the record that gives a variable the slot which \p I writes to.
static void track(Instruction &I, const at::AssignmentInfo &Info,
                  const DbgVariableRecord &Home) {
  LLVMContext &Context = I.getContext();
  uint64_t Size = Home.getVariable()->getSizeInBits().value_or(0);
  if (Home.getExpression()->getNumElements() ||
      Home.getAddressExpression()->getNumElements() || !Info.SizeInBits ||
      Info.OffsetInBits + Info.SizeInBits > Size)
    return;
  DIExpression *Whole = DIExpression::get(Context, {}), *Part = Whole;
  if (Info.SizeInBits != Size)
    Part = *DIExpression::createFragmentExpression(Whole, Info.OffsetInBits,
                                                   Info.SizeInBits);
  giveID(I);
  auto *Store = dyn_cast<StoreInst>(&I);
  DbgVariableRecord::createLinkedDVRAssign(
      &I,
      Store ? Store->getValueOperand()
            : PoisonValue::get(Type::getInt1Ty(Context)),
      Home.getVariable(), Part, I.getOperand(Store ? 1 : 0), Whole,
      Home.getDebugLoc());
}

static constexpr StringLiteral PartName = ".part";

static bool isOfSomePart(const DbgVariableRecord *Record) {
  const DILocalVariable *V = Record->getVariable();
  return V->isArtificial() && V->getName() == PartName;
}

static void trackSomePart(Instruction &Store, Value *Address) {
  auto *Slot = dyn_cast<AllocaInst>(getUnderlyingObject(Address));
  if (!Slot)
    return;
  LLVMContext &Context = Store.getContext();
  DIExpression *Whole = DIExpression::get(Context, {});
  for (DbgVariableRecord *Home : at::getDVRAssignmentMarkers(Slot)) {
    DILocalVariable *V = Home->getVariable();
    auto *Part = DILocalVariable::get(
        Context, V->getScope(), PartName, /*File=*/nullptr, /*Line=*/0,
        /*Type=*/nullptr, /*Arg=*/0, DINode::FlagArtificial, /*AlignInBits=*/0,
        MDTuple::get(Context, V));
    giveID(Store);
    DbgVariableRecord::createLinkedDVRAssign(
        &Store, ConstantInt::getTrue(Context), Part, Whole, Slot, Whole,
        Home->getDebugLoc());
  }
}

PreservedAnalyses ColossusTrackStoresPass::run(Function &F,
                                               FunctionAnalysisManager &) {
  if (!F.getSubprogram() || !F.IsNewDbgInfoFormat)
    return PreservedAnalyses::all();
  for (Instruction &I : instructions(F)) {
    std::optional<at::AssignmentInfo> Info;
    auto *Store = dyn_cast<StoreInst>(&I);
    if (Store)
      Info = at::getAssignmentInfo(F.getDataLayout(), Store);
    else if (auto *Copy = dyn_cast<MemIntrinsic>(&I))
      Info = at::getAssignmentInfo(F.getDataLayout(), Copy);
    auto Records = at::getDVRAssignmentMarkers(&I);
    if (isa<StoreInst, MemIntrinsic>(I) && !Info && Records.empty())
      trackSomePart(I, I.getOperand(Store ? 1 : 0));
    if (!Info || !all_of(Records, isOfSomePart))
      continue;
    // The copies that unrolling makes share an ID, and now differ in their
    // part.
    if (!Records.empty()) {
      at::deleteAssignmentMarkers(&I);
      auto *ID = cast<DIAssignID>(I.getMetadata(LLVMContext::MD_DIAssignID));
      for (Instruction *Copy : to_vector(at::getAssignmentInsts(ID)))
        Copy->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
    }
    for (DbgVariableRecord *Home : at::getDVRAssignmentMarkers(Info->Base))
      track(I, *Info, *Home);
  }
  return PreservedAnalyses::all();
}

/// A store to what is read again has only been replaced, as by a memset.
static bool isReadFrom(Instruction &Start, const Value *Slot,
                       BatchAAResults &AA) {
  auto Reads = [&](const Instruction &I) {
    return I.mayReadFromMemory() && !I.isLifetimeStartOrEnd() &&
           isRefSet(
               AA.getModRefInfo(&I, MemoryLocation::getBeforeOrAfter(Slot)));
  };
  BasicBlock &First = *Start.getParent();
  if (std::any_of(Start.getIterator(), First.end(), Reads))
    return true;
  df_iterator_default_set<BasicBlock *> Seen;
  for (BasicBlock *Next : successors(&First))
    for (BasicBlock *BB : depth_first_ext(Next, Seen))
      if (any_of(*BB, Reads))
        return true;
  return false;
}

void Colossus::endAtDeletedStores(Function &F, BatchAAResults &AA) {
  LLVMContext &Context = F.getContext();
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record :
         make_early_inc_range(filterDbgVars(I.getDbgRecordRange()))) {
      if (!isOfSomePart(&Record))
        continue;
      const MDTuple *Real = Record.getVariable()->getAnnotations().get();
      if (Real && Record.isDbgAssign() &&
          at::getAssignmentInsts(&Record).empty() &&
          (Record.isKillAddress() || !isReadFrom(I, Record.getAddress(), AA)))
        DbgVariableRecord::createDbgVariableRecord(
            PoisonValue::get(Type::getInt1Ty(Context)),
            cast<DILocalVariable>(Real->getOperand(0)),
            DIExpression::get(Context, {}), Record.getDebugLoc(), Record);
      Record.eraseFromParent();
    }
}
