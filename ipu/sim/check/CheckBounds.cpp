//===-- CheckBounds.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// `bounds`: which object an access is meant for, and whether it stays inside.

#include "ipu/sim/check/Checker.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

Checker::Object Checker::findObject(const Tile &T, const Context &C,
                                    const Intent &Meant) const {
  Referent Target = Referent::of(Meant.Pointer);
  switch (Target.Kind) {
  case Referent::Variable:
  case Referent::Boundary: {
    Span Variable = Map->Variables.find(Target.Number);
    if (Variable.empty() || Variable.Begin != Target.Number)
      break;
    if (Target.Kind == Referent::Variable || Meant.Bytes.End > Variable.Begin)
      return {Variable, nullptr, nullptr, /*IsVariable=*/true};
    Object Before = findByAddress(T, C, Meant);
    if (Before.Bytes.contains(Variable.Begin))
      Before.Bytes.End = Variable.Begin;
    return Before;
  }
  case Referent::Row:
    if (const Vertex *Running = Contexts[C.Id].Running)
      if (const Vertex::Piece *Row =
              Running->findRow(Target.Number, Meant.Bytes, Meant.IsStore))
        return {getBytes(*Row), nullptr, Row};
    break;
  case Referent::Block:
    if (const Heap::Block *B = Blocks.find(Target))
      return {B->Freed ? Span() : B->getBytes(), B};
    break;
  case Referent::None:
    break;
  }
  return findByAddress(T, C, Meant);
}

Checker::Object Checker::findByAddress(const Tile &T, const Context &C,
                                       const Intent &Meant) const {
  const uint32_t Address = Meant.Bytes.Begin;
  if (Span Own = Map->Stacks[C.Id].WithScratch; Own.contains(Address))
    return {Own};
  const Vertex *Running = Contexts[C.Id].Running;
  if (const Vertex::Piece *Own =
          Running ? Running->find(Meant.Bytes, Meant.IsStore) : nullptr)
    return {getBytes(*Own), nullptr, Own};
  if (Span Area = Vertices ? Vertices->areas().find(Address) : Span();
      !Area.empty()) {
    // What is no vertex moves the data of them all.
    if (!Running)
      return {Area};
    const Vertex::Piece &Near = Running->findNearest(Address);
    return {getBytes(Near), nullptr, &Near};
  }

  Span Around = Map->Heap.contains(Address) ? Blocks.findUsable(Address)
                                            : Map->Sections.find(Address);
  // Nothing says what such a program uses the rest of memory for. A pipelined
  // loop runs on by a few elements, of up to 16 bytes.
  constexpr uint32_t Reach = 64;
  if (Around.empty() && !Map->hasLayout())
    Around = Map->Sections.findGap(Address, Map->Memory, Reach);
  return {Vertices ? Vertices->areas().findGap(Address, Around) : Around};
}

/// Returns whether such accesses will go the quick way from now on.
bool Checker::remember(const Context &C, const Intent &Meant,
                       const Object &Target) {
  // The loads of records have to be seen.
  if (Target.Piece && !Target.Piece->Field)
    return false;
  Usable New = {Target.Bytes, Meant.Pointer, Target.isWritable()};
  if (!New.allows(Meant) || !Map->Memory.contains(New.Bytes))
    return false;
  ContextState &S = Contexts[C.Id];
  S.getUsable(Meant.Bytes.Begin, Meant.Pointer) = New;
  S.KnowsHeap |= Map->Heap.overlaps(New.Bytes);
  return true;
}

bool Checker::learnUsable(const Tile &T, const Context &C,
                          const Intent &Meant) {
  return Contexts[C.Id]
             .getUsable(Meant.Bytes.Begin, Meant.Pointer)
             .allows(Meant) ||
         remember(C, Meant,
                  ChecksBounds ? findObject(T, C, Meant) : Object{Map->Memory});
}

void Checker::forgetUsable(Span HeapBytes) {
  for (ContextState &S : Contexts)
    if (S.KnowsHeap)
      for (Usable &Known : S.Known)
        if (Known.Bytes.overlaps(HeapBytes))
          Known = {};
}

/// Whether the store \p A puts back what is there outside \p Inside.
static bool keepsOutside(const Tile &T, const Context &C, const Access &A,
                         Span Inside) {
  const auto *New = reinterpret_cast<const uint8_t *>(&C.Regs[A.Place]);
  const uint8_t *Old = T.Mem.getBytes(A.Address);
  for (unsigned N = 0; N != A.Size; ++N)
    if (!Inside.contains(A.Address + N) && New[N] != Old[N])
      return false;
  return true;
}

