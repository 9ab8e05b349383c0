//===-- Runs.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/Runs.h"
#include "ipu/sim/check/Operations.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static uint32_t getWrittenPlaces(const Operation &O, const Op &I) {
  uint32_t Places = 0;
  for (auto [N, Operand] : enumerate(O.Form->Operands))
    if (Operand.IsWritten && I.Destination[N] != Context::Sink)
      Places |= uint32_t(O.Registers[N]) << I.Source[N];
  return Places;
}

static ForeseenAccess foresee(const Operation &O, const Op &I) {
  const AccessInfo &Info = O.Form->Accesses[0];
  ForeseenAccess A;
  for (auto [Term, Place] :
       zip(ArrayRef(Info.Terms, Info.NumTerms), A.Places)) {
    assert(Term.isWhole() || &Place == &A.Places.back());
    if (O.Registers[Term.Operand]) {
      Place = I.Source[Term.Operand];
      A.Scale = Term.Scale;
    } else {
      A.Offset += Term.get(O.Form->Operands[Term.Operand].extract(I.Word));
    }
  }
  A.Size = Info.Size;
  A.IsStore = Info.IsStore;
  A.IsFromStack = isFromStack(I);
  return A;
}

/// Adds the run's accesses to \p Accesses. \p Ops go to the end of their page.
static Run findRun(ArrayRef<Op> Ops, std::vector<ForeseenAccess> &Accesses) {
  Run R{};
  uint32_t Written = 0;
  while (!Ops.empty() && R.Length != Run::MaxLength) {
    const Op &I = Ops[0];
    unsigned Words = getIssueSize(I.Word) / 4;
    if (I.Kind < Op::Single || isSendPicP(I.Word) || Words > Ops.size())
      break;
    const Op &Last = Ops[Words - 1];
    const Operation &Main = Operation::all()[I.Form],
                    &Aux = Operation::all()[Last.Form];
    if (!(Main.IsQuiet || Main.IsPlainAccess) || (Words == 2 && !Aux.IsQuiet) ||
        getWrittenPlaces(Main, I) >> mreg::SP & 1)
      break;
    if (Main.IsPlainAccess) {
      ForeseenAccess A = foresee(Main, I);
      if (R.NumAccesses == Run::MaxAccesses ||
          any_of(A.Places,
                 [&](unsigned Place) { return Written >> Place & 1; }))
        break;
      A.Position = R.Length;
      Accesses.push_back(A);
      ++R.NumAccesses;
    }

    Written |= getWrittenPlaces(Main, I);
    R.Places |= Main.getPlaces(I) | Aux.getPlaces(Last);
    R.UsesAccumulators |= Aux.UsesAccumulators;
    R.MakesFloats |= Aux.MakesFloats;
    R.Repeatable += R.Repeatable == R.Length && I.Kind == Op::RepeatableBundle;
    ++R.Length;
    if (Main.Form->is(InstructionForm::Control))
      break;
    Ops = Ops.drop_front(Words);
  }
  return R;
}

const RunMap::Page &RunMap::plan(const Op &I) const {
  std::lock_guard Lock(Mutex);
  if (const Page *Known = Ready[getIndex(I)])
    return *Known;
  Page &New = *Pages.emplace_back(std::make_unique<Page>());
  ArrayRef Ops(&I - I.PC % CodePageSize / 4, New.Runs.size());
  for (auto [N, R] : enumerate(New.Runs))
    R = findRun(Ops.drop_front(N), New.Accesses);
  New.Accesses.shrink_to_fit();
  const ForeseenAccess *Next = New.Accesses.data();
  for (Run &R : New.Runs)
    R.Accesses = std::exchange(Next, Next + R.NumAccesses);
  Ready[getIndex(I)] = &New;
  return New;
}
