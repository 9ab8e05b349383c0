//===-- CheckAccesses.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What an access can be guilty of: a race, and being out of bounds or off its
// stack.

#include "ipu/sim/check/Checker.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static std::string countBytes(unsigned Count) {
  return utostr(Count) + (Count == 1 ? " byte" : " bytes");
}

/// A bit for each of \p Bytes in the word at \p Word.
static unsigned getByteMask(Span Bytes, uint32_t Word) {
  return (0xf << (std::max(Bytes.Begin, Word) - Word)) &
         (0xf >> (Word + 4 - std::min(Bytes.End, Word + 4)));
}

void Checker::inspect(const Tile &T, const Context &C, const Op &I, Access A) {
  // Such an access faults.
  if (!T.Arch.contains(A.Address) || (A.Address & (A.Size - 1)))
    return;
  // Kernels step a pointer by loading through it into a zero register.
  if (!A.IsStore && A.Place >= Context::Sink &&
      !Operations[I.Form].Form->Accesses[0].loadsWeights())
    return;
  const ContextState &S = Contexts[C.Id];
  Intent Meant = {{A.Address, A.Address + A.Size}, A.IsStore};
  const Access *Made = &A;
  if (const Routine *Callee = S.Active.Callee) {
    if (Callee->isAllocator()) {
      if (MayRace && Map->isAtomic(C.PC))
        checkRace(C, Meant);
      return;
    }
    if (uint32_t At = S.Active.Arguments[0];
        Callee->Kind == Routine::NarrowStore && At < Meant.Bytes.End &&
        Meant.Bytes.Begin < At + Callee->Bytes) {
      Meant = {{std::max(At, Meant.Bytes.Begin),
                std::min(At + Callee->Bytes, Meant.Bytes.End)},
               /*IsStore=*/true};
      Made = nullptr;
    }
  }

  if (!Map->Stacks[C.Id].WithScratch.contains(A.Address)) {
    if (ChecksStack && !checkStackAccess(C, I, A))
      return;
    if (ChecksBounds && !checkBounds(T, C, Meant, Made))
      return;
  }
  if (MayRace)
    checkRace(C, Meant);
}

/// For what the host or the exchange accesses.
void Checker::inspect(const Tile &T, const Context &C, const Intent &Meant) {
  if ((!ChecksBounds || checkBounds(T, C, Meant, nullptr)) && MayRace)
    checkRace(C, Meant);
}

CheckNote Checker::describe(const Context &C, const Intent &Meant) const {
  return makeNote(formatv("{0} {1} {2} at {{0}", getContextName(C.Id),
                          Meant.getVerb(),
                          countBytes(Meant.Bytes.End - Meant.Bytes.Begin)),
                  getSite(C), locate(Meant.Bytes.Begin));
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

void Checker::describeBlock(uint32_t Address,
                            std::vector<CheckNote> &Notes) const {
  // Further than this, a block is unlikely to have been meant.
  constexpr uint32_t Reach = 4096;
  const Heap::Block *B = Blocks.findNearest(Address);
  if (!B || !Map->Heap.contains(Address) ||
      !Span{B->Begin - Reach, B->end() + Reach}.contains(Address))
    return;
  std::string Where =
      Address < B->Begin    ? countBytes(B->Begin - Address) + " before"
      : Address >= B->end() ? countBytes(Address - B->end()) + " after"
                            : countBytes(Address - B->Begin) + " inside";
  Notes.push_back(makeNote(
      formatv("that is {0} a block of {1}, which {2} allocated", Where,
              countBytes(B->Size), getContextName(B->Allocated.Context)),
      B->Allocated.Where));
  if (B->Freed)
    Notes.push_back(makeNote(
        formatv("and which {0} freed", getContextName(B->Freed->Context)),
        B->Freed->Where));
}

//===----------------------------------------------------------------------===//
// stack and bounds
//===----------------------------------------------------------------------===//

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
           {describe(C, {{A.Address, A.Address + A.Size}, A.IsStore}),
            {formatv("its stack is {0:x}-{1:x}", Own.Bytes.Begin,
                     Own.Bytes.End - 1),
             {},
             {},
             {}}});
  return false;
}

