//===-- ColossusIntrinsicCalls.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Replaces the functions of <ipu_memory_intrinsics.h> by what they do:
//
//   %x = call float @ipu_float_load_postinc(ptr %at, i32 %n)
//
// becomes
//
//   %p = load ptr, ptr %at
//   %x = load float, ptr %p
//   %q = getelementptr float, ptr %p, i32 %n
//   store ptr %q, ptr %at
//
// The optimiser then keeps the pointer in a register, and selection joins the
// access and the addition in one instruction.

#include "ColossusCalls.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

static Type *parseType(StringRef Name, IRBuilder<> &B) {
  unsigned Lanes = Name.consume_back("2") ? 2 : Name.consume_back("4") ? 4 : 1;
  Type *Lane = StringSwitch<Type *>(Name)
                   .Case("half", B.getHalfTy())
                   .Case("float", B.getFloatTy())
                   .Cases("int", "uint", B.getInt32Ty())
                   .Cases("short", "ushort", B.getInt16Ty())
                   .Cases("char", "uchar", B.getInt8Ty())
                   .Default(nullptr);
  if (!Lane || Lanes == 1)
    return Lane;
  unsigned Bits = Lane->getScalarSizeInBits();
  return Bits > 8 && Bits * Lanes <= 64 ? FixedVectorType::get(Lane, Lanes)
                                        : nullptr;
}

static bool expand(CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isDeclaration())
    return false;
  StringRef Name = Callee->getName();
  if (!Name.consume_front("ipu_"))
    return false;
  bool IsLoad = Name.consume_back("_load_postinc");
  if (!IsLoad && !Name.consume_back("_store_postinc"))
    return false;

  IRBuilder<> B(&Call);
  Type *Ty = parseType(Name, B), *Ptr = B.getPtrTy(), *Int = B.getInt32Ty();
  if (!Ty || (!IsLoad && Ty->getPrimitiveSizeInBits() < 32))
    return false;
  if (Call.getFunctionType() !=
      (IsLoad ? FunctionType::get(Ty, {Ptr, Int}, false)
              : FunctionType::get(B.getVoidTy(), {Ptr, Ty, Int}, false)))
    return false;

  Value *Cursor = Call.getArgOperand(0);
  Value *Address = B.CreateLoad(Ptr, Cursor);
  if (IsLoad)
    Call.replaceAllUsesWith(B.CreateLoad(Ty, Address));
  else
    B.CreateStore(Call.getArgOperand(1), Address);
  B.CreateStore(B.CreateGEP(Ty, Address, Call.getArgOperand(IsLoad ? 1 : 2)),
                Cursor);
  Call.eraseFromParent();
  return true;
}

PreservedAnalyses ColossusIntrinsicCallsPass::run(Function &F,
                                                  FunctionAnalysisManager &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Call = dyn_cast<CallInst>(&I))
      Changed |= expand(*Call);
  return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                 : PreservedAnalyses::all();
}
