//===-- Landmarks.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/diagnosis/Landmarks.h"
#include "ipu/analysis/diagnosis/ChipState.h"
#include "ipu/image/CodeStructure.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Endian.h"
#include <set>

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

namespace {
struct Node {
  uint32_t PC;
  Instruction I;
  /// Indices of nodes. The one past the last stands for leaving the function.
  SmallVector<unsigned, 2> Next = {};
  /// What it calls, or jumps to outside the function.
  std::optional<uint32_t> Callee = {};
  bool CallsPointer = false;
  bool IsMarked = false;
  /// Its place in reverse post-order, and the heads of the loops that it is in.
  unsigned Rank = 0;
  SmallVector<unsigned, 2> Loops = {};
};

/// For each node, some others.
using Edges = std::vector<SmallVector<unsigned, 2>>;

struct Function {
  Image::Range Code;
  std::vector<Node> Nodes = {};
  /// Whether a call through a pointer in it may be meant to reach a barrier.
  bool HasOwnPointers = false;
  bool MeetsBarrier = false;

  unsigned exit() const { return Nodes.size(); }
  std::optional<unsigned> findNode(uint32_t PC) const;
  void link(const std::set<uint32_t> &Taken);
  Edges getPrevious() const;
  std::vector<unsigned> connectToExit();
  std::vector<unsigned> findPostDominators();
  void findLoops();
  SmallVector<uint32_t, 2> findNextMarks(unsigned From) const;
  void addLandmarks(Landmarks &To);
};
} // namespace

/// As a post-dominator: the node does not lead to the function's end.
static constexpr unsigned Nowhere = UINT_MAX;

static bool isBarrierSync(const Instruction &I) {
  return I.Form->is(InstructionRole::Sync) && isSyncZone(I.Operands[0]) &&
         isBarrier(SyncZone(I.Operands[0]));
}

std::optional<unsigned> Function::findNode(uint32_t PC) const {
  auto Found = partition_point(Nodes, [&](const Node &N) { return N.PC < PC; });
  if (Found == Nodes.end() || Found->PC != PC)
    return std::nullopt;
  return Found - Nodes.begin();
}

/// \p Taken has the addresses in the program's data, and so in its jump tables.
void Function::link(const std::set<uint32_t> &Taken) {
  for (auto [Index, N] : enumerate(Nodes)) {
    const InstructionForm &Form = *N.I.Form;
    bool GoesOn = !Form.is(InstructionRole::Jump);
    if (Form.is(InstructionRole::Call)) {
      N.Callee = N.I.Operands[1];
    } else if (!GoesOn || Form.is(InstructionRole::Branch)) {
      uint32_t Target = N.I.Operands[Form.Operands.size() - 1];
      N.Next.push_back(findNode(Target).value_or(exit()));
      if (N.Next.back() == exit())
        N.Callee = Target;
    } else if (Form.is(InstructionRole::JumpIndirect)) {
      // A call through a pointer sets its own return address.
      N.CallsPointer = GoesOn = any_of(Nodes, [PC = N.PC](const Node &Other) {
        return Other.I.Form->Computes == Formula::Constant &&
               Other.I.Operands[1] == PC + 4;
      });
      bool Returns = N.I.Operands[0] == mreg::LR;
      if (!GoesOn && !Returns)
        for (uint32_t Case : make_range(Taken.upper_bound(Code.Begin),
                                        Taken.lower_bound(Code.End)))
          if (std::optional<unsigned> Target = findNode(Case))
            N.Next.push_back(*Target);
      if (!GoesOn && N.Next.empty()) {
        N.Next.push_back(exit());
        N.CallsPointer = !Returns;
      }
    }
    // A function may end in a call that never returns.
    if (GoesOn && Index + 1 != exit())
      N.Next.push_back(Index + 1);
  }
}

/// The nodes that \p Graph leads to from \p Root.
static std::vector<unsigned> getPostOrder(Edges Graph, unsigned Root) {
  std::vector<unsigned> Order, Path = {Root};
  std::vector<bool> Seen(Graph.size());
  Seen[Root] = true;
  while (!Path.empty()) {
    if (Graph[Path.back()].empty()) {
      Order.push_back(Path.back());
      Path.pop_back();
    } else if (unsigned Next = Graph[Path.back()].pop_back_val(); !Seen[Next]) {
      Seen[Next] = true;
      Path.push_back(Next);
    }
  }
  return Order;
}

Edges Function::getPrevious() const {
  Edges Previous(exit() + 1);
  for (auto [Index, N] : enumerate(Nodes))
    for (unsigned Next : N.Next)
      Previous[Next].push_back(Index);
  return Previous;
}

