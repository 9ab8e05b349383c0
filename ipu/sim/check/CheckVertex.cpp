//===-- CheckVertex.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What `bounds` and `uninit` know of a vertex: the extent of each edge, that
// inputs are only read, and that outputs are written whole.

#include "ipu/sim/check/Checker.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

using Piece = VertexMap::Piece;

static std::string countOf(uint32_t Number, StringRef Noun) {
  return formatv("{0} {1}{2}", Number, Noun, Number == 1 ? "" : "s");
}

static uint32_t countElements(const Piece &P) {
  return (P.End - P.Begin) / getSize(P.Field->Element);
}

bool Checker::checkFieldBounds(const Tile &T, const Context &C,
                               const Intent &Meant, const Access *Made,
                               const Piece &Near) {
  auto [Begin, End] = Meant.Bytes;
  Span Own = {Near.Begin, Near.End};
  if (Own.contains(Begin) && Near.IsInput && Meant.IsStore) {
    StringRef Problem = "a vertex writes to an Input";
    if (isNew(Problem, getSite(C)))
      report(C, CheckKind::Bounds, Problem, {describe(C, Meant)});
    return false;
  }
  if (Own.contains(Begin) && End <= Own.End) {
    // What is remembered as usable can be written unseen.
    if (!Near.IsInput)
      Usable[getUsableIndex(Begin)] = Own;
    return true;
  }
  // A kernel merges its last elements with the rest of their word.
  if (Made && !Made->IsStore && !Own.empty() && Begin >= Own.End &&
      End <= alignTo(Own.End, 4)) {
    Contexts[C.Id].PartialLoad = alignDown(Begin, 4);
    return true;
  }
  if (Made && Own.contains(Begin) && isHarmlessExcess(T, C, *Made, Own.End))
    return true;

  StringRef Problem = Meant.IsStore ? "a vertex writes outside its fields"
                                    : "a vertex reads outside its fields";
  if (!isNew(Problem, getSite(C)))
    return false;
  bool IsBefore = Begin < Own.Begin;
  std::vector<CheckNote> Notes = {makeNote(
      formatv("{0} {1} {2} {3} {4}", getContextName(C.Id), Meant.getVerb(),
              countOf(IsBefore ? Own.Begin - Begin : End - Own.End, "byte"),
              IsBefore ? "before the start of" : "past the end of", Near.Name),
      getSite(C))};
  if (Near.Field && !Near.isScalar())
    Notes.push_back(
        {formatv("that is {0}, and {1} has {2}",
                 Near.nameElement(IsBefore ? Begin : End - 1), Near.Name,
                 countOf(countElements(Near), "element")),
         {},
         {},
         {}});
  report(C, CheckKind::Bounds, Problem, std::move(Notes));
  return false;
}

/// Reports each field once, by its first such element.
void Checker::checkOutputs(const Tile &T, const Context &C) {
  struct Gap {
    const Piece *Row = nullptr;
    uint32_t Address = 0, Count = 0, Total = 0;
  };
  MapVector<const VertexField *, Gap> Gaps;
  for (const Piece &P : Map->Vertex->pieces()) {
    if (!P.Field || P.Field->Direction != FieldDirection::Output ||
        !T.Arch.contains(P.Begin, P.End - P.Begin))
      continue;
    Gap &G = Gaps[P.Field];
    G.Total += countElements(P);
    uint32_t Size = getSize(P.Field->Element);
    auto IsUndefined = [&](uint32_t Byte) {
      return Values->getWord(Byte).Undefined >> Byte % 4 * 8 & 0xff;
    };
    for (uint32_t At = P.Begin; At != P.End; At += Size)
      if (any_of(seq(At, At + Size), IsUndefined) && !G.Count++)
        std::tie(G.Row, G.Address) = std::pair(&P, At);
  }

  for (const auto &[Field, G] : Gaps) {
    if (!G.Count || !Found.edit().Unwritten.insert(Field).second)
      continue;
    Origin From = Values->getWord(G.Address).From;
    bool IsUnwritten =
        From.Kind == Origin::Unwritten && From.Detail / 4 == G.Address / 4;
    StringRef State =
        IsUnwritten ? "was left unwritten" : "was given an uninitialised value";
    std::vector<CheckNote> Notes = {
        {formatv("{0} {1}{2}", G.Row->nameElement(G.Address), State,
                 IsUnwritten ? ", or only updated as by +=," : ""),
         {},
         {Map->VertexEntry},
         {}}};
    if (G.Total > 1)
      Notes.push_back({formatv("that holds for {0} of the {1} elements of {2}",
                               G.Count, G.Total, Field->Name),
                       {},
                       {},
                       {}});
    if (!IsUnwritten)
      Notes.push_back(describe(From));
    report(C, CheckKind::Uninit,
           formatv("the Output {0} {1}", Field->Name, State).str(),
           std::move(Notes));
  }
}
