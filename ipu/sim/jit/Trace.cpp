//===-- Trace.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/jit/Trace.h"

using namespace ipu::sim;
using namespace ipu::sim::jit;
using namespace llvm;

bool Trace::admits(Memory &Mem) {
  auto &[Version, Matched] = Admitted[&Mem];
  if (std::exchange(Version, Mem.getCodeVersion()) != Mem.getCodeVersion())
    Matched = 0;
  while (Matched != Nodes.size() && Nodes[Matched].Code.matches(Mem))
    ++Matched;
  return Matched == Nodes.size();
}

void Trace::add(Place From, const Op *I, uint32_t SP, Place To) {
  auto [Index, IsNew] = Indices.try_emplace(From.getKey(), Nodes.size());
  if (IsNew)
    Nodes.push_back({Step(From, I)});
  Node &N = Nodes[Index->second];
  // The edges of a node must be those of its own instruction.
  if (N.Code.Ops[0].Word != I->Word)
    return;
  ++Length;
  ++N.Count;
  N.Code.RoomAboveSP = std::min(
      N.Code.RoomAboveSP, SP % StackAlignment ? 0 : PageSize - SP % PageSize);
  auto *Known = find_if(N.Edges, [&](const Edge &E) { return E.To == To; });
  if (Known == N.Edges.end())
    N.Edges.push_back({To, 1});
  else
    ++Known->Count;
}

std::optional<unsigned> Trace::find(Place Where) const {
  auto Found = Indices.find(Where.getKey());
  return Found == Indices.end() ? std::nullopt : std::optional(Found->second);
}
