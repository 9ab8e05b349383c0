//===-- CheckAccesses.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What an access can be guilty of. Being out of bounds has a file of its own,
// and a race and leaving the stack are here.

#include "ipu/sim/check/Checker.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

/// A bit for each of \p Bytes in the word at \p Word.
static unsigned getByteMask(Span Bytes, uint32_t Word) {
  return (0xf << (std::max(Bytes.Begin, Word) - Word)) &
         (0xf >> (Word + 4 - std::min(Bytes.End, Word + 4)));
}

Checker::Doubt Checker::inspect(const Tile &T, const Context &C, const Op &I,
                                const Access &A) {
  // Such an access faults.
  if (!T.Arch.contains(A.Address) || (A.Address & (A.Size - 1)))
    return Doubt::None;
  // Kernels step a pointer by loading through it into a zero register.
  if (!A.IsStore && A.Place >= Context::Sink &&
      !Operations[I.Form].Form->Accesses[0].loadsWeights())
    return Doubt::None;
  ContextState &S = Contexts[C.Id];
  Intent Meant = {
      {A.Address, A.Address + A.Size}, A.IsStore, A.Pointer, getSite(C)};
  const Access *Made = &A;
  if (const Routine *Callee = S.Active.Callee) {
    if (Callee->isAllocator()) {
      if (MayRace && Map->isAtomic(C.PC))
        checkRace(C, Meant);
      return Doubt::None;
    }
    if (Span Field = {S.Active.Arguments[0],
                      S.Active.Arguments[0] + Callee->Bytes};
        Callee->Kind == Routine::NarrowStore && Field.overlaps(Meant.Bytes)) {
      Meant.Bytes = {std::max(Field.Begin, Meant.Bytes.Begin),
                     std::min(Field.End, Meant.Bytes.End)};
      Meant.IsStore = true;
      Made = nullptr;
    }
  }

  bool MayWait = !Meant.IsStore && A.Place < Context::Sink &&
                 mayReadAhead(C, C.PC) && !Map->isAtomic(C.PC);
  bool IsOwn = Map->Stacks[C.Id].WithScratch.contains(A.Address);
  bool IsShared = !IsOwn;
  if (!IsOwn && ChecksStack && !checkStackAccess(C, I, A))
    return Doubt::None;
  if (const Usable &Known = S.getUsable(A.Address, A.Pointer);
      Known.allows(Meant)) {
    IsShared &= Known.IsWritable;
  } else if (!ChecksBounds) {
    learnUsable(T, C, Meant);
  } else if (!IsOwn || A.Pointer) {
    Object Target = findObject(T, C, Meant);
    IsShared &= Target.isWritable();
    if (!isInBounds(T, C, Meant, Made, Target)) {
      if (MayWait && !(Target.Block && Target.Block->Freed))
        return Doubt::Bounds;
      reportBounds(C, Meant, Target);
      return Doubt::None;
    }
  }
  if (!MayRace)
    return Doubt::None;
  if (MayWait && IsShared &&
      (postponesReads(C, C.PC) ||
       (C.isWorker() && Races->wouldRace(A.Address, C.Id))))
    return Doubt::Race;
  checkRace(C, Meant);
  return Doubt::None;
}

/// For what the host or the exchange accesses.
void Checker::inspect(const Tile &T, const Context &C, const Intent &Meant) {
  if (ChecksBounds && !learnUsable(T, C, Meant))
    if (Object Target = findObject(T, C, Meant);
        !isInBounds(T, C, Meant, nullptr, Target))
      return reportBounds(C, Meant, Target);
  if (MayRace)
    checkRace(C, Meant);
}

CheckNote Checker::describe(const Context &C, const Intent &Meant) const {
  return makeNote(formatv("{0} {1} {2} at {{0}", getContextName(C.Id),
                          Meant.getVerb(), countOf(Meant.Bytes.size(), "byte")),
                  Meant.Where, locate(Meant.Bytes.Begin));
}

/// A function that has made a call has told its $sp.
CheckNote::Datum Checker::locate(uint32_t Address) const {
  for (auto [Own, S] : zip(Map->Stacks, Contexts))
    if (Own.Bytes.contains(Address))
      for (const CallStack::Call &Call : S.Calls.calls())
        if (Call.SP <= Address)
          return {Address, Call.From.getPC(), Address - Call.SP};
  return {Address};
}

// stack

/// For an access outside the context's own stack. Returns false if that is the
/// stack's fault, so that one bug makes one finding.
bool Checker::checkStackAccess(const Context &C, const Op &I, const Access &A) {
  const ProgramMap::Stack &Own = Map->Stacks[C.Id];
  uint32_t SP = C.Regs[mreg::SP];
  if (Contexts[C.Id].HasLeftStack)
    return !Span{std::min(SP, Own.Bytes.Begin), std::max(SP, Own.Bytes.End)}
                .contains(A.Address);
  if (!Operations[I.Form].IsPlainAccess)
    return true;
  auto IsBase = [&](unsigned Reg) {
    return (I.Source[1] == Reg || I.Source[2] == Reg) &&
           Span{Own.Bytes.Begin, Own.WithScratch.End + 1}.contains(C.Regs[Reg]);
  };
  if (!IsBase(mreg::SP) && !IsBase(mreg::WorkerBase))
    return true;
  StringRef Problem = "a context reaches outside its stack";
  if (isNew(Problem, getSite(C)))
    report(C, CheckKind::Stack, Problem,
           {describe(
                C, {{A.Address, A.Address + A.Size}, A.IsStore, 0, getSite(C)}),
            {formatv("its stack is {0:x}-{1:x}", Own.Bytes.Begin,
                     Own.Bytes.End - 1),
             {},
             {},
             {}}});
  return false;
}

