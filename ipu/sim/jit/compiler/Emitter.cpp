//===-- Emitter.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Nothing here knows what an instruction does. Its definition is inlined with
// a constant Op, from which LLVM works out the registers and the operands.
//
// A block pays for all of its steps at its start. It commits its registers at
// its end, and after each step that changes anything else. A step that cannot
// simply retire leaves for the latest commit, and gives back the fuel from
// there on. The interpreter then issues those few steps again.

#include "ipu/sim/jit/compiler/Emitter.h"
#include "ipu/sim/jit/compiler/FrameAccesses.h"
#include "ipu/sim/jit/compiler/ShadowContext.h"
#include "ipu/sim/jit/compiler/Snippets.h"
#include "ipu/support/Errors.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace ipu;
using namespace ipu::sim;
using namespace ipu::sim::jit;
using namespace llvm;

namespace {
class Emitter {
public:
  Emitter(Module &M, const Architecture &Arch, const Region &R);
  Expected<Function *> emit();

private:
  void emitEntries();
  bool isTightLoop(unsigned Index);
  void emitTightLoop(unsigned Index);
  void emitBlock(const Region::Block &B);
  void emitEdges(const Region::Block &B, Value *Next);
  /// These return the next PC.
  Value *emitStep(const Step &S);
  Value *emitHalf(const Step &S, unsigned Half, bool AsCall);
  void callHandler(const Step &S, unsigned Half);
  void saveFloatState();
  void countJump(const Step &S, Value *Next);
  /// The bytes of the access of \p S, if they are in the frame. Otherwise null.
  Value *findInFrame(const Step &S);

  /// Makes the first of Unspent the step at which a failure resumes.
  void commit();
  /// A block that leaves for \p PC, and gives back the fuel of Unspent.
  BasicBlock *makeExit(Value *PC);
  void leaveIf(Value *Condition, BasicBlock *Exit);
  BasicBlock *makeBlock() { return BasicBlock::Create(M.getContext(), "", F); }
  Value *getMeter() { return Builder.CreateLoad(Builder.getInt64Ty(), Meter); }

  /// Null if there is no such snippet.
  Function *findSnippet(const Twine &Name);
  Function *findInstruction(const Op &I) {
    return findSnippet(snippets::Instruction + Twine(I.Form));
  }
  /// Passes the tile and the shadowed context before \p Arguments.
  Value *inlineSnippet(Function *Callee, ArrayRef<Value *> Arguments);
  Value *inlineCall(CallInst *Call);
  template <typename Object> Constant *embed(const Object &Bytes);
  template <typename Pointee> Constant *getAddress(Pointee *Pointer) {
    return ConstantExpr::getIntToPtr(
        Builder.getInt64(reinterpret_cast<uintptr_t>(Pointer)),
        Builder.getPtrTy());
  }

  Module &M;
  const Region &R;
  IRBuilder<> Builder;
  MDBuilder Weights;
  Function *F;
  Argument *T, *C;
  Constant *Arch;
  std::optional<ShadowContext> Shadow;
  /// The fuel, above BundleBits that count the bundles issued.
  AllocaInst *Meter;
  /// What an exit gives back. Were that added there, LLVM would keep the old
  /// Meter alive for it.
  AllocaInst *Refund;
  AllocaInst *SavedFloat;
  BasicBlock *Return;
  std::vector<BasicBlock *> Blocks;

  /// The steps of the block in hand that have been paid for and not yet issued.
  ArrayRef<Step> Unspent;
  BasicBlock *Failure = nullptr;
  /// Whether more than the shadow has changed since the last commit.
  bool HasEffects = false;
  /// Whether the step in hand has called a handler, which may set $FP_CTL.
  bool HasCalled = false;
  /// The bytes at $sp, for the steps from FrameBegin up to FrameEnd.
  Value *Frame = nullptr;
  const Step *FrameBegin = nullptr, *FrameEnd = nullptr;
};
} // namespace

