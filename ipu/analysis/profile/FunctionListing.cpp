//===-- FunctionListing.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A function's profile as text and as JSON.

#include "ipu/analysis/profile/FunctionProfile.h"
#include "ipu/arch/Syntax.h"
#include "ipu/support/Printable.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace ipu;
using namespace llvm;

static std::string describe(const std::optional<Instruction> &I) {
  if (I && isPadding(*I))
    return I->Form->Lane == Lane::Main ? "nop" : "fnop";
  return I ? printInstruction(*I) : "?";
}

/// Such as `a.c:7`, or else the address.
static std::string describe(const HotLoop &L) {
  static const SourceLocation Nowhere;
  return describeLine({L.Begin, L.Place ? L.Place : &Nowhere, false});
}

void FunctionProfile::printSummary(raw_ostream &OS) const {
  OS << formatv("{0}, on {1}: {2:N} cycles, {3:P0} of the program's",
                Place.Line ? describeFrame({0, &Place, false})
                           : printable(Place.Function),
                Costs->tiles().describeBriefly(), std::llround(Cycles),
                share(Cycles, Costs->getCycles()));
  if (Called)
    OS << formatv(", and {0:N} more in its calls", std::llround(Called));
  OS << formatv(".\nOf its {0:N} issues, {1:P0} were full bundles.\n", Issues,
                share(FullBundles, Issues));
  if (Flops) {
    double Rate = share(Flops, Cycles);
    OS << formatv("It did {0:F2} floating-point operations a cycle, {1:P1} of "
                  "the peak of {2}",
                  Rate, share(Rate, getPeak(true)), getPeak(true));
    if (unsigned Plain = getPeak(/*WithMatrices=*/false))
      OS << formatv("; plain vectors reach {0}", Plain);
    OS << ".\n";
  }
  OS << "Cycles by context:";
  if (double Own = ByContext[SupervisorContext])
    OS << formatv(" supervisor {0:N}", std::llround(Own));
  if (ArrayRef Workers = ArrayRef(ByContext).drop_front();
      count(Workers, 0) != NumWorkers) {
    OS << (ByContext[SupervisorContext] ? ";" : "") << " workers 0-5";
    for (double Own : Workers)
      OS << formatv("  {0:N}", std::llround(Own));
  }
  OS << "\n";
}

void FunctionProfile::printLines(raw_ostream &OS) const {
  if (!Lines.empty())
    OS << formatv("{0,13} {1,7} {2,13} {3,6}  source\n", "cycles", "share",
                  "in calls", "line");
  for (const Line &L : make_second_range(Lines)) {
    if (!L.Cycles)
      continue;
    OS << formatv(
        "{0,13:N} {1,7:P1} {2,13} {3,6}  {4}\n", std::llround(L.Cycles),
        share(L.Cycles + L.Called, Cycles + Called),
        L.Called ? formatv("{0:N}", std::llround(L.Called)).str() : "",
        L.Place->Line, L.Text.value_or(describeLine({0, L.Place, false})));
  }
}

void FunctionProfile::printRows(raw_ostream &OS, bool InFull) const {
  auto Put = [&](StringRef Numbers, StringRef Mark, StringRef Code,
                 StringRef Source) {
    OS << StringRef(
              formatv("{0,-35} {1,-3} {2,-42} {3}", Numbers, Mark, Code, Source)
                  .str())
              .rtrim()
       << '\n';
  };
  Put(formatv("{0,13} {1,12}  address", "cycles", "issues").str(), "",
      "  instruction", "source");
  const Line *Shown = nullptr;
  // A long function shows only what has a thousandth of its cycles.
  constexpr size_t FewRows = 40;
  const double Least = Rows.size() > FewRows ? (Cycles + Called) / 1000 : 0;
  auto IsFolded = [&](const Row &R) {
    return !InFull && R.Cost->Cycles + R.Cost->Called <= Least;
  };
  for (ArrayRef<Row> Left = Rows; !Left.empty();) {
    if (ArrayRef<Row> Cold = Left.take_while(IsFolded); Cold.size() > 1) {
      double Sum = 0;
      for (const Row &R : Cold)
        Sum += R.Cost->Cycles;
      Put(formatv("{0,13:N}", std::llround(Sum)).str(), "",
          formatv("  ({0} more, which --all shows)", Cold.size()).str(), "");
      Left = Left.drop_front(Cold.size());
      continue;
    }
    const Row &R = Left.front();
    Left = Left.drop_front();
    std::string Source;
    if (const Line *L = findLine(R); L && std::exchange(Shown, L) != L)
      Source = formatv("{0}: {1}", L->Place->Line,
                       StringRef(L->Text.value_or("")).ltrim());
    StringRef Mark = R.IsRepeated ? "rpt" : "";
    Put(formatv("{0,13:N} {1,12:N}  {2:x}", std::llround(R.Cost->Cycles),
                R.Cost->Issues, R.Address)
            .str(),
        Mark, (R.Code.Aux ? "{ " : "  ") + describe(R.Code.Main), Source);
    if (R.Code.Aux)
      Put("", Mark, "  " + describe(R.Code.Aux) + " }", "");
  }
}

