//===-- InstructionCounter.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/core/InstructionCounter.h"
#include "ipu/sim/core/Memory.h"
#include "llvm/ADT/BitVector.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

/// Further calls count as a part of their callers.
static constexpr size_t MostStacks = UINT16_MAX;

void InstructionCounter::restart() {
  if (!std::exchange(IsOn, true)) {
    Edges.push_back({UINT64_MAX});
    Recent.resize(NumSlots);
    Stacks.emplace_back();
  }
  for (Edge &E : Edges)
    E.Issues = E.Ticks = 0;
  for (TileProfile::Stack &S : Stacks)
    S.Calls = 0;
  Spent.clear();
  for (Cursor &Own : Cursors)
    if (Own.Ticks)
      open(Own);
}

InstructionCounter::Edge &InstructionCounter::touch(uint32_t Stack,
                                                    uint32_t End, uint32_t To,
                                                    bool *IsNew) {
  // A debugger can put anything in the PC.
  End &= AddressMask;
  To &= AddressMask;
  auto [Entry, Added] =
      Indices.try_emplace(getKey(Stack, End, To), Edges.size());
  if (Added)
    Edges.push_back({Entry->first, 0, 0, /*Stamp=*/0, uint16_t(Stack)});
  if (IsNew)
    *IsNew = Added;
  Recent[getSlot(Stack, End, To)] = Entry->second;
  Edge &E = Edges[Entry->second];
  if (E.Stamp != Stamp)
    OldEdges.emplace_back(Entry->second, E);
  E.Stamp = Stamp;
  return E;
}

void InstructionCounter::open(Cursor &Own) {
  follow(Own, touch(Own.Stack, 0, Own.PC));
}

void InstructionCounter::close(Cursor &Own) {
  if (Own.Ticks)
    follow(Own, touch(Own.Stack, Own.PC, 0));
  Own.Ticks = 0;
}

void InstructionCounter::reopen(const Context &C, uint32_t Ticks) {
  Cursor &Own = Cursors[C.Id];
  close(Own);
  Own = {Own.Stack ? Own.Stack : findStack({0, 0, C.PC, C.Id}), C.PC, Ticks};
  open(Own);
}

void InstructionCounter::launch(const Context &Worker) {
  Cursor &Own = Cursors[Worker.Id];
  close(Own);
  Own.Stack = findStack({0, 0, Worker.PC, Worker.Id});
  ++Stacks[Own.Stack].Calls;
}

void InstructionCounter::prolong(unsigned Size, uint64_t Cycles) {
  if (const Cursor &Own = Cursors[SupervisorContext]; Own.Ticks)
    touch(Own.Stack, Own.PC + Size, Own.PC).Ticks +=
        Cycles * TileProfile::TicksPerCycle;
}

void InstructionCounter::pass(const Context &C, const Memory &Mem,
                              uint64_t Issued) {
  Cursor &Own = Cursors[C.Id];
  // A wait may end that began before the counting did.
  if (!Own.Ticks)
    return;
  uint32_t End = Own.PC, Word = 0;
  for (; Issued; --Issued, End += getIssueSize(Word)) {
    const Op *I = Mem.findCode(End);
    Word = I && I->Kind != Op::Undecoded ? I->Word : Mem.readWord(End);
  }
  if (End != C.PC && !jumpQuickly(C.Id, End, C.PC))
    jumpSlowly(*this, C.Id, End, C.PC, Word, C.Regs[mreg::LR]);
  Own.PC = C.PC;
}

/// If there is no room for it, this gives its caller.
uint32_t InstructionCounter::findStack(const TileProfile::Stack &Wanted) {
  const std::array Key = {Wanted.Caller, Wanted.Context, Wanted.Site,
                          Wanted.Entry};
  if (auto Known = StackIndices.find(Key); Known != StackIndices.end())
    return Known->second;
  if (Stacks.size() == MostStacks)
    return Wanted.Caller;
  Stacks.push_back(Wanted);
  return StackIndices[Key] = Stacks.size() - 1;
}

uint32_t InstructionCounter::findCallee(uint32_t Stack, uint32_t Site,
                                        uint32_t Entry) {
  unsigned Depth = 0;
  for (uint32_t S = Stack; S; S = Stacks[S].Caller, ++Depth)
    if (Stacks[S].Entry == Entry)
      return S;
  return Depth == TileProfile::DeepestStack
             ? Stack
             : findStack({Stack, Site, Entry, Stacks[Stack].Context});
}

/// The stack after a jump through a register, which may or may not be a return.
uint32_t InstructionCounter::findCaller(uint32_t Stack, uint32_t To) const {
  for (uint32_t S = Stack; S; S = Stacks[S].Caller)
    if (uint32_t Caller = Callers.lookup({S, To}))
      return Caller;
  // A longjmp goes back to where some caller has called setjmp.
  for (uint32_t S = Stacks[Stack].Caller; S; S = Stacks[S].Caller)
    if (Landings.contains({S, To}))
      return S;
  return Stack;
}