/// Whether the store \p A puts back what is there from \p Address on.
static bool keepsFrom(const Tile &T, const Context &C, const Access &A,
                      uint32_t Address) {
  const auto *Stored = reinterpret_cast<const uint8_t *>(&C.Regs[A.Place]);
  return std::equal(Stored + (Address - A.Address), Stored + A.Size,
                    T.Mem.getBytes(Address));
}

/// For an access that starts below \p Limit and goes past it. String routines
/// read whole words, and a narrow store puts the rest back.
bool Checker::isHarmlessExcess(const Tile &T, const Context &C,
                               const Access &Made, uint32_t Limit) {
  ContextState &S = Contexts[C.Id];
  if (!Made.IsStore)
    S.PartialLoad = Made.Address;
  return !Made.IsStore ||
         (S.PartialLoad == Made.Address && keepsFrom(T, C, Made, Limit)) ||
         Map->getRoutine(C.PC).Kind == Routine::NarrowStore;
}

/// \p Made is the access if it may be wider than what the program meant.
bool Checker::checkBounds(const Tile &T, const Context &C, const Intent &Meant,
                          const Access *Made) {
  auto [Begin, End] = Meant.Bytes;
  Span &Known = Usable[getUsableIndex(Begin)];
  if (LLVM_LIKELY(Known.contains(Begin) && End <= Known.End))
    return true;
  if (Map->Vertex)
    if (const VertexMap::Piece *Near = Map->Vertex->findNearest(Begin))
      return checkFieldBounds(T, C, Meant, Made, *Near);
  Span Around = Map->Heap.contains(Begin) ? Blocks.findUsable(Begin)
                                          : Map->findSections(Begin);
  if (!Around.empty() && End <= Around.End) {
    Known = Around;
    return true;
  }

  if (Made && !Around.empty() && isHarmlessExcess(T, C, *Made, Around.End))
    return true;
  // Nothing says what such a program uses the rest of memory for. It may well
  // have put its stack next to a section.
  constexpr uint32_t FrameReach = 64;
  uint32_t SP = C.Regs[mreg::SP];
  if (!Map->hasLayout() &&
      (!Map->isNearSection(Begin) ||
       Span{SP - FrameReach, SP + FrameReach}.contains(Begin)))
    return true;
  if (isInAllocator(C))
    return false;

  uint32_t Bad = Around.empty() ? Begin : Around.End;
  const Heap::Block *B = Blocks.findBelow(Bad);
  StringRef Problem =
      !Map->Heap.contains(Bad) ? "an access is outside every section"
      : B && Bad < B->end()    ? "a heap block is used after it was freed"
      : Bad - Map->Heap.Begin < 64 && !B
          ? "an access is outside every section and heap block"
          : "an access is outside every heap block";
  if (isNew(Problem, getSite(C))) {
    std::vector<CheckNote> Notes = {describe(C, Meant)};
    if (Bad != Begin)
      Notes.push_back(
          {"only the first " + countBytes(Bad - Begin) + " fit", {}, {}, {}});
    describeBlock(Begin, Notes);
    report(C, CheckKind::Bounds, Problem, std::move(Notes));
  }
  return false;
}

//===----------------------------------------------------------------------===//
// race
//===----------------------------------------------------------------------===//

void Checker::checkRace(const Context &C, const Intent &Meant) {
  RaceDetector::Touch Now = {getSite(C), 0, C.Id, 0, Map->isAtomic(C.PC)};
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
  // It was in the allocator already when the checkers were enabled.
  auto IsExempt = [&](Site Where) {
    return any_of(Tree->getStack(Where), [&](uint32_t PC) {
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
                            countBytes(popcount(unsigned(X.Bytes)))),
                    X.Where, locate(Word + countr_zero(unsigned(X.Bytes))));
  };
  std::vector<CheckNote> Notes = {
      Describe(Now, IsStore ? "writes" : "reads"),
      Describe(Then, Other.WasWrite ? "wrote" : "read")};
  if (!AreNeighbours && (endsMerge(*Map, Now.Where.getPC()) ||
                         endsMerge(*Map, Then.Where.getPC())))
    Notes.push_back({"the store is for a part of the word, but it rewrites the "
                     "whole word with the neighbouring bytes",
                     {},
                     {},
                     {}});
  describeBlock(Word, Notes);
  report(C, CheckKind::Race, Problem, std::move(Notes));
}