// race
//===----------------------------------------------------------------------===//

void Checker::checkRace(const Context &C, const Intent &Meant) {
  RaceDetector::Touch Now = {Meant.Where, 0, C.Id, 0,
                             Map->isAtomic(Meant.Where.getPC())};
  if (uint32_t Begin = Meant.Bytes.Begin, Size = Meant.Bytes.size();
      !Now.IsAtomic && (Size == 4 || Size == 8) && !(Begin & (Size - 1)) &&
      Races->accessQuickly(Begin, Size / 4, Meant.Where, C.Id, Meant.IsStore))
    return;
  for (uint32_t Word = Meant.Bytes.Begin & ~3; Word < Meant.Bytes.End;
       Word += 4) {
    Now.Bytes = getByteMask(Meant.Bytes, Word);
    if (std::optional<RaceDetector::Conflict> Other =
            Races->access(Word, Now, Meant.IsStore))
      reportRace(C, Word, Now, Meant.IsStore, *Other);
  }
}

/// Whether the store at \p PC ends a narrow one that is written out: it loads a
/// word, merges a half or a field into it, and stores that.
static bool endsMerge(const ProgramMap &Map, uint32_t PC) {
  constexpr unsigned Reach = 10;
  SmallVector<Instruction> Code = Map.getEarlier(PC + 4, Reach);
  auto Loads = [](const Instruction &I) {
    return I.Form->is(InstructionRole::Memory) &&
           I.Form->is(InstructionForm::Load);
  };
  auto Masks = [](const Instruction &I) {
    return is_contained({Formula::And, Formula::AndNot}, I.Form->Computes);
  };
  const AccessInfo *Store =
      Code.empty() ? nullptr : Code[0].Form->getSimpleAccess();
  if (!Store || !Store->IsStore || Store->Size != 4 || none_of(Code, Loads))
    return false;
  for (const Instruction &I : drop_begin(Code)) {
    const OperandInfo &Result = I.Form->Operands[0];
    if (!Result.IsWritten || Result.Kind != Code[0].Form->Operands[0].Kind ||
        I.Operands[0] != Code[0].Operands[0])
      continue;
    Formula F = I.Form->Computes;
    return F == Formula::PickHalves ||
           (F == Formula::Permute && I.Form->Operands.size() == 3) ||
           (F == Formula::Or && any_of(Code, Masks));
  }
  return false;
}

void Checker::reportRace(const Context &C, uint32_t Word,
                         RaceDetector::Touch Now, bool IsStore,
                         RaceDetector::Conflict Other) {
  RaceDetector::Touch Then = Other.Earlier;
  // A block is freed at the first instruction of the routine.
  auto Frees = [&](Site Where) {
    const Routine &In = Map->getRoutine(Where.getPC());
    return (In.Kind == Routine::Free || In.Kind == Routine::Realloc) &&
           &Map->getRoutine(Where.getPC() - 4) != &In;
  };
  // It was in the allocator already when the checkers were enabled.
  auto IsExempt = [&](Site Where) {
    return !Frees(Where) && any_of(Tree->getStack(Where), [&](uint32_t PC) {
      return Map->getRoutine(PC).isAllocator();
    });
  };
  bool AreNeighbours = !(Now.Bytes & Then.Bytes);
  StringRef Problem =
      AreNeighbours
          ? "two contexts use different bytes of one word, and a narrow store "
            "rewrites the whole word"
          : "two contexts use one word, and nothing orders them";
  // `x += 1` races in several ways, and one of them says it all.
  if (!isNew(Problem, Now.Where, Then.Where) || IsExempt(Now.Where) ||
      IsExempt(Then.Where) || !Found.edit().RacingWords.insert(Word).second)
    return;

  auto Describe = [&](RaceDetector::Touch X, const char *Verb) {
    return makeNote(formatv("{0} {1}{2} {3} at {{0}", getContextName(X.Context),
                            X.IsAtomic ? "atomically " : "", Verb,
                            countOf(popcount(unsigned(X.Bytes)), "byte")),
                    X.Where, locate(Word + countr_zero(unsigned(X.Bytes))));
  };
  std::vector<CheckNote> Notes = {Describe(Now, Frees(Now.Where) ? "frees"
                                                : IsStore        ? "writes"
                                                                 : "reads"),
                                  Describe(Then, Frees(Then.Where) ? "freed"
                                                 : Other.WasWrite  ? "wrote"
                                                                   : "read")};
  if (!AreNeighbours && (endsMerge(*Map, Now.Where.getPC()) ||
                         endsMerge(*Map, Then.Where.getPC())))
    Notes.push_back({"the store is for a part of the word, but it rewrites the "
                     "whole word with the neighbouring bytes",
                     {},
                     {},
                     {}});
  describeBlock(Word, nullptr, Notes);
  report(C, CheckKind::Race, Problem, std::move(Notes));
}