Emitter::Emitter(Module &M, const Architecture &Architecture, const Region &R)
    : M(M), R(R), Builder(M.getContext()), Weights(M.getContext()) {
  Type *Pointer = Builder.getPtrTy(), *Wide = Builder.getInt64Ty();
  F = Function::Create(
      FunctionType::get(Wide, {Pointer, Pointer, Wide, Builder.getInt32Ty()},
                        /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, "region", M);
  F->setDoesNotThrow();
  T = F->getArg(0);
  C = F->getArg(1);
  // Tile memory lies apart from both, and each field is reached through one.
  T->addAttr(Attribute::NoAlias);
  C->addAttr(Attribute::NoAlias);
  Arch = embed(Architecture);

  Builder.SetInsertPoint(makeBlock());
  Meter = Builder.CreateAlloca(Wide);
  Refund = Builder.CreateAlloca(Wide);
  SavedFloat = Builder.CreateAlloca(
      ArrayType::get(Builder.getInt8Ty(), sizeof(FloatState)));
  Shadow.emplace(Builder, C);
  Return = makeBlock();
  for (size_t N = 0; N != R.Blocks.size(); ++N)
    Blocks.push_back(makeBlock());
}

template <typename Object> Constant *Emitter::embed(const Object &Bytes) {
  Constant *Data = ConstantDataArray::get(
      M.getContext(),
      ArrayRef(reinterpret_cast<const uint8_t *>(&Bytes), sizeof Bytes));
  auto *Global = new GlobalVariable(M, Data->getType(), /*isConstant=*/true,
                                    GlobalValue::PrivateLinkage, Data);
  Global->setAlignment(Align(alignof(Object)));
  return Global;
}

Function *Emitter::findSnippet(const Twine &Name) {
  Function *Found = M.getFunction(Name.str());
  if (Found)
    cantFail(Found->materialize());
  return Found;
}

Value *Emitter::inlineCall(CallInst *Call) {
  // The inliner needs a whole block, and leaves the result in its last part.
  ReturnInst *End =
      Builder.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
  InlineFunctionInfo Info;
  [[maybe_unused]] bool Inlined = InlineFunction(*Call, Info).isSuccess();
  assert(Inlined && "a snippet must be an ordinary function");
  Value *Result = End->getReturnValue();
  Builder.SetInsertPoint(End->getParent());
  End->eraseFromParent();

  for (CallBase *Inner : Info.InlinedCallSites) {
    if (Inner->getCalledOperand()->getName() != snippets::Leave) {
      for (Use &Argument : Inner->args())
        if (Argument->getType()->isPointerTy())
          Inner->addParamAttr(Argument.getOperandNo(), Attribute::NoCapture);
      continue;
    }
    BasicBlock *Block = Inner->getParent();
    Inner->eraseFromParent();
    Block->getTerminator()->eraseFromParent();
    BranchInst::Create(Failure, Block);
  }
  return Result;
}

Value *Emitter::inlineSnippet(Function *Callee, ArrayRef<Value *> Arguments) {
  Value *Result;
  HasEffects |= Shadow->redirect([&](Value *Context) {
    SmallVector<Value *> All = {T, Context};
    append_range(All, Arguments);
    Result = inlineCall(Builder.CreateCall(Callee, All));
  });
  return Result;
}

/// What \p Steps take off the Meter.
static uint64_t getPrice(ArrayRef<Step> Steps) {
  return (Steps.size() << BundleBits) -
         count_if(Steps, [](const Step &S) { return S.isBundle(); });
}

BasicBlock *Emitter::makeExit(Value *PC) {
  IRBuilderBase::InsertPointGuard Scope(Builder);
  Builder.SetInsertPoint(makeBlock());
  Builder.CreateStore(Builder.getInt64(getPrice(Unspent)), Refund);
  Builder.CreateStore(PC, Builder.CreateConstInBoundsGEP1_64(
                              Builder.getInt8Ty(), C, offsetof(Context, PC)));
  Builder.CreateBr(Return);
  return Builder.GetInsertBlock();
}

void Emitter::commit() {
  Shadow->commit();
  HasEffects = false;
  if (!Unspent.empty())
    Failure = makeExit(Builder.getInt32(Unspent.front().Where.getPC()));
}

void Emitter::leaveIf(Value *Condition, BasicBlock *Exit) {
  BasicBlock *Rest = makeBlock();
  Builder.CreateCondBr(Condition, Exit, Rest,
                       Weights.createUnlikelyBranchWeights());
  Builder.SetInsertPoint(Rest);
}

/// A handler changes the FloatState itself, which a later failure has to undo.
void Emitter::saveFloatState() {
  Value *State = Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), C,
                                                    offsetof(Context, Float));
  Builder.CreateMemCpy(SavedFloat, {}, State, {}, sizeof(FloatState));
  IRBuilder<> Undo(makeBlock());
  Undo.CreateMemCpy(State, {}, SavedFloat, {}, sizeof(FloatState));
  Undo.CreateBr(std::exchange(Failure, Undo.GetInsertBlock()));
}

