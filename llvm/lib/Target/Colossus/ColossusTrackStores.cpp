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
// store gets one of an artificial variable, which points at the real one. So
// does a call that would be deleted if nothing read what it writes.

#include "ColossusStackVariables.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

std::optional<at::AssignmentInfo>
Colossus::getAssignment(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return at::getAssignmentInfo(I.getDataLayout(), Store);
  if (const auto *Copy = dyn_cast<MemIntrinsic>(&I))
    return at::getAssignmentInfo(I.getDataLayout(), Copy);
  return std::nullopt;
}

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

static constexpr StringLiteral PartName = ".part", CallName = ".call";

static bool isOf(const DbgVariableRecord &Record, StringRef Name) {
  const DILocalVariable *V = Record.getVariable();
  return V->isArtificial() && V->getName() == Name;
}

static bool isOfSomePart(const DbgVariableRecord *Record) {
  return isOf(*Record, PartName);
}

/// The artificial variable that stands for \p V at a \p Line of the source.
static DILocalVariable *getStandIn(DILocalVariable *V, StringRef Name,
                                   unsigned Line = 0) {
  return DILocalVariable::get(V->getContext(), V->getScope(), Name,
                              V->getFile(), Line, /*Type=*/nullptr, /*Arg=*/0,
                              DINode::FlagArtificial, /*AlignInBits=*/0,
                              MDTuple::get(V->getContext(), V));
}

static void trackSomePart(Instruction &Store, Value *Address) {
  auto *Slot = dyn_cast<AllocaInst>(getUnderlyingObject(Address));
  if (!Slot)
    return;
  LLVMContext &Context = Store.getContext();
  DIExpression *Whole = DIExpression::get(Context, {});
  for (DbgVariableRecord *Home : at::getDVRAssignmentMarkers(Slot)) {
    giveID(Store);
    DbgVariableRecord::createLinkedDVRAssign(
        &Store, ConstantInt::getTrue(Context),
        getStandIn(Home->getVariable(), PartName), Whole, Slot, Whole,
        Home->getDebugLoc());
  }
}

static bool isWritingCall(const Instruction &I) {
  return isa<CallInst>(I) && I.mayWriteToMemory() && !I.isLifetimeStartOrEnd();
}

static unsigned getLine(const Instruction &I) {
  return I.getDebugLoc() ? I.getDebugLoc().getLine() : 0;
}

/// Whether a record of \p StandIn comes between \p Call and the next one.
static bool isTracked(CallInst &Call, const DILocalVariable *StandIn) {
  for (Instruction *I = Call.getNextNode(); I; I = I->getNextNode()) {
    for (DbgVariableRecord &Record : filterDbgVars(I->getDbgRecordRange()))
      if (Record.getVariable() == StandIn)
        return true;
    if (isWritingCall(*I))
      break;
  }
  return false;
}

/// A call cannot have an ID, so its record only follows it.
static void trackCall(CallInst &Call) {
  if (isa<IntrinsicInst>(Call) || !Call.onlyAccessesArgMemory() ||
      !Call.willReturn())
    return;
  LLVMContext &Context = Call.getContext();
  for (const Use &Argument : Call.args()) {
    auto *Slot = dyn_cast<AllocaInst>(getUnderlyingObject(Argument));
    if (!Slot || Call.onlyReadsMemory(Argument.getOperandNo()))
      continue;
    for (DbgVariableRecord *Home : at::getDVRAssignmentMarkers(Slot))
      if (DILocalVariable *StandIn =
              getStandIn(Home->getVariable(), CallName, getLine(Call));
          !isTracked(Call, StandIn))
        Call.getParent()->insertDbgRecordAfter(
            DbgVariableRecord::createDbgVariableRecord(
                ConstantInt::getTrue(Context), StandIn,
                DIExpression::get(Context, {}), Home->getDebugLoc()),
            &Call);
  }
}

PreservedAnalyses ColossusTrackStoresPass::run(Function &F,
                                               FunctionAnalysisManager &) {
  if (!F.getSubprogram() || !F.IsNewDbgInfoFormat)
    return PreservedAnalyses::all();
  for (Instruction &I : instructions(F)) {
    if (isWritingCall(I))
      trackCall(cast<CallInst>(I));
    std::optional<at::AssignmentInfo> Info = Colossus::getAssignment(I);
    auto Records = at::getDVRAssignmentMarkers(&I);
    if (isa<StoreInst, MemIntrinsic>(I) && !Info && Records.empty())
      trackSomePart(I, I.getOperand(isa<StoreInst>(I) ? 1 : 0));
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

static bool overwrites(const Instruction &I, const Value *Slot) {
  std::optional<at::AssignmentInfo> Info = Colossus::getAssignment(I);
  return Info && Info->Base == Slot && Info->StoreToWholeAlloca;
}

/// A store to what is read again has only been replaced, as by a memset.
static bool isReadFrom(const Instruction &Start, const Value *Slot,
                       BatchAAResults &AA) {
  SmallSetVector<const Instruction *, 8> Starts;
  Starts.insert(&Start);
  for (unsigned Next = 0; Next != Starts.size(); ++Next)
    for (const Instruction *I = Starts[Next]; I; I = I->getNextNode()) {
      if (I->mayReadFromMemory() && !I->isLifetimeStartOrEnd() &&
          isRefSet(AA.getModRefInfo(I, MemoryLocation::getBeforeOrAfter(Slot))))
        return true;
      if (overwrites(*I, Slot))
        break;
      if (I->isTerminator())
        for (const BasicBlock *BB : successors(I))
          Starts.insert(&BB->front());
    }
  return false;
}

static bool hasLostStore(DbgVariableRecord &Record, BatchAAResults &AA) {
  return Record.isDbgAssign() && at::getAssignmentInsts(&Record).empty() &&
         (Record.isKillAddress() ||
          !isReadFrom(*Record.getInstruction(), Record.getAddress(), AA));
}

/// Each record accounts for one call, so \p Claimed has those that are taken.
static bool
hasLostCall(DbgVariableRecord &Record,
            DenseSet<std::pair<const Instruction *, const MDNode *>> &Claimed) {
  const Instruction *I = Record.getInstruction()->getPrevNode();
  while (I && !isWritingCall(*I))
    I = I->getPrevNode();
  return !I || getLine(*I) != Record.getVariable()->getLine() ||
         !Claimed.insert({I, Record.getVariable()}).second;
}

void Colossus::endAtDeletedStores(Function &F, BatchAAResults &AA) {
  LLVMContext &Context = F.getContext();
  DenseSet<std::pair<const Instruction *, const MDNode *>> Claimed;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record :
         make_early_inc_range(filterDbgVars(I.getDbgRecordRange()))) {
      bool IsCall = isOf(Record, CallName);
      if (!IsCall && !isOfSomePart(&Record))
        continue;
      const MDTuple *Real = Record.getVariable()->getAnnotations().get();
      if (Real &&
          (IsCall ? hasLostCall(Record, Claimed) : hasLostStore(Record, AA)))
        DbgVariableRecord::createDbgVariableRecord(
            PoisonValue::get(Type::getInt1Ty(Context)),
            cast<DILocalVariable>(Real->getOperand(0)),
            DIExpression::get(Context, {}), Record.getDebugLoc(), Record);
      Record.eraseFromParent();
    }
}
