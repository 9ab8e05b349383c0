//===-- CheckReadAhead.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A pipelined loop loads a few elements more than it uses, and some kernels
// load only to step a pointer. So in a vertex and in assembly, a load counts
// for `bounds` and `race` only once its value is stored, or decides a branch or
// an address.
//
// A load that is known to be at fault is a stray, and its bits are followed as
// undefined ones are. Any other may yet race with a write, and is pending.

#include "ipu/sim/check/Checker.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

void Checker::reportStray(const Tile &T, const Context &C, const Twine &Deed,
                          Origin From) {
  auto [Meant, Kind] = Contexts[C.Id].StrayLoads[From.Detail];
  size_t Before = Found.edit().Findings.size();
  if (Kind == Doubt::Race && Races)
    checkRace(C, Meant);
  if (Kind == Doubt::Bounds && ChecksBounds)
    if (Object Target = findObject(T, C, Meant);
        !Target.Bytes.contains(Meant.Bytes))
      reportBounds(C, Meant, Target);
  if (Found.get()->Findings.size() == Before)
    return;
  std::vector<CheckNote> &Notes = Found.edit().Findings.back().Notes;
  // The last note names the vertex.
  Notes.insert(Notes.end() - bool(Contexts[C.Id].Running),
               makeNote(("the value matters, since the context " + Deed).str(),
                        getSite(C)));
}

void Checker::checkStrayStore(const Tile &T, const Context &C,
                              const Access &A) {
  for (unsigned W = 0; W != A.countWords(); ++W) {
    uint32_t Word = A.Address + 4 * W;
    Bits Shadow = Strays.get()->getRegister(C.Id, A.Place + W);
    if (!Shadow.Undefined || !T.Arch.contains(Word, 4) || Word % 4)
      continue;
    // A narrow store puts the rest of its word back.
    auto [Meant, Kind] = Contexts[C.Id].StrayLoads[Shadow.From.Detail];
    if (Kind == Doubt::Bounds && alignDown(Meant.Bytes.Begin, 4) == Word &&
        ~Shadow.Undefined &&
        !((C.Regs[A.Place + W] ^ T.Mem.readWord(Word)) & Shadow.Undefined))
      continue;
    reportStray(T, C, "stores it", Shadow.From);
    Strays.edit().defineRegister(C.Id, A.Place + W);
  }
}

void Checker::checkUses(const Tile &T, const Context &C, const Issuing &X) {
  uint32_t Used = (X.Main.onlyComputes() ? 0 : X.Main.getReadPlaces(X.First)) |
                  (X.Aux.onlyComputes() ? 0 : X.Aux.getReadPlaces(X.Last));
  if (Strays.get() && (Strays.get()->getTainted(C.Id) & Used)) {
    Definedness &Shadows = Strays.edit();
    checkOperands(T, C, X.Main, X.First, Shadows);
    for (const Access &A : X.Made)
      if (A.IsStore)
        checkStrayStore(T, C, A);
    // A worker's control registers are operands of its arithmetic.
    if (X.Aux.Role == InstructionRole::Put && X.Aux.Form->Lane == Lane::Aux)
      if (Bits Shadow = Shadows.getRegister(C.Id, X.Last.Source[1]);
          Shadow.Undefined)
        reportStray(T, C, "puts it in a control register", Shadow.From);
  }

  CopyOnWrite<PendingReads> &Pending = Contexts[C.Id].Pending;
  if (!Pending.get())
    return;
  // Reads must keep their side of whatever orders this context with others.
  if (!X.Made.empty() && Map->isAtomic(C.PC))
    Used = ~0u;
  if (Pending.get()->getPlaces() & Used)
    Pending.edit().use(Used, [&](Span Bytes, Site Where) {
      if (Races)
        checkRace(C, {Bytes, /*IsStore=*/false, 0, Where});
    });
}

void Checker::markStray(const Context &C, unsigned Place,
                        const StrayLoad &Load) {
  // A loop that runs wild always has some in flight.
  constexpr size_t MostLoads = 1024;
  Definedness &Shadows = Strays.edit();
  SmallVectorImpl<StrayLoad> &Loads = Contexts[C.Id].StrayLoads;
  if (!Shadows.getTainted(C.Id))
    Loads.clear();
  if (Loads.size() == MostLoads)
    Loads.pop_back();
  Loads.push_back(Load);
  Shadows.setRegister(
      C.Id, Place,
      {~0u,
       0,
       0,
       0,
       {Load.Meant.Where, Origin::Stray, uint32_t(Loads.size() - 1)}});
}

void Checker::followLoads(const Context &C, const Issuing &X) {
  ContextState &S = Contexts[C.Id];
  uint32_t Carrying = S.Pending.get() ? S.Pending.get()->getPlaces() : 0;
  if ((Carrying & X.MainPlaces) && X.Made.empty())
    S.Pending.edit().follow(X.Main, X.First);
  if (Carrying & X.AuxPlaces)
    S.Pending.edit().follow(X.Aux, X.Last);

  if ((Carrying & X.MainPlaces) && !X.Made.empty())
    S.Pending.edit().clear(X.Main.getWrittenPlaces(X.First));

  const Site Here = S.Calls.getSite(X.First.PC);
  for (auto [A, Doubted] : zip_first(X.Made, X.Doubts)) {
    for (unsigned W = 0; !A.IsStore && W != A.countWords(); ++W) {
      uint32_t Begin = A.Address + 4 * W;
      Span Part = {Begin, Begin + std::min<uint32_t>(A.Size, 4)};
      if (Doubted == Doubt::Race && !Races->wouldRace(Begin, C.Id)) {
        S.Pending.edit().load(A.Place + W, Part, Here,
                              [&](Span Bytes, Site Where) {
                                checkRace(C, {Bytes, false, 0, Where});
                              });
        continue;
      }
      if (Doubted == Doubt::Bounds)
        Part = {A.Address, A.Address + A.Size};
      if (Doubted != Doubt::None)
        markStray(C, A.Place + W,
                  {{Part, /*IsStore=*/false, A.Pointer, Here}, Doubted});
    }
  }
}