void Emitter::callHandler(const Step &S, unsigned Half) {
  Type *Pointer = Builder.getPtrTy(), *Wide = Builder.getInt64Ty();
  CallInst *Left = Builder.CreateCall(
      FunctionType::get(Wide, {Pointer, Pointer, Pointer, Wide},
                        /*isVarArg=*/false),
      getAddress(S.Halves[Half]),
      {T, C, getAddress(&S.Ops[Half]), Builder.getInt64(1)});
  Left->addParamAttr(0, Attribute::NoCapture);
  Left->addParamAttr(1, Attribute::NoCapture);
  leaveIf(Builder.CreateIsNotNull(Left), Failure);
  Shadow->refill();
  Frame = nullptr; // It may have copied the page.
  HasEffects = HasCalled = true;
}

Value *Emitter::findInFrame(const Step &S) {
  if (!Frame || &S >= FrameEnd) {
    std::optional<FrameAccesses> Next = findFrameAccesses(Unspent);
    if (!Next)
      return nullptr;
    Frame = inlineSnippet(
        findSnippet(snippets::FindFrame),
        {Builder.getInt32(Next->Size), Builder.getInt1(Next->HasStore)});
    FrameBegin = &S;
    FrameEnd = &S + Next->Length;
  }
  std::optional<uint32_t> Offset = getFrameOffset(S);
  return Offset
             ? Builder.CreateConstGEP1_64(Builder.getInt8Ty(), Frame, *Offset)
             : nullptr;
}

static bool writesTile(const Function &Snippet) {
  return any_of(instructions(Snippet), [&](const llvm::Instruction &I) {
    return I.mayWriteToMemory() &&
           any_of(I.operand_values(), [&](const Value *V) {
             return getUnderlyingObject(V) == Snippet.getArg(0);
           });
  });
}

Value *Emitter::emitHalf(const Step &S, unsigned Half, bool AsCall) {
  const Op &I = S.Ops[Half];
  const InstructionForm &Form = getForm(Opcode(I.Form));
  if (AsCall) {
    assert(!Form.is(InstructionForm::Control) && "a branch must be inlined");
    callHandler(S, Half);
    return Builder.getInt32(I.PC + getIssueSize(I.Word));
  }
  Function *Definition = findInstruction(I);
  Value *Bytes = Half == 0 ? findInFrame(S) : nullptr;
  bool IsLogged = S.Where.has(Place::RunsAhead) &&
                  !(Bytes && repeatsFrameAccess(S, ArrayRef(FrameBegin, &S)));
  HasEffects |= Form.is(InstructionForm::Store) || writesTile(*Definition);
  return inlineSnippet(
      Definition,
      {embed(I), Arch, Builder.getInt1(S.Where.has(Place::InWorker)),
       Builder.getInt1(IsLogged),
       Builder.getInt1(S.Where.has(Place::RoundsToEven)),
       Builder.getInt1(Bytes),
       Bytes ? Bytes : ConstantPointerNull::get(Builder.getPtrTy())});
}

