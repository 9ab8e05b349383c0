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

#include "ColossusStackVariables.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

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
  if (!I.hasMetadata(LLVMContext::MD_DIAssignID))
    I.setMetadata(LLVMContext::MD_DIAssignID, DIAssignID::getDistinct(Context));
  auto *Store = dyn_cast<StoreInst>(&I);
  DbgVariableRecord::createLinkedDVRAssign(
      &I,
      Store ? Store->getValueOperand()
            : PoisonValue::get(Type::getInt1Ty(Context)),
      Home.getVariable(), Part, I.getOperand(Store ? 1 : 0), Whole,
      Home.getDebugLoc());
}

PreservedAnalyses ColossusTrackStoresPass::run(Function &F,
                                               FunctionAnalysisManager &) {
  if (!F.getSubprogram() || !F.IsNewDbgInfoFormat)
    return PreservedAnalyses::all();
  for (Instruction &I : instructions(F)) {
    std::optional<at::AssignmentInfo> Info;
    if (auto *Store = dyn_cast<StoreInst>(&I))
      Info = at::getAssignmentInfo(F.getDataLayout(), Store);
    else if (auto *Copy = dyn_cast<MemIntrinsic>(&I))
      Info = at::getAssignmentInfo(F.getDataLayout(), Copy);
    if (Info && at::getDVRAssignmentMarkers(&I).empty())
      for (DbgVariableRecord *Home : at::getDVRAssignmentMarkers(Info->Base))
        track(I, *Info, *Home);
  }
  return PreservedAnalyses::all();
}
