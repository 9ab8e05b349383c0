//===-- FormRegions.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The nodes of a trace are chained into blocks, and blocks are joined along
// their busiest edges. So a loop stays together with the functions it calls.

#include "ipu/sim/jit/FormRegions.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace ipu;
using namespace ipu::sim::jit;
using namespace llvm;

/// A block runs whole or not at all, so the interpreter gets up to this many
/// instructions at the end of a stretch.
static constexpr size_t LongestBlock = 48;
/// The next stretch starts up to about this far from an entry.
static constexpr size_t LongestLead = 48;
/// LLVM's time grows faster than the size of a function.
static constexpr size_t LargestRegion = 600;

/// A function of one block up to this long, such as a narrow store's routine,
/// is copied into each region that calls it.
static constexpr size_t LongestLeaf = 24;

static bool isCall(const Step &S) {
  return Opcode(S.Ops[0].Form) == Opcode::CALL_mt;
}

/// Chains the hot nodes of \p Sample into the blocks of one region.
static Region formBlocks(const Trace &Sample, uint32_t LeastCount) {
  ArrayRef<Trace::Node> Nodes = Sample.nodes();
  // An edge of a region tests only the PC, so it must not change a mode.
  auto FindHot = [&](const Trace::Node &From, const Trace::Edge &E) {
    std::optional<unsigned> Index = Sample.find(E.To);
    return Index && Nodes[*Index].Count >= LeastCount &&
                   From.Code.Where.hasModesOf(E.To)
               ? Index
               : std::nullopt;
  };

  // The interpreter soon comes to a call or a backward branch. Each entry makes
  // the code worse, so returns get none.
  DenseSet<uint32_t> Returns;
  for (const Trace::Node &N : Nodes)
    if (isCall(N.Code))
      Returns.insert(N.Code.getEnd());
  std::vector<unsigned> Predecessors(Nodes.size());
  BitVector StartsBlock(Nodes.size()), IsEntry(Nodes.size());
  for (const Trace::Node &From : Nodes)
    for (const Trace::Edge &E : From.Edges)
      if (auto To = FindHot(From, E); To && From.Count >= LeastCount) {
        if (++Predecessors[*To] > 1 || From.Edges.size() > 1)
          StartsBlock.set(*To);
        bool IsReturn = Opcode(From.Code.Ops[0].Form) == Opcode::BR_m &&
                        Returns.contains(E.To.getPC());
        if (Predecessors[*To] > 1 && isCall(From.Code))
          IsEntry.set(*To);
        if (!IsReturn && E.To.getPC() <= From.Code.Where.getPC())
          IsEntry.set(*To);
      }
  SmallVector<unsigned> Starts;
  for (auto [Index, N] : enumerate(Nodes)) {
    if (N.Count < LeastCount)
      continue;
    if (!Predecessors[Index])
      IsEntry.set(Index);
    if (IsEntry[Index])
      StartsBlock.set(Index);
    if (StartsBlock[Index])
      Starts.push_back(Index);
  }

  Region All;
  SmallVector<const Trace::Node *> Lasts;
  DenseMap<unsigned, unsigned> BlockOfStart;
  for (unsigned N = 0; N != Starts.size(); ++N) {
    BlockOfStart[Starts[N]] = N;
    Region::Block &B = All.Blocks.emplace_back();
    B.IsEntry = IsEntry[Starts[N]];
    for (const Trace::Node *Last = &Nodes[Starts[N]];;) {
      B.Steps.push_back(Last->Code);
      std::optional<unsigned> Next = FindHot(*Last, Last->Edges.front());
      if (Next && !StartsBlock[*Next] && B.Steps.size() == LongestBlock) {
        StartsBlock.set(*Next);
        Starts.push_back(*Next);
      }
      if (!Next || StartsBlock[*Next]) {
        Lasts.push_back(Last);
        break;
      }
      Last = &Nodes[*Next];
    }
  }
  for (auto [B, Last] : zip(All.Blocks, Lasts))
    for (const Trace::Edge &E : Last->Edges) {
      if (std::optional<unsigned> To = FindHot(*Last, E))
        B.Edges.push_back({BlockOfStart.at(*To), E.Count});
      else
        B.Exits += E.Count;
    }
  return All;
}

/// If \p B calls a function of one short block, the block to which that
/// returns.
static std::optional<unsigned> findLeafReturn(const Region &All,
                                              const Region::Block &B) {
  if (!isCall(B.Steps.back()) || B.Edges.empty())
    return std::nullopt;
  const Region::Block &Callee = All.Blocks[B.Edges.front().To];
  for (const Region::Edge &E : Callee.Edges)
    if (Callee.Steps.size() <= LongestLeaf &&
        All.Blocks[E.To].getPlace().getPC() == B.Steps.back().getEnd())
      return E.To;
  return std::nullopt;
}

static BitVector findLeaves(const Region &All) {
  BitVector IsLeaf(All.Blocks.size());
  for (const Region::Block &B : All.Blocks)
    if (findLeafReturn(All, B))
      IsLeaf.set(B.Edges.front().To);
  return IsLeaf;
}

/// Appends its leaf to each block that calls one at least \p LeastCount times.
/// The return is then known, and often so are the arguments.
static void inlineLeaves(Region &All, uint32_t LeastCount) {
  for (Region::Block &B : All.Blocks) {
    std::optional<unsigned> Return = findLeafReturn(All, B);
    if (!Return || B.Edges.front().Count < LeastCount)
      continue;
    Region::Edge &Call = B.Edges.front();
    Region::Block &Leaf = All.Blocks[Call.To];
    if (&Leaf == &B)
      continue;
    append_range(B.Steps, Leaf.Steps);
    erase_if(Leaf.Edges,
             [&](const Region::Edge &E) { return E.To == *Return; });
    Call.To = *Return;
  }
}