Value *Emitter::emitStep(const Step &S) {
  const Op &Main = S.Ops[0], &Aux = S.Ops[1];
  bool CallsMain = !findInstruction(Main);
  bool CallsAux = S.isBundle() && (CallsMain || !findInstruction(Aux));
  // Handlers and guards read the real context.
  if (CallsMain || CallsAux || S.Guard)
    commit();
  if (S.Guard)
    inlineSnippet(findSnippet(snippets::Guard + Twine(S.Guard->Index)),
                  {embed(Main), getAddress(S.Guard->Check)});
  HasEffects |= S.Guard.has_value();
  if (!S.isBundle())
    return emitHalf(S, 0, CallsMain);

  // As in the interpreter, the half that can be taken back goes first.
  if (CallsAux)
    saveFloatState();
  emitHalf(S, 1, CallsAux);
  Value *Next = emitHalf(S, 0, CallsMain);
  if (Aux.Destination[0] == Context::Staging) {
    unsigned Words = getForm(Opcode(Aux.Form)).Operands[0].numRegisters();
    assert((Words == 1 || Words == 2) && "staging holds no other result");
    inlineSnippet(findSnippet(snippets::CommitBundle),
                  {embed(Aux), Builder.getInt32(Words)});
  }
  if (S.Where.getRepeatEnd() != S.Where.getPC() + 8)
    return Next;
  return inlineSnippet(findSnippet(snippets::EndTurn),
                       {Builder.getInt32(S.Where.getRepeatFirst()),
                        Builder.getInt32(S.Where.getRepeatEnd())});
}

void Emitter::countJump(const Step &S, Value *Next) {
  const Op &Main = S.Ops[0];
  const uint32_t End = Main.PC + getIssueSize(Main.Word);
  if (!getForm(Opcode(Main.Form)).is(InstructionForm::Control) &&
      End != S.Where.getRepeatEnd())
    return;
  inlineSnippet(findSnippet(snippets::CountJump),
                {Builder.getInt32(End), Next, Builder.getInt32(Main.Word),
                 getAddress(S.CountSlowly)});
  HasEffects = true;
}

void Emitter::emitEdges(const Region::Block &B, Value *Next) {
  // Counted in words, a function's returns are dense enough for a jump table.
  const unsigned Shift = B.Edges.size() > 2 ? 2 : 0;
  SwitchInst *Switch = Builder.CreateSwitch(
      Shift ? Builder.CreateLShr(Next, Shift) : Next, makeExit(Next));
  // What has never been seen is rare, and not impossible.
  constexpr uint32_t Scale = 64;
  SmallVector<uint32_t> Counts = {Scale * B.Exits + 1};
  for (const Region::Edge &E : B.Edges) {
    Switch->addCase(
        Builder.getInt32(R.Blocks[E.To].getPlace().getPC() >> Shift),
        Blocks[E.To]);
    Counts.push_back(Scale * E.Count);
  }
  Switch->setMetadata(LLVMContext::MD_prof,
                      Weights.createBranchWeights(Counts));
}

void Emitter::emitBlock(const Region::Block &B) {
  Unspent = B.Steps;
  Frame = nullptr;
  Builder.CreateStore(
      Builder.CreateSub(getMeter(), Builder.getInt64(getPrice(Unspent))),
      Meter);
  commit();
  leaveIf(Builder.CreateIsNeg(getMeter()), Failure);
  for (;;) {
    Value *Next = emitStep(Unspent.front());
    if (B.getPlace().has(Place::IsCounted))
      countJump(Unspent.front(), Next);
    Unspent = Unspent.drop_front();
    if (std::exchange(HasCalled, false) &&
        B.getPlace().has(Place::RoundsToEven)) {
      commit();
      Value *Keeps = inlineSnippet(findSnippet(snippets::KeepsRounding), {});
      leaveIf(Builder.CreateNot(Keeps), makeExit(Next));
      HasEffects = true; // Failure no longer leads back to this step.
    }
    if (Unspent.empty()) {
      commit();
      return emitEdges(B, Next);
    }
    Value *Usual = Builder.getInt32(Unspent.front().Where.getPC());
    if (Next != Usual && !HasEffects)
      leaveIf(Builder.CreateICmpNE(Next, Usual), Failure);
    if (HasEffects) {
      commit();
      if (Next != Usual)
        leaveIf(Builder.CreateICmpNE(Next, Usual), makeExit(Next));
    }
  }
}

