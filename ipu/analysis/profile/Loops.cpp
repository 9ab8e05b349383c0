//===-- Loops.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/profile/Loops.h"
#include "ipu/analysis/profile/Issue.h"
#include "ipu/image/CodeStructure.h"
#include "llvm/ADT/DenseSet.h"

using namespace ipu;
using namespace llvm;

/// A branch that goes back closes a loop only if its target leads on to it.
static bool leadsTo(const ProgramCosts &Costs, uint32_t From, uint32_t Branch) {
  if (Costs.lookUp(From).back().Function !=
      Costs.lookUp(Branch).back().Function)
    return false;
  DenseSet<uint32_t> Reached = {From};
  for (const auto &[PC, Cost] : Costs.instructions(From, Branch)) {
    if (!Reached.contains(PC))
      continue;
    Issue I(Costs.getProgram(), PC);
    Reached.insert(I.getTarget());
    bool IsIndirect = I.is(InstructionRole::JumpIndirect);
    if (IsIndirect && I.Main->Operands[0] != mreg::LR && Cost.Callees.empty())
      return true; // A table may lead anywhere.
    if (!I.is(InstructionRole::Jump) && !I.is(InstructionRole::Exit) &&
        !(IsIndirect && Cost.Callees.empty()))
      Reached.insert(I.End);
  }
  return Reached.contains(Branch);
}

/// Whether \p PC has a branch, one side of which leaves \p L.
static bool isExit(const Image &Program, const HotLoop &L, uint32_t PC) {
  Issue I(Program, PC);
  if (!I.is(InstructionRole::Branch))
    return false;
  Issue Next(Program, I.End);
  return !L.contains(I.getTarget()) || !L.contains(I.End) ||
         (Next.is(InstructionRole::Jump) && !L.contains(Next.getTarget()));
}

/// Where the source tests the loop's condition, or null. The last branch may be
/// a plain jump, or belong to the body, so the test is taken to be the exit
/// that comes first in the outermost function.
static const SourceLocation *findTest(const ProgramCosts &Costs,
                                      const HotLoop &L) {
  const SourceLocation *Test = nullptr;
  std::pair<ptrdiff_t, unsigned> Best;
  for (const auto &[PC, Cost] : Costs.instructions(L.Begin, L.End)) {
    if (!isExit(Costs.getProgram(), L, PC))
      continue;
    ArrayRef<SourceLocation> Frames = Costs.lookUp(PC);
    const SourceLocation *Frame = findUsersFrame(Frames);
    if (!Frame || !Frame->Line)
      continue;
    if (std::pair Rank(Frames.end() - Frame, Frame->Line); !Test || Rank < Best)
      std::tie(Test, Best) = std::pair(Frame, Rank);
  }
  return Test;
}

static void measure(const ProgramCosts &Costs, HotLoop &L) {
  auto GetPlace = [&](uint32_t PC) {
    const SourceLocation *Frame = findUsersFrame(Costs.lookUp(PC));
    return Frame && Frame->Line ? Frame : nullptr;
  };
  L.Place = findTest(Costs, L);
  if (!L.Place)
    L.Place = GetPlace(L.Control);
  for (const auto &[PC, Cost] : Costs.instructions(L.Begin, L.End)) {
    L.Cycles += Cost.Cycles + Cost.Called;
    L.Flops += double(Cost.Issues) * Issue(Costs.getProgram(), PC).countFlops();
    if (!L.Place)
      L.Place = GetPlace(PC);
  }
}

std::vector<HotLoop> ipu::findHotLoops(const ProgramCosts &Costs) {
  // Branches back to one place make one loop.
  std::map<std::pair<uint32_t, bool>, HotLoop> Found;
  for (const auto &[PC, Cost] : Costs.instructions()) {
    Issue I(Costs.getProgram(), PC);
    if (std::optional<RepeatLoop> Body = getLoopAt(Costs.getProgram(), PC)) {
      if (auto First = Costs.instructions().find(Body->First);
          First != Costs.instructions().end())
        Found[{Body->First, true}] = {Body->First, Body->End, PC,
                                      /*IsRepeat=*/true, First->second.Issues};
    } else if (uint32_t Target = I.getTarget();
               Target && Target <= PC && leadsTo(Costs, Target, PC)) {
      HotLoop &L = Found[{Target, false}];
      L = {Target, I.End, PC, /*IsRepeat=*/false,
           std::max(L.Turns, Cost.Issues)};
    }
  }
  std::vector<HotLoop> Loops;
  for (const HotLoop &L : make_second_range(Found)) {
    if (!Loops.empty() && Loops.back().contains(L.Begin))
      Loops.back().IsInnermost = false;
    measure(Costs, Loops.emplace_back(L));
  }
  return Loops;
}
