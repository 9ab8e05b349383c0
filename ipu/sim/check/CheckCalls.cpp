//===-- CheckCalls.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Calls, and the memory that comes and goes with them: heap blocks and frames.

#include "ipu/sim/check/Checker.h"
#include "ipu/sim/guard/Patterns.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

void Checker::call(const Context &C, const Op &I) {
  ContextState &S = Contexts[C.Id];
  S.Calls.call(*Tree, I.PC, I.PC + getIssueSize(I.Word), C.Regs[mreg::SP]);
  if (S.Active.Callee)
    return;
  if (Vertices && !C.isWorker() && !S.Running)
    if (const Vertex *Called = Vertices->find(C.Regs[0], C.PC);
        Called && Called->Entry == C.PC)
      enterVertex(C, Called);
  if (const Routine &Callee = Map->getRoutine(C.PC);
      Callee.Kind > Routine::Lock)
    beginRoutine(C, Callee);
}

void Checker::jump(const Tile &T, const Context &C, const Op &I) {
  ContextState &S = Contexts[C.Id];
  bool Returns = S.Calls.jump(C.PC, C.Regs[mreg::SP]);
  if (!S.Active.Callee) {
    // It was in the allocator already when the checkers were enabled.
    if (Map->getRoutine(I.PC).isAllocator())
      forgetHeap(T);
  } else if (S.Calls.calls().size() < S.Active.Depth) {
    if (Returns)
      endRoutine(C, S.Active);
    S.Active.Callee = nullptr;
    updateUnchecked(C.Id);
  }
  if (S.Calls.calls().size() < S.VertexDepth) {
    checkVertexEnd(T, C, /*HasSucceeded=*/C.Regs[0]);
    enterVertex(C, nullptr);
  }
}

//===----------------------------------------------------------------------===//
// The heap
//===----------------------------------------------------------------------===//

void Checker::beginRoutine(const Context &C, const Routine &Callee) {
  ContextState &S = Contexts[C.Id];
  S.Active.Callee = &Callee;
  S.Active.Depth = S.Calls.calls().size();
  S.Active.Entry = getSite(C);
  unsigned FirstNumber = Callee.TakesAux ? Context::FirstAux : 0;
  std::copy_n(&C.Regs[S.Active.isMaths() ? FirstNumber : 0],
              S.Active.Arguments.size(), S.Active.Arguments.begin());
  S.Active.Stored.reset();
  updateUnchecked(C.Id);
  if (Values && Callee.Kind == Routine::NarrowStore)
    if (const Bits &New = Values->getRegister(C.Id, std::max(FirstNumber, 1u));
        New.Undefined & maskTrailingOnes<uint32_t>(8 * Callee.Bytes))
      S.Active.Stored = New.From;
  // Another context may be given the block before this call has returned.
  if (Callee.Kind == Routine::Free || Callee.Kind == Routine::Realloc)
    S.Active.Old = release(C, C.Regs[1], S.Tags[1]);
}