static IntEqClasses groupBlocks(const Region &All, const BitVector &IsLeaf) {
  struct Link {
    unsigned From, To;
    uint32_t Count;
  };
  std::vector<Link> Links;
  std::vector<size_t> Sizes;
  for (auto [From, B] : enumerate(All.Blocks)) {
    Sizes.push_back(B.Steps.size());
    for (const Region::Edge &E : B.Edges)
      Links.push_back(
          {unsigned(From), findLeafReturn(All, B).value_or(E.To), E.Count});
  }
  erase_if(Links, [&](const Link &L) { return IsLeaf[L.From]; });
  sort(Links, [](const Link &A, const Link &B) { return A.Count > B.Count; });

  IntEqClasses Groups(All.Blocks.size());
  for (const Link &L : Links) {
    unsigned A = Groups.findLeader(L.From), B = Groups.findLeader(L.To);
    if (size_t Size = Sizes[A] + Sizes[B]; A != B && Size <= LargestRegion)
      Sizes[Groups.join(A, B)] = Size;
  }
  Groups.compress();
  return Groups;
}

static std::vector<Region> split(const Region &All, const IntEqClasses &Groups,
                                 const BitVector &IsLeaf) {
  // For each region, from the index of a block in All to its own.
  std::vector<MapVector<unsigned, unsigned>> Members(Groups.getNumClasses());
  BitVector IsEntered(All.Blocks.size());
  for (auto [From, B] : enumerate(All.Blocks)) {
    if (IsLeaf[From])
      continue;
    auto &Own = Members[Groups[From]];
    Own.insert({From, Own.size()});
    for (const Region::Edge &E : B.Edges) {
      unsigned Next = findLeafReturn(All, B).value_or(E.To);
      if (IsLeaf[E.To])
        Own.insert({E.To, Own.size()});
      if (Groups[Next] != Groups[From])
        IsEntered.set(Next);
    }
  }

  std::vector<Region> Regions(Members.size());
  for (auto [R, Own] : zip(Regions, Members))
    for (unsigned Index : make_first_range(Own)) {
      Region::Block &B = R.Blocks.emplace_back(All.Blocks[Index]);
      B.IsEntry |= IsEntered[Index] && !IsLeaf[Index];
      for (Region::Edge E : std::exchange(B.Edges, {})) {
        if (Own.contains(E.To))
          B.Edges.push_back({Own.lookup(E.To), E.Count});
        else if (!IsLeaf[Index])
          B.Exits += E.Count;
      }
    }
  return Regions;
}

/// Adds entries until no way through \p R is much longer than LongestLead
/// without one. A stretch may start anywhere, and is interpreted up to there.
static void addEntries(Region &R) {
  // The longest way from an entry that has been found to each block.
  std::vector<size_t> Leads(R.Blocks.size());
  SetVector<unsigned> Pending;
  for (auto [Index, B] : enumerate(R.Blocks))
    if (B.IsEntry)
      Pending.insert(Index);
  while (!Pending.empty()) {
    unsigned From = Pending.pop_back_val();
    const Region::Block &B = R.Blocks[From];
    size_t Lead = (B.IsEntry ? 0 : Leads[From]) + B.Steps.size();
    for (const Region::Edge &E : B.Edges) {
      if (R.Blocks[E.To].IsEntry || Lead <= Leads[E.To])
        continue;
      Leads[E.To] = Lead;
      R.Blocks[E.To].IsEntry = Lead >= LongestLead;
      Pending.insert(E.To);
    }
  }
}

/// Visits each way from one step of \p R to another.
static void forEachEdge(const Region &R,
                        function_ref<void(Place, Place)> Visit) {
  for (const Region::Block &B : R.Blocks) {
    for (auto [From, To] : zip(B.Steps, drop_begin(B.Steps)))
      Visit(From.Where, To.Where);
    for (const Region::Edge &E : B.Edges)
      Visit(B.Steps.back().Where, R.Blocks[E.To].getPlace());
  }
}

std::vector<Region> sim::jit::formRegions(const Trace &Sample,
                                          const Thresholds &Wanted) {
  DenseSet<std::pair<uint64_t, uint64_t>> KnownEdges;
  for (const Region *Known : Sample.getKnownRegions())
    forEachEdge(*Known, [&](Place From, Place To) {
      KnownEdges.insert({From.getKey(), To.getKey()});
    });

  Region All = formBlocks(Sample, Wanted.LeastCount);
  BitVector IsLeaf = findLeaves(All);
  inlineLeaves(All, Wanted.LeastCalls);
  IntEqClasses Groups = groupBlocks(All, IsLeaf);
  std::vector<std::pair<uint64_t, Region>> ByGain;
  for (Region &R : split(All, Groups, IsLeaf)) {
    uint64_t Gain = 0;
    forEachEdge(R, [&](Place From, Place To) {
      if (!KnownEdges.contains({From.getKey(), To.getKey()}))
        for (const Trace::Edge &E : Sample.nodes()[*Sample.find(From)].Edges)
          Gain += E.To == To ? E.Count : 0;
    });
    size_t Size = 0;
    for (const Region::Block &B : R.Blocks)
      Size += B.Steps.size();
    if (!Gain || Gain < Wanted.LeastGain * Size)
      continue;
    addEntries(R);
    ByGain.emplace_back(Gain, std::move(R));
  }
  sort(ByGain, less_first());

  std::vector<Region> Best;
  for (auto &[Gain, R] : reverse(ByGain))
    Best.push_back(std::move(R));
  return Best;
}
