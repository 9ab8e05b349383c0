//===-- FunctionProfile.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Works out a function's profile. FunctionListing.cpp shows it.

#include "ipu/analysis/profile/FunctionProfile.h"
#include "ipu/image/CodeStructure.h"
#include "ipu/support/Files.h"
#include "ipu/support/Printable.h"

using namespace ipu;
using namespace llvm;

FunctionProfile::FunctionProfile(const ProgramCosts &Costs,
                                 std::string Function)
    : Costs(&Costs), Place{std::move(Function), ""} {
  addRows();
  addTotals();
  readSource();
  copy_if(findHotLoops(Costs), std::back_inserter(Loops),
          [&](const HotLoop &L) { return has(L.Control); });
  double Least = ShareWorthAdvice * (Cycles + Called);
  Hints = adviseOnCode(Costs, Loops, Least);
  erase_if(Hints, [&](const Advice &A) { return !has(A.Address); });
  rankAdvice(Hints, Least);
}

void FunctionProfile::addRows() {
  auto FindFrame = [&](uint32_t PC) -> const SourceLocation * {
    ArrayRef<SourceLocation> Frames = Costs->lookUp(PC);
    // The lines of a vertex are those of its compute().
    for (const SourceLocation &Frame : reverse(Frames))
      if (Frame.Function == Place.Function)
        return &Frame - (&Frame != Frames.begin() && isVertexEntry(Frame));
    return nullptr;
  };
  static const InstructionCost NotRun;
  const auto &All = Costs->instructions();
  uint32_t Done = 0, RepeatEnd = 0;
  for (uint32_t Seed : make_first_range(All)) {
    if (Seed < Done || !FindFrame(Seed))
      continue;
    auto [PC, End] = Costs->findFunction(Seed);
    for (Done = End; PC < End;) {
      Issue Code(Costs->getProgram(), PC);
      auto Cost = All.find(PC);
      if (const SourceLocation *Frame = FindFrame(PC))
        Rows.push_back({PC, Code, Frame,
                        Cost == All.end() ? &NotRun : &Cost->second,
                        PC < RepeatEnd});
      if (std::optional<RepeatLoop> Body = getLoopAt(Costs->getProgram(), PC))
        RepeatEnd = Body->End;
      PC = Code.End;
    }
  }
}

void FunctionProfile::addTotals() {
  std::map<LaneType, double> ByPrecision;
  for (const Row &R : Rows) {
    const InstructionCost &Cost = *R.Cost;
    Cycles += Cost.Cycles;
    Called += Cost.Called;
    Issues += Cost.Issues;
    FullBundles += R.Code.isFull() ? Cost.Issues : 0;
    for (auto [Sum, Own] : zip(ByContext, Cost.ByContext))
      Sum += Own;
    if (const Instruction *I = R.Code.getArithmetic())
      ByPrecision[getPrecision(*I->Form)] +=
          double(Cost.Issues) * countFlops(*I->Form);
    if (!R.Line->Line)
      continue;
    Line &L = Lines[{R.Line->File, R.Line->Line}];
    L = {R.Line, L.Cycles + Cost.Cycles, L.Called + Cost.Called, std::nullopt};
    if (!Place.Line)
      Place = {Place.Function, R.Line->File, R.Line->Line};
  }
  double Most = 0;
  for (auto [Type, Count] : ByPrecision) {
    Flops += Count;
    if (Count > Most)
      std::tie(Precision, Most) = std::pair(Type, Count);
  }
}

void FunctionProfile::readSource() {
  constexpr uint64_t LargestSource = 64 << 20;
  constexpr size_t LongestLine = 200;
  std::string Path;
  std::unique_ptr<MemoryBuffer> File;
  SmallVector<StringRef, 0> Texts;
  for (auto &[Key, L] : Lines) {
    if (std::exchange(Path, Key.first) != Key.first) {
      Texts.clear();
      File =
          expectedToOptional(readFile(Path, LargestSource)).value_or(nullptr);
      StringRef All = File ? File->getBuffer() : "";
      All.consume_front("\xef\xbb\xbf");
      if (!All.empty())
        All.split(Texts, '\n');
    }
    if (Key.second <= Texts.size())
      L.Text = printable(Texts[Key.second - 1].take_front(LongestLine).rtrim());
  }
}

bool FunctionProfile::has(uint32_t Address) const {
  return any_of(Rows, [&](const Row &R) { return R.Address == Address; });
}

const FunctionProfile::Line *FunctionProfile::findLine(const Row &R) const {
  auto Found = Lines.find({R.Line->File, R.Line->Line});
  return Found == Lines.end() ? nullptr : &Found->second;
}

unsigned FunctionProfile::getPeak(bool WithMatrices) const {
  return getPeakFlops(Costs->getProgram().getArchitecture(), Precision,
                      WithMatrices);
}