/// \p Made is the access if it may be wider than what the program meant.
bool Checker::isInBounds(const Tile &T, const Context &C, const Intent &Meant,
                         const Access *Made, const Object &Target) {
  if (Meant.IsStore && !Target.isWritable())
    return false;
  if (Target.Bytes.contains(Meant.Bytes)) {
    remember(C, Meant, Target);
    return true;
  }
  // String routines read whole words, and a narrow store puts the rest back.
  ContextState &S = Contexts[C.Id];
  if (Made && Target.Bytes.overlaps(Meant.Bytes)) {
    if (!Made->IsStore)
      S.PartialLoad = Made->Address;
    if (!Made->IsStore || Map->getRoutine(C.PC).Kind == Routine::NarrowStore ||
        (S.PartialLoad == Made->Address &&
         keepsOutside(T, C, *Made, Target.Bytes)))
      return true;
  }
  // A kernel may load just that rest.
  if (Made && Made->Size < 4)
    S.PartialLoad = alignDown(Made->Address, 4);
  if (Target.IsVariable || Target.Block || Target.Piece || Map->hasLayout())
    return isInAllocator(C);
  // A program with no layout may well have put its stack next to a section.
  constexpr uint32_t FrameReach = 64;
  uint32_t SP = C.Regs[mreg::SP];
  return Span{SP - FrameReach, SP + FrameReach}.contains(Meant.Bytes.Begin) ||
         (!Target.Bytes.empty() &&
          Map->Sections.find(Meant.Bytes.Begin).empty());
}

/// Such as `8 bytes after`.
static std::string relate(uint32_t Address, Span To) {
  if (To.contains(Address))
    return countOf(Address - To.Begin, "byte") + " inside";
  return Address < To.Begin ? countOf(To.Begin - Address, "byte") + " before"
                            : countOf(Address - To.End, "byte") + " after";
}

/// Without \p Meant, it takes the nearest block, if there is one.
void Checker::describeBlock(uint32_t Address, const Heap::Block *Meant,
                            std::vector<CheckNote> &Notes) const {
  // Further than this, a block is unlikely to have been meant.
  constexpr uint32_t Reach = 4096;
  const Heap::Block *B = Meant ? Meant : Blocks.findNearest(Address);
  if (!Meant && (!B || !Map->Heap.contains(Address) ||
                 !Span{B->Begin - Reach, B->end() + Reach}.contains(Address)))
    return;
  Notes.push_back(
      makeNote(formatv("that is {0} a block of {1}, which {2} allocated",
                       relate(Address, B->getBytes()), countOf(B->Size, "byte"),
                       getContextName(B->Allocated.Context)),
               B->Allocated.Where));
  if (B->Freed)
    Notes.push_back(makeNote(
        formatv("and which {0} freed", getContextName(B->Freed->Context)),
        B->Freed->Where));

  const Heap::Block *Now = Blocks.findBelow(Address);
  if (Meant && Now && Now->Serial != Meant->Serial && !Now->Freed &&
      Now->getBytes().contains(Address))
    Notes.push_back(makeNote(
        formatv("the address is in another block, of {0}, which {1} allocated",
                countOf(Now->Size, "byte"),
                getContextName(Now->Allocated.Context)),
        Now->Allocated.Where));
}

void Checker::reportVariable(const Context &C, const Intent &Meant,
                             Span Variable) {
  StringRef Problem = Meant.IsStore ? "a write is outside its variable"
                                    : "a read is outside its variable";
  if (!isNew(Problem, Meant.Where))
    return;
  uint32_t Bad =
      Variable.contains(Meant.Bytes.Begin) ? Variable.End : Meant.Bytes.Begin;
  report(C, CheckKind::Bounds, Problem,
         {describe(C, Meant),
          {formatv("that {0} {1} {{0}, which has {2}",
                   Bad == Meant.Bytes.Begin ? "is" : "goes on to",
                   relate(Bad, Variable), countOf(Variable.size(), "byte")),
           {Variable.Begin},
           {},
           {}}});
}

void Checker::reportBounds(const Context &C, const Intent &Meant,
                           const Object &Target) {
  if (Target.Piece)
    return reportField(C, Meant, *Target.Piece);
  if (Target.IsVariable)
    return reportVariable(C, Meant, Target.Bytes);

  const uint32_t Begin = Meant.Bytes.Begin;
  uint32_t Bad = Target.Bytes.contains(Begin) ? Target.Bytes.End : Begin;
  const Heap::Block *Below = Blocks.findBelow(Bad);
  bool IsInBlock = Below && Bad < Below->end();
  StringRef Problem = "an access is outside every heap block";
  if (Target.Block ? Target.Block->Freed.has_value() : IsInBlock)
    Problem = "a heap block is used after it was freed";
  else if (Target.Block &&
           (!Map->Heap.contains(Bad) || (IsInBlock && !Below->Freed)))
    Problem = "an access is outside its heap block";
  else if (!Map->Heap.contains(Bad))
    Problem = "an access is outside every section";
  else if (Bad - Map->Heap.Begin < 64 && !Below && !Target.Block)
    Problem = "an access is outside every section and heap block";
  if (!isNew(Problem, Meant.Where))
    return;
  std::vector<CheckNote> Notes = {describe(C, Meant)};
  if (Bad != Begin)
    Notes.push_back({"only the first " + countOf(Bad - Begin, "byte") + " fit",
                     {},
                     {},
                     {}});
  describeBlock(Begin, Target.Block, Notes);
  report(C, CheckKind::Bounds, Problem, std::move(Notes));
}