void FunctionProfile::printLoops(raw_ostream &OS) const {
  if (!Loops.empty())
    OS << formatv("{0,13} {1,12} {2,11} {3,12}  loop\n", "cycles", "turns",
                  "cycles each", "flops/cycle");
  for (const HotLoop &L : Loops)
    OS << formatv("{0,13:N} {1,12:N} {2,11:F1} {3,12:F2}  {4} at {5}, "
                  "{6:x}-{7:x}\n",
                  std::llround(L.Cycles), L.Turns, share(L.Cycles, L.Turns),
                  share(L.Flops, L.Cycles), L.IsRepeat ? "rpt" : "branch",
                  describe(L), L.Begin, L.End - 1);
}

void FunctionProfile::print(raw_ostream &OS, bool InFull) const {
  printSummary(OS);
  printRows(OS, InFull);
  printLines(OS);
  printLoops(OS);
  if (!Hints.empty())
    OS << "To try:\n";
  for (const Advice &A : Hints)
    A.print(OS);
}

static void addLine(const SourceLocation *Place, json::Object &To) {
  if (Place)
    addPlace(*Place, To);
  To.erase("function");
}

json::Object FunctionProfile::toJSON() const {
  json::Array AllLines, AllRows, AllLoops, AllHints, Contexts;
  for (const Line &L : make_second_range(Lines)) {
    json::Object Entry{{"cycles", std::llround(L.Cycles)},
                       {"called", std::llround(L.Called)}};
    addLine(L.Place, Entry);
    if (L.Text)
      Entry["text"] = *L.Text;
    AllLines.push_back(std::move(Entry));
  }
  for (const Row &R : Rows) {
    std::string Text = describe(R.Code.Main);
    json::Object Entry{
        {"address", R.Address},
        {"text",
         R.Code.Aux ? "{ " + Text + "; " + describe(R.Code.Aux) + " }" : Text},
        {"issues", R.Cost->Issues},
        {"cycles", std::llround(R.Cost->Cycles)},
        {"called", std::llround(R.Cost->Called)},
        {"flops", R.Cost->Issues * R.Code.countFlops()}};
    addLine(R.Line, Entry);
    if (R.IsRepeated)
      Entry["rpt"] = true;
    AllRows.push_back(std::move(Entry));
  }
  for (const HotLoop &L : Loops) {
    json::Object Entry{{"begin", L.Begin},
                       {"end", L.End},
                       {"rpt", L.IsRepeat},
                       {"turns", L.Turns},
                       {"cycles", std::llround(L.Cycles)},
                       {"flops", std::llround(L.Flops)}};
    addLine(L.Place, Entry);
    AllLoops.push_back(std::move(Entry));
  }
  for (const Advice &A : Hints)
    AllHints.push_back(A.toJSON());
  for (double Own : ByContext)
    Contexts.push_back(std::llround(Own));
  json::Object Report{{"tiles", Costs->tiles().str()},
                      {"cycles", std::llround(Cycles)},
                      {"called", std::llround(Called)},
                      {"issues", Issues},
                      {"full_bundles", FullBundles},
                      {"flops", std::llround(Flops)},
                      {"peak_flops_per_cycle", getPeak(/*WithMatrices=*/true)},
                      {"contexts", std::move(Contexts)},
                      {"lines", std::move(AllLines)},
                      {"instructions", std::move(AllRows)},
                      {"loops", std::move(AllLoops)},
                      {"advice", std::move(AllHints)}};
  addPlace(Place, Report);
  return Report;
}
