//===-- ColossusPointerCalls.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Worker code passes floats in other registers than the other modes do, and a
// pointer may lead to a function of any mode. So a call that passes floats
// through one first searches the linker's table of the other mode's functions:
//
//                         if (p is in the table)
//   r = p(x)       =>       r = bridge(p, x)
//                         else
//                           r = p(x)
//
// The bridge is of the other mode, and gets the values through memory. A
// program of one mode has no table, and pays for a test of its address.
//
// The supervisor cannot run worker code, so it calls the twin that the table
// gives. Without one it makes the plain call, which stops it.

#include "ColossusPointerCalls.h"
#include "ColossusTargetMachine.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

using namespace llvm;

#define DEBUG_TYPE "colossus-pointer-calls"
#define PASS_NAME "Colossus calls through pointers"

namespace {
class ColossusPointerCalls : public ModulePass {
public:
  static char ID;
  ColossusPointerCalls() : ModulePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnModule(Module &M) override;

private:
  bool isWorkerCode(const Function &F) const {
    return getAnalysis<TargetPassConfig>()
        .getTM<ColossusTargetMachine>()
        .getSubtargetImpl(F)
        ->hasAuxPipeline();
  }
  bool mayCrossModes(const CallInst &Call) const;
};
} // namespace

bool ColossusPointerCalls::mayCrossModes(const CallInst &Call) const {
  if (Call.isInlineAsm() || Call.isMustTailCall() ||
      !ColossusABI::usesAuxRegisters(*Call.getFunctionType()))
    return false;
  if (Call.isIndirectCall())
    return true;
  const Function *Callee = Call.getCalledFunction();
  return Callee && !Callee->isIntrinsic() &&
         Call.hasFnAttr(ColossusABI::PointerCallAttribute) &&
         (!Callee->hasExactDefinition() ||
          isWorkerCode(*Callee) != isWorkerCode(*Call.getFunction()));
}

/// The arguments of \p Call, and then its result if it has one.
static StructType *getValuesType(const CallInst &Call) {
  SmallVector<Type *> Types;
  for (const Value *Argument : Call.args())
    Types.push_back(Argument->getType());
  if (!Call.getType()->isVoidTy())
    Types.push_back(Call.getType());
  return StructType::get(Call.getContext(), Types);
}

/// Makes `void bridge(ptr callee, ptr values)`, which does \p Call in \p Mode.
static Function *createBridge(CallInst &Call, StringRef Mode) {
  Function &Caller = *Call.getFunction();
  IRBuilder<> B(Call.getContext());
  Function *Bridge = Function::Create(
      FunctionType::get(B.getVoidTy(), {B.getPtrTy(), B.getPtrTy()}, false),
      GlobalValue::InternalLinkage, "__ipu_call_as_" + Mode,
      Caller.getParent());
  Bridge->addFnAttr("target-features", ("+" + Mode).str());
  Bridge->setDoesNotThrow();
  for (StringRef Name :
       {StringRef("target-cpu"), StringRef(ColossusABI::StackCheckAttribute)})
    if (Caller.hasFnAttribute(Name))
      Bridge->addFnAttr(Caller.getFnAttribute(Name));

  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Bridge));
  StructType *Ty = getValuesType(Call);
  auto GetSlot = [&](unsigned Index) {
    return B.CreateStructGEP(Ty, Bridge->getArg(1), Index);
  };
  SmallVector<Value *> Arguments;
  for (unsigned Index = 0; Index != Call.arg_size(); ++Index)
    Arguments.push_back(
        B.CreateLoad(Ty->getElementType(Index), GetSlot(Index)));
  CallInst *Copy =
      B.CreateCall(Call.getFunctionType(), Bridge->getArg(0), Arguments);
  Copy->setAttributes(Call.getAttributes().removeFnAttributes(B.getContext()));
  Copy->setCallingConv(Call.getCallingConv());
  if (!Call.getType()->isVoidTy())
    B.CreateStore(Copy, GetSlot(Call.arg_size()));
  B.CreateRetVoid();
  return Bridge;
}

/// Does \p Call in \p Mode, and returns its result if it has one.
static Value *callAs(IRBuilder<> &B, CallInst &Call, StringRef Mode) {
  StructType *Ty = getValuesType(Call);
  auto *Values = new AllocaInst(Ty, 0, "", Call.getFunction()->front().begin());
  for (auto [Index, Argument] : enumerate(Call.args()))
    B.CreateStore(Argument, B.CreateStructGEP(Ty, Values, Index));
  B.CreateCall(createBridge(Call, Mode), {Call.getCalledOperand(), Values});
  if (Call.getType()->isVoidTy())
    return nullptr;
  return B.CreateLoad(Call.getType(),
                      B.CreateStructGEP(Ty, Values, Call.arg_size()));
}