void Function::findLoops() {
  Edges Graph(exit() + 1);
  for (auto [Next, N] : zip(Graph, Nodes))
    Next = N.Next;
  std::vector<unsigned> Order = getPostOrder(std::move(Graph), 0);
  erase(Order, exit());
  for (auto [Rank, Index] : enumerate(reverse(Order)))
    Nodes[Index].Rank = Rank;
  const Edges Previous = getPrevious();
  for (unsigned Head : reverse(Order)) {
    for (SmallVector<unsigned, 2> Due = Previous[Head]; !Due.empty();) {
      unsigned Index = Due.pop_back_val();
      Node &N = Nodes[Index];
      if (N.Rank < Nodes[Head].Rank || is_contained(N.Loops, Head))
        continue;
      N.Loops.push_back(Head);
      append_range(Due, Previous[Index]);
    }
  }
}

SmallVector<uint32_t, 2> Function::findNextMarks(unsigned From) const {
  SmallVector<uint32_t, 2> Marks;
  std::set<unsigned> Seen = {exit()};
  for (SmallVector<unsigned, 2> Due = Nodes[From].Next; !Due.empty();) {
    unsigned Index = Due.pop_back_val();
    if (!Seen.insert(Index).second)
      continue;
    if (Nodes[Index].IsMarked)
      Marks.push_back(Nodes[Index].PC);
    else
      append_range(Due, Nodes[Index].Next);
  }
  return Marks;
}

/// A way that aborts is best ignored. But barriers may also lie in a function
/// that ends by calling `exit`, or in a loop with no end. Returns the order.
std::vector<unsigned> Function::connectToExit() {
  while (true) {
    std::vector<unsigned> Order = getPostOrder(getPrevious(), exit());
    std::set<unsigned> Reached(Order.begin(), Order.end());
    auto IsLost = [&](unsigned Index) { return !Reached.count(Index); };
    auto Lost = to_vector(make_filter_range(seq(exit()), IsLost));
    if (none_of(Lost, [&](unsigned Index) { return Nodes[Index].IsMarked; }))
      return Order;
    bool HasDeadEnds = false;
    for (unsigned Index : Lost) {
      if (!Nodes[Index].Next.empty())
        continue;
      Nodes[Index].Next.push_back(exit());
      HasDeadEnds = true;
    }
    if (!HasDeadEnds)
      Nodes[Lost.back()].Next.push_back(exit());
  }
}

/// The immediate one of each node, by the method of Cooper, Harvey and Kennedy.
std::vector<unsigned> Function::findPostDominators() {
  std::vector<unsigned> Order = connectToExit();
  std::vector<unsigned> Rank(exit() + 1), Joins(exit() + 1, Nowhere);
  for (auto [Place, Index] : enumerate(Order))
    Rank[Index] = Place;
  Joins[exit()] = exit();
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (unsigned Index : drop_begin(reverse(Order))) {
      unsigned Join = Nowhere;
      for (unsigned Next : Nodes[Index].Next) {
        if (Joins[Next] == Nowhere)
          continue;
        while (Join != Nowhere && Join != Next) {
          unsigned &Further = Rank[Join] < Rank[Next] ? Join : Next;
          Further = Joins[Further];
        }
        Join = Next;
      }
      Changed |= std::exchange(Joins[Index], Join) != Join;
    }
  }
  return Joins;
}

void Function::addLandmarks(Landmarks &To) {
  findLoops();
  const std::vector<unsigned> Joins = findPostDominators();
  // A branch matters if one of its ways has a landmark before they meet again.
  auto Matters = [&](unsigned Index) {
    for (unsigned Way : Nodes[Index].Next)
      for (; Way < exit() && Way != Joins[Index]; Way = Joins[Way])
        if (Nodes[Way].IsMarked)
          return Joins[Index] != Nowhere;
    return false;
  };
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (auto [Index, N] : enumerate(Nodes)) {
      if (!N.IsMarked && Matters(Index))
        N.IsMarked = Changed = true;
      for (unsigned Head : N.Loops)
        if (N.IsMarked && !Nodes[Head].IsMarked)
          Nodes[Head].IsMarked = Changed = true;
    }
  }
  for (auto [Index, N] : enumerate(Nodes)) {
    if (!N.IsMarked)
      continue;
    bool IsChoice =
        N.I.Form->is(InstructionRole::Branch) ||
        (N.I.Form->is(InstructionRole::JumpIndirect) && !N.CallsPointer);
    Landmark Mark{N.I,        IsChoice,
                  Code.Begin, is_contained(N.Loops, Index),
                  {},         findNextMarks(Index)};
    for (unsigned Head : N.Loops)
      Mark.Ranks.push_back(Nodes[Head].Rank);
    Mark.Ranks.push_back(N.Rank);
    To.Marks.emplace(N.PC, std::move(Mark));
  }
}

