//===-- CheckVertex.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Which vertex each context runs, and what `bounds` and `uninit` know of it:
// the extent of each edge, that inputs are only read, and that outputs are
// written whole.

#include "ipu/sim/check/Checker.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

using Piece = VertexMap::Piece;

static uint32_t countElements(const Piece &P) {
  return (P.End - P.Begin) / getSize(P.Field->Element);
}

/// For checkers that start in the middle of a program.
void Checker::guessVertices(const Tile &T) {
  for (const Context &C : T.Contexts) {
    const Vertex *Only = Vertices->getOnly();
    if (!C.isWorker())
      Contexts[C.Id].Running =
          Only && Only->getClass().Kind == VertexKind::Supervisor ? Only
                                                                  : nullptr;
    else if (T.Live & C.mask())
      Contexts[C.Id].Running =
          Only ? Only : Vertices->find(C.Regs[mreg::VertexBase], C.PC);
  }
}

/// For the supervisor. \p Started is null when it has returned.
void Checker::enterVertex(const Context &C, const Vertex *Started) {
  ContextState &S = Contexts[C.Id];
  S.Running = Started;
  S.VertexDepth = Started ? S.Calls.calls().size() : 0;
  S.HasVertexFailed = false;
  S.Known = {};
  S.Unpacking = 0;
  if (Strays.get())
    Strays.edit().defineRegisters(C.Id);
}

/// \p C is done with its vertex, which ends with the last such context.
void Checker::checkVertexEnd(const Tile &T, const Context &C,
                             bool HasSucceeded) {
  const ContextState &Own = Contexts[C.Id];
  const VertexClass &Class = Own.Running->getClass();
  bool HasSay = Class.ReturnsStatus &&
                C.isWorker() != (Class.Kind == VertexKind::Supervisor);
  bool HasFailed = Own.HasVertexFailed || (HasSay && !HasSucceeded);
  bool IsLast = true;
  for (ContextState &Other : Contexts) {
    if (&Other == &Own || Other.Running != Own.Running)
      continue;
    Other.HasVertexFailed |= HasFailed;
    IsLast = false;
  }
  if (IsLast && !HasFailed && Values)
    checkOutputs(T, C, *Own.Running);
}

/// A finding can stop a worker only before it has exited.
void Checker::checkExit(const Tile &T, const Context &C, const Op &I) {
  int32_t Status = C.Regs[I.Source[0]];
  auto Code = Opcode(I.Form);
  checkVertexEnd(T, C,
                 Code == Opcode::EXITZ_m     ? Status == 0
                 : Code == Opcode::EXITNZ_m  ? Status != 0
                 : Code == Opcode::EXITNEG_m ? Status < 0
                                             : Status >= 0);
}

/// Gives a row's tag to the pointer that is loaded from its record. If that is
/// packed, the pointer is the first result of it that has the row's address.
void Checker::followRecords(const Context &C, const Issuing &X) {
  constexpr uint8_t MostStages = 32;
  ContextState &S = Contexts[C.Id];
  auto Expect = [&](unsigned Place, uint32_t Row) {
    if (C.Regs[Place] == Row) {
      S.Tags[Place] = Referent{Referent::Row, Row}.getTag();
      return;
    }
    S.Rows[Place] = Row;
    S.Unpacking |= 1 << Place;
  };

  if (S.Unpacking) {
    uint32_t Inputs = S.Unpacking & X.Main.getReadPlaces(X.First);
    S.Unpacking &= ~X.Main.getWrittenPlaces(X.First);
    // The record's count is among the results, and may be used for long.
    if (!--S.StagesLeft)
      S.Unpacking = 0;
    else if (Inputs && X.Main.Role == InstructionRole::Compute &&
             X.Main.Written[0] == 1 &&
             X.First.Destination[0] < Context::FirstAux)
      Expect(X.First.Destination[0], S.Rows[countr_zero(Inputs)]);
  }
  for (const Access &A : X.Made) {
    if (A.IsStore || A.Place >= Context::FirstAux)
      continue;
    if (uint32_t Row = S.Running->findRowOfRecord(A.Address)) {
      S.StagesLeft = MostStages;
      Expect(A.Place, Row);
    }
  }
}

void Checker::reportField(const Context &C, const Intent &Meant,
                          const Piece &Near) {
  auto [Begin, End] = Meant.Bytes;
  Span Own = getBytes(Near);
  if (Own.overlaps(Meant.Bytes) && Near.IsInput && Meant.IsStore) {
    StringRef Problem = "a vertex writes to an Input";
    if (isNew(Problem, Meant.Where))
      report(C, CheckKind::Bounds, Problem, {describe(C, Meant)});
    return;
  }

  StringRef Problem = Meant.IsStore ? "a vertex writes outside its fields"
                                    : "a vertex reads outside its fields";
  if (const Vertex *Running = Contexts[C.Id].Running;
      Running && !Own.overlaps(Meant.Bytes) &&
      Running->find(Meant.Bytes, Meant.IsStore))
    Problem = Meant.IsStore ? "a vertex writes outside a row, and into another"
                            : "a vertex reads outside a row, and from another";
  if (!isNew(Problem, Meant.Where))
    return;
  bool IsBefore = Begin < Own.Begin;
  std::vector<CheckNote> Notes = {makeNote(
      formatv("{0} {1} {2} {3} {4}", getContextName(C.Id), Meant.getVerb(),
              countOf(IsBefore ? Own.Begin - Begin : End - Own.End, "byte"),
              IsBefore ? "before the start of" : "past the end of", Near.Name),
      Meant.Where)};
  if (Near.Field && !Near.isScalar())
    Notes.push_back(
        {formatv("that is {0}, and {1} has {2}",
                 Near.nameElement(IsBefore ? Begin : End - 1), Near.Name,
                 countOf(countElements(Near), "element")),
         {},
         {},
         {}});
  report(C, CheckKind::Bounds, Problem, std::move(Notes));
}

/// Reports each field once, by its first such element.
void Checker::checkOutputs(const Tile &T, const Context &C,
                           const Vertex &Ended) {
  struct Gap {
    const Piece *Row = nullptr;
    uint32_t Address = 0, Count = 0, Total = 0;
  };
  MapVector<const VertexField *, Gap> Gaps;
  for (const Piece &P : Ended.pieces()) {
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
      if (!(Size <= 4 && Values->isDefined(At, 1)) &&
          any_of(seq(At, At + Size), IsUndefined) && !G.Count++)
        std::tie(G.Row, G.Address) = std::pair(&P, At);
  }

  for (const auto &[Field, G] : Gaps) {
    if (!G.Count ||
        !Found.edit()
             .Unwritten.insert(Ended.getClass().Name + "." + Field->Name)
             .second)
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
         {Ended.Entry ? Ended.Entry : C.PC},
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
