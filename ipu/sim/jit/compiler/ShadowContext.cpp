//===-- ShadowContext.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Once an instruction is inlined, its registers are at fixed offsets:
//
//   %a = load Context.m1            %a = load Copy.m1
//   store %a, Context.m2     =>     store %a, Copy.m2
//                                   ...
//                                   store (load Copy.m2), Context.m2
//
// Committing on the way, and not at the exits of a region, leaves those nothing
// to save. Keeping every register alive for them would cost more.

#include "ipu/sim/jit/compiler/ShadowContext.h"
#include "ipu/sim/core/Context.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace ipu::sim;
using namespace ipu::sim::jit;
using namespace llvm;

static constexpr uint64_t CopySize = offsetof(Context, PC);
/// Clang may load a whole vector to get its first lane, and so read past the
/// end.
static constexpr uint64_t Slack = 12;
static_assert(offsetof(Context, Regs) == 0);

namespace {
struct Access {
  Use *Pointer;
  /// If not IsExact, the start of the array that it indexes.
  uint64_t Offset;
  bool IsExact;
};
} // namespace

static SmallVector<Access> findAccesses(llvm::Instruction &Base) {
  SmallVector<Access> Found, Pending;
  SmallPtrSet<Use *, 4> Merged;
  auto Follow = [&](Value &Pointer, uint64_t Offset, bool IsExact) {
    for (Use &U : Pointer.uses())
      Pending.push_back({&U, Offset, IsExact});
  };
  Follow(Base, 0, true);
  while (!Pending.empty()) {
    Access A = Pending.pop_back_val();
    User *U = A.Pointer->getUser();
    if (auto *Element = dyn_cast<GEPOperator>(U)) {
      MapVector<Value *, APInt> Variables;
      APInt Constant(64, 0);
      Element->collectOffset(Base.getDataLayout(), 64, Variables, Constant);
      Follow(*U, A.Offset + Constant.getSExtValue(),
             A.IsExact && Variables.empty());
    } else if (isa<PHINode, SelectInst>(U)) {
      if (Merged.insert(A.Pointer).second)
        Follow(*U, A.Offset, false);
    } else if (isa<LoadInst, StoreInst, MemIntrinsic>(U)) {
      Found.push_back(A);
    }
  }
  return Found;
}

ShadowContext::ShadowContext(IRBuilderBase &Builder, Value *Context)
    : Builder(Builder), Real(Context),
      Copy(Builder.CreateAlloca(
          ArrayType::get(Builder.getInt8Ty(), CopySize + Slack))),
      Saved(Builder.CreateAlloca(Copy->getAllocatedType())) {
  Copy->setAlignment(Align(alignof(sim::Context)));
  Saved->setAlignment(Copy->getAlign());
  refill();
}

Value *ShadowContext::getField(Value *Base, uint64_t Offset) {
  return Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), Base, Offset);
}

void ShadowContext::refill() {
  assert(Written.empty() && "a write would be lost");
  Builder.CreateMemCpy(Copy, Copy->getAlign(), Real, Copy->getAlign(),
                       CopySize);
  for (unsigned Place = 0; Place != Context::Sink; ++Place)
    if (Context::ZeroPlaces >> Place & 1)
      Builder.CreateStore(Builder.getInt32(0), getField(Copy, 4 * Place));
}

void ShadowContext::noteWrite(Piece New) {
  // Only the bundle that has written to the sink or to staging reads it.
  if (New.Offset >= 4 * Context::Sink && New.Offset < sizeof(Context::Regs))
    return;
  erase_if(Written, [&](const Piece &Old) {
    return Old.Offset >= New.Offset &&
           Old.Offset + Old.Size <= New.Offset + New.Size;
  });
  Written.push_back(New);
}

bool ShadowContext::redirect(function_ref<void(Value *)> Emit) {
  auto *StandIn = cast<llvm::Instruction>(Builder.CreateFreeze(Real));
  Emit(StandIn);
  IRBuilderBase::InsertPointGuard Scope(Builder);
  bool WritesRest = false;
  for (const Access &A : findAccesses(*StandIn)) {
    auto *I = cast<llvm::Instruction>(A.Pointer->getUser());
    auto *Bulk = dyn_cast<MemIntrinsic>(I);
    bool IsWrite =
        Bulk ? A.Pointer == &Bulk->getRawDestUse() : isa<StoreInst>(I);
    if (A.Offset >= CopySize) {
      WritesRest |= IsWrite;
      continue;
    }
    Type *Kind = Bulk ? nullptr : getLoadStoreType(I);
    uint64_t Size = UINT32_MAX;
    if (!Bulk)
      Size = I->getDataLayout().getTypeStoreSize(Kind);
    else if (auto *Length = dyn_cast<ConstantInt>(Bulk->getLength()))
      Size = Length->getZExtValue();
    IsSound &= A.IsExact &&
               A.Offset + Size <= CopySize + (isa<LoadInst>(I) ? Slack : 0);
    Builder.SetInsertPoint(I);
    A.Pointer->set(getField(Copy, A.Offset));
    if (IsWrite)
      noteWrite({A.Offset, Size, Kind});
  }
  StandIn->replaceAllUsesWith(Real);
  StandIn->eraseFromParent();
  return WritesRest;
}

void ShadowContext::commit() {
  if (IsDeferring)
    Builder.CreateMemCpy(Saved, Copy->getAlign(), Copy, Copy->getAlign(),
                         CopySize);
  else
    store(std::exchange(Written, {}), Copy);
}

void ShadowContext::flush(ArrayRef<BasicBlock *> Blocks) {
  IRBuilderBase::InsertPointGuard Scope(Builder);
  for (BasicBlock *Block : Blocks) {
    Builder.SetInsertPoint(Block, Block->begin());
    store(Written, Saved);
  }
  Written.clear();
  IsDeferring = false;
}

void ShadowContext::store(ArrayRef<Piece> Pieces, AllocaInst *Source) {
  for (const Piece &P : Pieces) {
    Value *From = getField(Source, P.Offset), *To = getField(Real, P.Offset);
    Align Alignment = commonAlignment(Copy->getAlign(), P.Offset);
    if (P.Type)
      Builder.CreateAlignedStore(
          Builder.CreateAlignedLoad(P.Type, From, Alignment), To, Alignment);
    else
      Builder.CreateMemCpy(To, Alignment, From, Alignment, P.Size);
  }
}