void InstructionCounter::jumpSlowly(InstructionCounter &Self, unsigned Id,
                                    uint32_t End, uint32_t To, uint32_t Word,
                                    uint32_t Link) {
  Cursor &Own = Self.Cursors[Id];
  bool IsNew;
  Edge &E = Self.touch(Own.Stack, End, To, &IsNew);
  if (std::optional<Instruction> I = IsNew ? decode(Word) : std::nullopt) {
    bool IsIndirect = I->Form->is(InstructionRole::JumpIndirect);
    E.IsCall =
        I->Form->is(InstructionRole::Call) || (IsIndirect && Link == End);
    if (E.IsCall) {
      E.NextStack = Self.findCallee(Own.Stack, End - getIssueSize(Word), To);
      Self.Callers.try_emplace({E.NextStack, End}, Own.Stack);
      Self.Landings.insert({Own.Stack, End});
    } else if (IsIndirect) {
      E.NextStack = Self.findCaller(Own.Stack, To);
    }
  }
  follow(Own, E);
}

void InstructionCounter::checkpoint() {
  ++Stamp;
  OldEdges.clear();
  OldCursors = Cursors;
}

// What is known of where the edges lead stays true.
void InstructionCounter::rollBack() {
  for (const auto &[Index, Old] : OldEdges) {
    Edges[Index].Issues = Old.Issues;
    Edges[Index].Ticks = Old.Ticks;
  }
  Cursors = OldCursors;
  checkpoint();
}

template <typename Visitor>
void InstructionCounter::forEachEdge(Visitor Visit) const {
  for (const Edge &E : drop_begin(Edges))
    if (E.Ticks)
      Visit(E);
  for (const Cursor &Own : Cursors)
    if (Own.Ticks)
      Visit(Edge{getKey(Own.Stack, Own.PC & AddressMask, 0), 1, Own.Ticks,
                 /*Stamp=*/0, uint16_t(Own.Stack)});
}

// It weighs runs by their bytes, which needs no look at the code.
InstructionCounter::Place InstructionCounter::takeBusiest() {
  std::vector<uint64_t> Now(Stacks.size());
  forEachEdge([&](const Edge &E) {
    // That is only time in a transfer.
    if (!E.Issues)
      return;
    Now[E.getStack()] += E.Ticks * E.getEnd();
    Now[E.NextStack] -= E.Ticks * E.getTo();
  });
  Spent.resize(Now.size());

  // The workers have a stack each, and their cycles add up.
  SmallDenseMap<uint32_t, uint64_t, 16> ByEntry;
  for (auto [S, After, Before] : zip(Stacks, Now, Spent))
    if (After != Before)
      ByEntry[S.Entry] += After - Before;
  Place Busiest;
  std::tuple<uint64_t, uint32_t, uint64_t, uint32_t, uint32_t> Most;
  for (auto [Index, S] : enumerate(Stacks)) {
    uint64_t Own = Now[Index] - Spent[Index];
    if (!Own)
      continue;
    if (auto Rank =
            std::tuple(ByEntry[S.Entry], S.Entry, Own, S.Context, S.Site);
        Most < Rank) {
      Most = Rank;
      Busiest = {uint32_t(Index), S.Entry};
    }
  }
  Spent = std::move(Now);
  return Busiest;
}

/// The order in which stacks were made depends on how contexts ran ahead, and
/// some were made by a run that was taken back.
std::vector<uint32_t> InstructionCounter::renumberStacks(TileProfile &P) const {
  BitVector IsUsed(Stacks.size());
  forEachEdge([&](const Edge &E) {
    for (uint32_t S = E.getStack(); !IsUsed[S]; S = Stacks[S].Caller)
      IsUsed.set(S);
  });
  std::vector<uint32_t> Numbers(Stacks.size()), Order = {0};
  P.Stacks.resize(1);
  for (uint32_t Next = 0; Next != Order.size(); ++Next)
    for (auto It = StackIndices.lower_bound({Order[Next]});
         It != StackIndices.end() && It->first[0] == Order[Next]; ++It) {
      if (!IsUsed[It->second])
        continue;
      Numbers[It->second] = Order.size();
      Order.push_back(It->second);
      P.Stacks.emplace_back(Stacks[It->second]).Caller = Next;
    }
  return Numbers;
}

void InstructionCounter::describe(TileProfile &P) const {
  const std::vector<uint32_t> Numbers = renumberStacks(P);
  for (TileProfile::Span &S : P.Spans)
    S.Stack = Numbers[S.Stack];

  // Each is a change in the counts, from its Begin on.
  std::vector<TileProfile::Run> Steps;
  forEachEdge([&](const Edge &E) {
    if (E.getEnd())
      Steps.push_back(
          {Numbers[E.getStack()], E.getEnd(), 0, -E.Issues, -E.Ticks});
    if (E.getTo())
      Steps.push_back({Numbers[E.NextStack], E.getTo(), 0, E.Issues, E.Ticks});
    if (E.IsCall && Stacks[E.NextStack].Entry == E.getTo())
      P.Stacks[Numbers[E.NextStack]].Calls += E.Issues;
  });
  sort(Steps, [](const auto &A, const auto &B) {
    return std::tie(A.Stack, A.Begin) < std::tie(B.Stack, B.Begin);
  });
  uint64_t Issues = 0, Ticks = 0;
  for (auto [Step, Next] : zip(Steps, drop_begin(Steps, !Steps.empty()))) {
    Issues += Step.Issues;
    Ticks += Step.Ticks;
    if (Ticks && Step.Begin != Next.Begin)
      P.Runs.push_back({Step.Stack, Step.Begin, Next.Begin, Issues, Ticks});
  }
}

size_t InstructionCounter::getBytes() const {
  constexpr size_t ForEachStack = 128;
  return (Edges.size() + OldEdges.size()) * sizeof(Edge) +
         Recent.size() * sizeof(uint32_t) + Indices.getMemorySize() +
         Stacks.size() * ForEachStack;
}
