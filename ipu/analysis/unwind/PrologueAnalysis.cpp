//===-- PrologueAnalysis.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/unwind/PrologueAnalysis.h"
#include "ipu/analysis/unwind/FrameState.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include <deque>

using namespace ipu;
using namespace llvm;
using Value = FrameState::Value;

namespace {
/// An instruction or a bundle. A word that is neither has no members.
struct Issue {
  uint32_t Next;
  SmallVector<Instruction, 2> Members;
  /// The start of the function that was first to reach it.
  std::optional<uint32_t> Owner;
  FrameRules Rules;

  bool isCall() const {
    return !Members.empty() && Members[0].opcode() == Opcode::CALL_mt;
  }
};

struct Function {
  unsigned Link = mreg::LR;
  bool IsCalled = false;
  /// By the loader, or by `run`.
  bool IsStarted = false;
  bool Returns = false;
  /// It ends a worker or sets up a stack, as only a context's first function
  /// has reason to.
  bool ActsAsEntry = false;

  bool isOutermost() const {
    return !IsCalled && (IsStarted || (ActsAsEntry && !Returns));
  }
};
} // namespace

class PrologueAnalysis::Explorer {
public:
  Explorer(PrologueAnalysis &Result, ArrayRef<Code> Sections);

  /// Returns null if no instruction starts at \p Address.
  Function *addFunction(uint32_t Address);
  void exploreAll();
  void makeRows();

private:
  void explore(uint32_t Address);
  void drain();
  void visit(uint32_t Address, FrameState State);
  void visitBranch(uint32_t Address, const Instruction &I, FrameState &State);
  void visitCall(uint32_t Address, unsigned Link, FrameState &State);
  void visitRepeat(uint32_t Address, const Instruction &I, FrameState &State);
  void flow(uint32_t To, const FrameState &State);

  PrologueAnalysis &Result;
  std::map<uint32_t, Issue> Issues;
  std::map<uint32_t, Function> Functions;
  std::deque<uint32_t> Unexplored;

  // Of the function that is being explored.
  uint32_t Start = 0;
  std::map<uint32_t, FrameState> States;
  std::vector<uint32_t> Changed;
  /// Edges from calls to what follows them, which are not taken if the callee
  /// never returns.
  std::deque<std::pair<uint32_t, FrameState>> AfterCalls;
  /// At the jumps whose targets are not known.
  std::optional<FrameState> AtJumps;
};

PrologueAnalysis::Explorer::Explorer(PrologueAnalysis &Result,
                                     ArrayRef<Code> Sections)
    : Result(Result) {
  for (const Code &Section : Sections) {
    auto Read = [&](size_t At) {
      return support::endian::read32le(&Section.Bytes[At]);
    };
    for (size_t At = 0; At + 4 <= Section.Bytes.size();) {
      uint32_t Word = Read(At), Address = Section.Address + At;
      unsigned Size = At + 8 <= Section.Bytes.size() ? getIssueSize(Word) : 4;
      // Data among the code must not swallow the instruction after it.
      if (Size == 8 && startsBundle(Word) && !(Read(At + 4) & BundleBit))
        Size = 4;
      Issue &New = Issues[Address];
      New.Next = Address + Size;
      for (unsigned N = 0; N != (startsBundle(Word) ? Size : 4); N += 4)
        if (std::optional<Instruction> I = decode(Read(At + N)))
          New.Members.push_back(*I);
      At += Size;
    }
  }
}

Function *PrologueAnalysis::Explorer::addFunction(uint32_t Address) {
  if (!Issues.count(Address))
    return nullptr;
  auto [It, IsNew] = Functions.try_emplace(Address);
  if (IsNew)
    Unexplored.push_back(Address);
  return &It->second;
}