/// Searches the table \p Name for \p Callee, and branches to \p Absent unless
/// it is there. Leaves \p B where it is, and returns the entry.
static Value *search(IRBuilder<> &B, StringRef Name, unsigned EntryWords,
                     Value *Callee, BasicBlock *Absent) {
  BasicBlock *Start = B.GetInsertBlock();
  Module &M = *Start->getModule();
  Constant *Table = M.getOrInsertGlobal(Name, B.getPtrTy(), [&] {
    return new GlobalVariable(M, B.getPtrTy(), /*isConstant=*/true,
                              GlobalValue::ExternalWeakLinkage, nullptr, Name);
  });
  auto AddBlock = [&] {
    return BasicBlock::Create(B.getContext(), "", Start->getParent());
  };
  BasicBlock *Load = AddBlock(), *Compare = AddBlock(), *Found = AddBlock();
  B.CreateCondBr(B.CreateIsNull(Table), Absent, Load);

  B.SetInsertPoint(Load);
  PHINode *Entry = B.CreatePHI(B.getPtrTy(), 2);
  Value *Listed = B.CreateLoad(B.getPtrTy(), Entry);
  B.CreateCondBr(B.CreateIsNull(Listed), Absent, Compare);

  B.SetInsertPoint(Compare);
  Entry->addIncoming(Table, Start);
  Entry->addIncoming(B.CreateConstGEP1_32(B.getPtrTy(), Entry, EntryWords),
                     Compare);
  B.CreateCondBr(B.CreateICmpEQ(Listed, Callee), Found, Load);
  B.SetInsertPoint(Found);
  return Entry;
}

static Value *createAssembly(IRBuilder<> &B, StringRef Text,
                             StringRef Constraints, ArrayRef<Value *> Inputs) {
  SmallVector<Type *, 1> Types(Inputs.size(), B.getPtrTy());
  return B.CreateCall(
      InlineAsm::get(FunctionType::get(B.getPtrTy(), Types, false), Text,
                     Constraints, /*hasSideEffects=*/false),
      Inputs);
}

static void dispatch(CallInst &Call, bool FromWorker) {
  IRBuilder<> B(&Call);
  // The linker would refuse a direct call, though it may never be made.
  if (!Call.isIndirectCall())
    Call.setCalledOperand(
        createAssembly(B, "", "=r,0", Call.getCalledOperand()));
  Value *Callee = Call.getCalledOperand();

  BasicBlock *Start = Call.getParent();
  BasicBlock *Plain = Start->splitBasicBlock(&Call);
  BasicBlock *Rest = Plain->splitBasicBlock(Call.getNextNode());
  Plain->getTerminator()->setDebugLoc(Call.getDebugLoc());
  Start->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Start);

  PHINode *Target = nullptr;
  if (FromWorker) {
    search(B, ColossusABI::OtherCallees, 1, Callee, Plain);
  } else {
    Value *Entry = search(B, ColossusABI::WorkerCallees, 2, Callee, Plain);
    Value *Twin = B.CreateLoad(B.getPtrTy(),
                               B.CreateConstGEP1_32(B.getPtrTy(), Entry, 1));
    // The worker base reads zero in the supervisor.
    Value *Base = createAssembly(B, "mov $0, $$mworker_base", "=r", {});
    auto *OnWorker = BasicBlock::Create(B.getContext(), "", Start->getParent());
    B.CreateCondBr(B.CreateIsNull(Base), Plain, OnWorker);
    Target = PHINode::Create(B.getPtrTy(), 3, "", Plain->begin());
    for (BasicBlock *From : predecessors(Plain))
      Target->addIncoming(From == B.GetInsertBlock() ? Twin : Callee, From);
    B.SetInsertPoint(OnWorker);
  }

  if (Value *Bridged = callAs(B, Call, FromWorker ? "both" : "worker")) {
    PHINode *Result = PHINode::Create(Call.getType(), 2, "", Rest->begin());
    Call.replaceAllUsesWith(Result);
    Result->addIncoming(&Call, Plain);
    Result->addIncoming(Bridged, B.GetInsertBlock());
  }
  B.CreateBr(Rest);
  if (Target)
    Call.setCalledOperand(Target);
}

bool ColossusPointerCalls::runOnModule(Module &M) {
  SmallVector<CallInst *> Calls;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I); Call && mayCrossModes(*Call))
        Calls.push_back(Call);
  for (CallInst *Call : Calls)
    dispatch(*Call, isWorkerCode(*Call->getFunction()));
  return !Calls.empty();
}

char ColossusPointerCalls::ID = 0;
INITIALIZE_PASS(ColossusPointerCalls, DEBUG_TYPE, PASS_NAME, false, false)

ModulePass *llvm::createColossusPointerCallsPass() {
  return new ColossusPointerCalls();
}