/// The words of the program's data that point into its code.
static std::set<uint32_t> findCodePointers(const Image &Program) {
  std::set<uint32_t> Pointers;
  for (const Image::Segment &S : Program.getSegments())
    for (uint32_t At = -S.Address % 4; At + 4 <= S.Bytes.size(); At += 4)
      if (uint32_t Word = support::endian::read32le(&S.Bytes[At]);
          holdsCode(Program, Word) && !holdsCode(Program, S.Address + At))
        Pointers.insert(Word);
  return Pointers;
}

/// By rising address.
static std::vector<Function> readFunctions(const Image &Program,
                                           const Symbolizer &Symbols) {
  const std::vector<uint32_t> Starts = Symbols.getFunctions();
  std::vector<Function> Functions;
  for (Image::Range Section : Program.getCodeRanges()) {
    for (uint32_t PC = Section.Begin; PC < Section.End;) {
      auto Next = upper_bound(Starts, PC);
      Function &F = Functions.emplace_back(
          Function{{PC, Next == Starts.end() ? Section.End
                                             : std::min(*Next, Section.End)}});
      for (; PC < F.Code.End; PC += getIssueSize(getCodeWord(Program, PC)))
        if (std::optional<Instruction> I = decode(getCodeWord(Program, PC)))
          F.Nodes.push_back({PC, *I});
      PC = F.Code.End;
    }
  }
  return Functions;
}

/// Marks the barriers, and the calls that may lead to one.
static void markCalls(MutableArrayRef<Function> Functions,
                      const std::set<uint32_t> &Pointers) {
  auto MeetsBarrier = [&](uint32_t PC) {
    auto *F = partition_point(
        Functions, [&](const Function &Each) { return Each.Code.End <= PC; });
    return F != Functions.end() && F->Code.Begin <= PC && F->MeetsBarrier;
  };
  for (bool Changed = true; std::exchange(Changed, false);) {
    bool PointerMayMeet = any_of(Functions, [&](const Function &F) {
      return F.MeetsBarrier && Pointers.count(F.Code.Begin);
    });
    for (Function &F : Functions)
      for (Node &N : F.Nodes)
        if (!N.IsMarked &&
            (isBarrierSync(N.I) || (N.Callee && MeetsBarrier(*N.Callee)) ||
             (N.CallsPointer && F.HasOwnPointers && PointerMayMeet)))
          N.IsMarked = F.MeetsBarrier = Changed = true;
  }
}

/// Whether \p Rest, which follows a barrier, sends or steers before the next.
static bool beginsExchange(ArrayRef<Node> Rest) {
  for (const Node &N : Rest) {
    if (N.I.Form->is(InstructionRole::Exchange))
      return N.I.opcode() != Opcode::SANS_z;
    if (N.I.Form->is(InstructionRole::Sync) ||
        N.I.Form->is(InstructionRole::JumpIndirect))
      break;
  }
  return false;
}

Landmarks Landmarks::find(const Image &Program, const Symbolizer &Symbols) {
  Landmarks Found;
  std::vector<Function> Functions = readFunctions(Program, Symbols);
  const std::set<uint32_t> InData = findCodePointers(Program);
  std::set<uint32_t> Pointers = InData;
  for (Function &F : Functions) {
    F.link(InData);
    for (auto [Index, N] : enumerate(F.Nodes)) {
      if (N.I.Form->Computes == Formula::Constant)
        Pointers.insert(N.I.Operands[1]);
      if (N.I.opcode() == Opcode::SANS_z)
        Found.SitOuts.push_back(N.PC);
      if (isBarrierSync(N.I))
        Found.Barriers[N.PC] = {
            N.I.Operands[0],
            beginsExchange(ArrayRef(F.Nodes).drop_front(Index + 1))};
    }
    // The C library's pointers lead to no barrier, and nor do a worker's.
    F.HasOwnPointers =
        any_of(F.Nodes, [](const Node &N) { return N.CallsPointer; }) &&
        all_of(F.Nodes,
               [](const Node &N) {
                 return N.I.Form->is(InstructionForm::Supervisor);
               }) &&
        (Symbols.hasSource()
             ? !Symbols.lookUp(F.Code.Begin).back().File.empty()
             : !StringRef(Symbols.lookUp(F.Code.Begin).back().Function)
                    .starts_with("_"));
  }
  markCalls(Functions, Pointers);
  for (Function &F : Functions)
    if (F.MeetsBarrier) {
      const SourceLocation &Start = Symbols.lookUp(F.Code.Begin).back();
      if (!Start.File.empty() || !hasRuntimesName(Start.Function))
        F.addLandmarks(Found);
    }
  return Found;
}