void Checker::endRoutine(const Context &C, const ActiveCall &Ended) {
  uint32_t Result = C.Regs[0];
  auto [First, Second, Third, Fourth] = Ended.Arguments;
  if (Ended.Callee->isAllocator())
    Contexts[C.Id].Tags[0] = 0;
  switch (Ended.Callee->Kind) {
  case Routine::NarrowStore:
    // A word has one origin, and what was put there on purpose matters more.
    if (Values && Ended.Stored)
      Values->setWord(First, {Values->getWord(First).Undefined, *Ended.Stored});
    return;
  case Routine::SoftFloat:
  case Routine::Maths:
    if (isOn(CheckKind::NaN))
      if (auto Bad = findBadNumber(C, *Ended.Callee, Ended.Arguments))
        reportBadNumber(C, Ended.Entry, *Bad);
    return;
  case Routine::Sbrk:
    // What it gives in turn makes one array.
    if (int32_t(First) > 0)
      allocate(C, Ended, {Result, Result + First}, /*Kept=*/First,
               /*Serial=*/0);
    return;
  case Routine::Malloc:
    return allocate(C, Ended, {Result, Result + Second}, /*Kept=*/0,
                    Blocks.takeSerial());
  case Routine::Memalign:
    return allocate(C, Ended, {Result, Result + Third}, /*Kept=*/0,
                    Blocks.takeSerial());
  case Routine::Realloc:
    if (!Result && Ended.Old)
      return Blocks.add(*Ended.Old);
    // Programs go on with their old pointers if the block has not moved.
    return allocate(C, Ended, {Result, Result + Third},
                    Ended.Old ? Ended.Old->Size
                    : Second  ? Third
                              : 0,
                    Ended.Old && Ended.Old->Begin == Result
                        ? Ended.Old->Serial
                        : Blocks.takeSerial());
  case Routine::UsableSize:
    if (const Heap::Block *B = Blocks.findBelow(Second);
        B && B->Begin == Second && !B->Freed && Result > B->Size) {
      allocate(C, Ended, {Second, Second + Result}, B->Size, B->Serial);
      Contexts[C.Id].Tags[0] = 0;
    }
    return;
  default:
    return;
  }
}

/// The first \p Kept bytes have a value already.
void Checker::allocate(const Context &C, const ActiveCall &By, Span Bytes,
                       uint32_t Kept, uint32_t Serial) {
  if (!Map->Heap.contains(Bytes.Begin) || Bytes.End < Bytes.Begin ||
      Bytes.End > Map->Heap.End)
    return;
  uint32_t Size = Bytes.End - Bytes.Begin;
  Blocks.add({Bytes.Begin, Size, {By.Entry, C.Id}, std::nullopt, Serial});
  forgetUsable(Bytes);
  if (Serial)
    Contexts[C.Id].Tags[0] = Referent{Referent::Block, Serial}.getTag();
  if (Values && Kept < Size)
    Values->poison({uint32_t(alignTo(Bytes.Begin + Kept, 4)), Bytes.End},
                   {By.Entry, Origin::HeapBlock, 4 * Size});
}

/// Returns the block as it was, if it was live.
std::optional<Heap::Block> Checker::release(const Context &C, uint32_t Address,
                                            Tag Pointer) {
  const Heap::Block *B = Blocks.findBelow(Address);
  B = B && B->Begin == Address ? B : nullptr;
  // Its place may be another block's by now.
  const Heap::Block *Meant = Blocks.find(Referent::of(Pointer));
  Meant = Meant && Meant->Begin == Address ? Meant : B;
  StringRef Problem =
      Meant ? "a heap block is freed twice" : "what is freed is no heap block";
  if (Address && ChecksBounds && Map->hasLayout() &&
      (Meant ? Meant->Freed.has_value() : !Blocks.mayBeUnseen(Address)) &&
      isNew(Problem, getSite(C))) {
    std::vector<CheckNote> Notes = {
        makeNote((getContextName(C.Id) + " frees {0}").str(), getSite(C),
                 locate(Address))};
    describeBlock(Address, Meant, Notes);
    report(C, CheckKind::Bounds, Problem, std::move(Notes));
  }
  if (!B || B->Freed)
    return std::nullopt;

  Heap::Block Old = *B, Freed = *B;
  if (MayRace)
    checkRace(C, {Old.getBytes(), /*IsStore=*/true, Pointer, getSite(C)});
  Freed.Freed = {getSite(C), C.Id};
  Blocks.add(Freed);
  forgetUsable(Old.getBytes());
  return Old;
}

void Checker::forgetHeap(const Tile &T) {
  Span Used = T.Retired ? Map->Heap : Span();
  if (Map->HeapEndVariable)
    if (uint32_t End = T.Mem.readWord(Map->HeapEndVariable); Used.contains(End))
      Used.End = End;
  Blocks.reset(Used);
  forgetUsable(Map->Heap);
}