/// Whether a block mostly goes on to itself, and nothing in it reads the real
/// context.
bool Emitter::isTightLoop(unsigned Index) {
  const Region::Block &B = R.Blocks[Index];
  uint64_t Turns = 0, Ends = B.Exits;
  for (const Region::Edge &E : B.Edges)
    (E.To == Index ? Turns : Ends) += E.Count;
  return Turns > 2 * Ends && all_of(B.Steps, [&](const Step &S) {
           return !S.Guard && findInstruction(S.Ops[0]) &&
                  (!S.isBundle() || findInstruction(S.Ops[1]));
         });
}

/// Such a loop stores its registers only on the ways out of it.
void Emitter::emitTightLoop(unsigned Index) {
  SaveAndRestore OuterReturn(Return);
  SaveAndRestore OuterBlocks(Blocks);
  SmallVector<BasicBlock *> WaysOut;
  auto Intercept = [&](BasicBlock *&Target) {
    WaysOut.push_back(makeBlock());
    BranchInst::Create(std::exchange(Target, WaysOut.back()), WaysOut.back());
  };
  Intercept(Return);
  for (const Region::Edge &E : R.Blocks[Index].Edges)
    if (E.To != Index)
      Intercept(Blocks[E.To]);
  // The loop has a head of its own, so that it is entered in only one way.
  Builder.CreateBr(Blocks[Index] = makeBlock());
  Builder.SetInsertPoint(Blocks[Index]);
  Shadow->defer();
  emitBlock(R.Blocks[Index]);
  Shadow->flush(WaysOut);
}

void Emitter::emitEntries() {
  Builder.CreateStore(Builder.CreateShl(F->getArg(2), BundleBits), Meter);
  BasicBlock *Never = makeBlock();
  IRBuilder<>(Never).CreateUnreachable();
  SwitchInst *Switch = Builder.CreateSwitch(F->getArg(3), Never);
  for (auto [Index, B] : enumerate(R.Blocks))
    if (B.IsEntry)
      Switch->addCase(Builder.getInt32(Switch->getNumCases()), Blocks[Index]);
}

/// Says for each access whether it is to an argument of \p F, or through a
/// pointer that has been loaded. `noalias` promises that those never meet, but
/// LLVM ignores it once an argument has a hundred uses.
static void separateState(Function &F) {
  MDBuilder Builder(F.getContext());
  MDNode *State = MDNode::get(F.getContext(),
                              Builder.createAnonymousAliasScope(
                                  Builder.createAnonymousAliasScopeDomain()));
  for (llvm::Instruction &I : instructions(F)) {
    const Value *Pointer = getLoadStorePointerOperand(&I);
    if (!Pointer)
      continue;
    if (const Value *Base = getUnderlyingObject(Pointer); isa<Argument>(Base))
      I.setMetadata(LLVMContext::MD_alias_scope, State);
    else if (isa<LoadInst, IntToPtrInst>(Base))
      I.setMetadata(LLVMContext::MD_noalias, State);
  }
}

Expected<Function *> Emitter::emit() {
  emitEntries();
  for (auto [Index, B] : enumerate(R.Blocks)) {
    Builder.SetInsertPoint(Blocks[Index]);
    isTightLoop(Index) ? emitTightLoop(Index) : emitBlock(B);
  }
  Builder.SetInsertPoint(Return);
  Value *Left = Builder.CreateAdd(
      getMeter(), Builder.CreateLoad(Builder.getInt64Ty(), Refund));
  inlineSnippet(findSnippet(snippets::Finish),
                {Builder.CreateAnd(Left, maxUIntN(BundleBits))});
  Builder.CreateRet(Builder.CreateLShr(Left, BundleBits));
  separateState(*F);
  if (!Shadow->isSound())
    return makeError("an instruction picks a register as it runs");
  return F;
}

Expected<Function *> jit::emitRegion(Module &Snippets, const Architecture &Arch,
                                     const Region &R) {
  return Emitter(Snippets, Arch, R).emit();
}