void PrologueAnalysis::Explorer::exploreAll() {
  for (const Issue &Each : make_second_range(Issues)) {
    if (!Each.isCall())
      continue;
    if (Function *Callee = addFunction(Each.Members[0].Operands[1])) {
      Callee->IsCalled = true;
      Callee->Link = Each.Members[0].Operands[0];
    }
  }

  // What no known function reaches is taken for one that is called by pointer.
  for (auto &[Address, Each] : Issues) {
    for (; !Unexplored.empty(); Unexplored.pop_front())
      explore(Unexplored.front());
    if (!Each.Owner) {
      Functions.try_emplace(Address);
      explore(Address);
    }
  }
}

void PrologueAnalysis::Explorer::explore(uint32_t Address) {
  Start = Address;
  States.clear();
  AtJumps.reset();
  flow(Start, FrameState(Functions[Start].Link));
  drain();

  // The cases of a jump table are what is left before the next function.
  for (auto It = Issues.upper_bound(Start);
       AtJumps && It != Issues.end() && !Functions.count(It->first); ++It) {
    if (!States.count(It->first)) {
      flow(It->first, *AtJumps);
      drain();
    }
  }

  for (auto &[At, State] : States) {
    Issue &Reached = Issues[At];
    Reached.Owner = Start;
    Reached.Rules = State.getRules();
    if (!Reached.isCall())
      continue;
    // The rules of a call also serve while the callee runs.
    State.call(Reached.Members[0].Operands[0], At);
    if (FrameRules During = State.getRules(); During.ReturnAddress.Kind)
      Reached.Rules = During;
  }
}

void PrologueAnalysis::Explorer::drain() {
  while (!Changed.empty() || !AfterCalls.empty()) {
    if (!Changed.empty()) {
      uint32_t Address = Changed.back();
      Changed.pop_back();
      visit(Address, States.at(Address));
      continue;
    }
    // Code that is already known to have another frame is not returned to.
    auto [To, State] = std::move(AfterCalls.front());
    AfterCalls.pop_front();
    Value SP = State.get(mreg::SP);
    auto Known = States.find(To);
    Value KnownSP = Known == States.end() ? SP : Known->second.get(mreg::SP);
    if (SP.Origin != KnownSP.Origin || SP == KnownSP)
      if (!Functions.count(To))
        flow(To, State);
  }
}

void PrologueAnalysis::Explorer::flow(uint32_t To, const FrameState &State) {
  auto Target = Issues.find(To);
  if (Target == Issues.end())
    return;
  if (auto Other = Functions.find(To);
      Other != Functions.end() && To != Start) {
    // A tail call: the other function has this one's caller, if any.
    Functions[Start].Returns = true;
    Other->second.IsStarted |= Functions[Start].isOutermost();
    return;
  }
  if (Target->second.Owner && To != Start) {
    Functions[Start].Returns |= Functions[*Target->second.Owner].Returns;
    Functions[Start].ActsAsEntry |=
        Functions[*Target->second.Owner].ActsAsEntry;
    return;
  }
  auto [It, IsNew] = States.try_emplace(To, State);
  if (IsNew || It->second.merge(State))
    Changed.push_back(To);
}

void PrologueAnalysis::Explorer::visit(uint32_t Address, FrameState State) {
  const Issue &Now = Issues[Address];
  // The two halves of a bundle work on different registers, except that the
  // main one may store what the auxiliary one is about to overwrite.
  for (const Instruction &I : Now.Members)
    if (I.opcode() != Opcode::CALL_mt)
      State.execute(I, Address);
  Value SP = State.get(mreg::SP);
  if (SP.isConstant() || SP.Origin == mreg::WorkerBase)
    Functions[Start].ActsAsEntry = true;
  if (Now.Members.empty())
    return flow(Now.Next, State);

  const Instruction &I = Now.Members[0];
  switch (I.opcode()) {
  case Opcode::CALL_mt:
    return visitCall(Address, I.Operands[0], State);
  case Opcode::BR_m:
  case Opcode::BRI_t:
    return visitBranch(Address, I, State);
  case Opcode::RPT_mz:
  case Opcode::RPT_zz:
    return visitRepeat(Address, I, State);
  case Opcode::RUN_mmz:
  case Opcode::RUNALL_mmz:
    if (Value Target = State.get(I.Operands[0]); Target.isConstant())
      if (Function *Vertex = addFunction(Target.Offset))
        Vertex->IsStarted = true;
    break;
  default:
    if (!I.Form->is(InstructionForm::Control))
      break;
    if (I.Form->is(InstructionRole::Exit)) {
      Functions[Start].ActsAsEntry = true;
      return;
    }
    flow(I.Operands[1], State);
  }
  flow(Now.Next, State);
}