bool Checker::isInAllocator(const Context &C) const {
  return Map->getRoutine(C.PC).isAllocator() ||
         any_of(Contexts[C.Id].Calls.calls(), [&](const CallStack::Call &X) {
           return Map->getRoutine(X.From.getPC()).isAllocator();
         });
}

//===----------------------------------------------------------------------===//
// The stack
//===----------------------------------------------------------------------===//

/// An alloca subtracts its size from a copy of $sp, shortly before.
static bool endsAlloca(const ProgramMap &Map, const Op &I) {
  constexpr unsigned Reach = 16;
  bool Subtracts = false;
  for (const Instruction &Earlier : Map.getEarlier(I.PC, Reach)) {
    ArrayRef<OperandInfo> Operands = Earlier.Form->Operands;
    if (Operands.size() != 3 || !Operands[1].isMain() ||
        Earlier.Form->is(InstructionForm::Store) ||
        Earlier.Operands[0] == mreg::SP)
      continue;
    Subtracts |=
        is_contained({Formula::Subtract, Formula::Add}, Earlier.Form->Computes);
    if (Subtracts && Earlier.Operands[1] == mreg::SP)
      return true;
  }
  return false;
}

void Checker::moveStack(const Tile &T, const Context &C, const Op &I,
                        uint32_t Old) {
  ContextState &S = Contexts[C.Id];
  const ProgramMap::Stack &Own = Map->Stacks[C.Id];
  const Operation &O = Operations[I.Form];
  uint32_t New = C.Regs[mreg::SP];
  auto Reads = [&](unsigned Reg) {
    return O.Role == InstructionRole::Compute &&
           ((O.Registers[1] && I.Source[1] == Reg) ||
            (O.Registers[2] && I.Source[2] == Reg));
  };
  bool IsRelative = Reads(mreg::SP), IsFirst = Reads(mreg::WorkerBase);
  if (IsFirst)
    Old = C.Regs[mreg::WorkerBase];

  Span Frame = {New, Old};
  if (Map->hasLayout()) {
    Span Allowed = {Own.WithScratch.Begin, Own.WithScratch.End + 1};
    S.HasLeftStack &= !Allowed.contains(New);
    if (!Allowed.contains(Old))
      return;
    if (!Allowed.contains(New)) {
      if (!IsRelative && !IsFirst &&
          !growsStack(*T.Mem.getShared().getImage(), I.PC))
        return;
      S.HasLeftStack = true;
      bool IsBelow = int32_t(New - Old) < 0;
      StringRef Problem = IsBelow ? "a context overflows its stack"
                                  : "a context goes above its stack";
      if (Site Here = S.Calls.getSite(I.PC);
          ChecksStack && isNew(Problem, Here))
        report(C, CheckKind::Stack, Problem,
               {makeNote(formatv("{0} moves $sp {1} bytes {2} its stack of {3} "
                                 "bytes",
                                 getContextName(C.Id),
                                 IsBelow ? Own.Bytes.Begin - New
                                         : New - Own.Bytes.End,
                                 IsBelow ? "below" : "above",
                                 Own.Bytes.End - Own.Bytes.Begin),
                         Here)});
      return;
    }
  } else {
    if (!IsRelative)
      S.UsesStack = IsFirst || O.Form->Op == Opcode::SETZI_mz ||
                    (S.UsesStack && (Reads(mreg::FP) || Reads(mreg::BP) ||
                                     endsAlloca(*Map, I)));
    if (!S.UsesStack || !(IsRelative || IsFirst) ||
        !T.Arch.contains(New, Old - New))
      return;
  }

  // Whatever an earlier frame left here is no value of this one.
  if (!Values || New > Old)
    return;
  if (O.Form->Computes == Formula::AndNot && IsRelative && S.Frame.Begin == Old)
    Frame.End = S.Frame.End;
  S.Frame = Frame;
  Values->poison(Frame,
                 {S.Calls.getSite(I.PC),
                  IsRelative || IsFirst ? Origin::Frame : Origin::Alloca, 0});
}