void PrologueAnalysis::Explorer::visitBranch(uint32_t Address,
                                             const Instruction &I,
                                             FrameState &State) {
  bool IsDirect = I.opcode() == Opcode::BRI_t;
  Value Target =
      IsDirect ? Value::constant(I.Operands[0]) : State.get(I.Operands[0]);
  if (State.get(mreg::LR) == Value::constant(Issues[Address].Next)) {
    if (Target.isConstant())
      if (Function *Callee = addFunction(Target.Offset))
        Callee->IsCalled = true;
    visitCall(Address, mreg::LR, State);
  } else if (Target.isConstant()) {
    flow(Target.Offset, State);
  } else if (State.holdsReturnAddress(I.Operands[0])) {
    Functions[Start].Returns = true;
  } else if (AtJumps) {
    AtJumps->merge(State);
  } else {
    AtJumps = State;
  }
}

void PrologueAnalysis::Explorer::visitCall(uint32_t Address, unsigned Link,
                                           FrameState &State) {
  uint32_t Next = Issues[Address].Next;
  Value Argument = State.get(0);
  Result.FirstArguments[Next] =
      Argument.Origin == 0
          ? FrameRule{FrameRule::Value, 0, int32_t(Argument.Offset)}
          : State.locateAfterCall(Argument);
  State.call(Link, Address);
  AfterCalls.emplace_back(Next, std::move(State));
}

// The body runs any number of times, so what it writes is lost from the start.
void PrologueAnalysis::Explorer::visitRepeat(uint32_t Address,
                                             const Instruction &I,
                                             FrameState &State) {
  uint32_t First = Issues[Address].Next, End = First + 8 * (I.Operands[1] + 1);
  for (const auto &Each :
       make_range(Issues.lower_bound(First), Issues.lower_bound(End)))
    for (const Instruction &Member : Each.second.Members)
      State.clobber(Member, Address);
  flow(First, State);
  flow(End, State);
}

void PrologueAnalysis::Explorer::makeRows() {
  Row *Last = nullptr;
  for (const auto &[Address, Each] : Issues) {
    Row New{Each.Next, Functions[*Each.Owner].isOutermost(), Each.Rules};
    if (New.IsOutermost)
      New.Rules = FrameRules();
    if (Last && Last->End == Address && Last->IsOutermost == New.IsOutermost &&
        Last->Rules == New.Rules)
      Last->End = New.End;
    else
      Last = &(Result.Rows[Address] = New);
  }
}

PrologueAnalysis::PrologueAnalysis(ArrayRef<Code> Sections,
                                   ArrayRef<uint32_t> Entries,
                                   ArrayRef<uint32_t> Functions) {
  Explorer E(*this, Sections);
  for (uint32_t Address : Entries)
    if (Function *Entry = E.addFunction(Address))
      Entry->IsStarted = true;
  for (uint32_t Address : Functions)
    E.addFunction(Address);
  E.exploreAll();
  E.makeRows();
}

const PrologueAnalysis::Row *PrologueAnalysis::findRow(uint32_t Address) const {
  auto After = Rows.upper_bound(Address);
  if (After == Rows.begin() || Address >= std::prev(After)->second.End)
    return nullptr;
  return &std::prev(After)->second;
}

FrameRule PrologueAnalysis::getFirstArgument(uint32_t ReturnAddress) const {
  auto It = FirstArguments.find(ReturnAddress);
  return It == FirstArguments.end() ? FrameRule() : It->second;
}
