//===-- Calls.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/Calls.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

uint16_t CallTree::add(Site Call) {
  // Recursion goes back to its first level, or the tree would have no end.
  for (uint16_t Node = Call.Node; Node; Node = Calls[Node - 1].Node)
    if (Calls[Node - 1].Word == Call.Word)
      return Children[Call.getKey()] = Node;
  // A full tree costs later stacks their new frames.
  if (Calls.size() == UINT16_MAX - 1)
    return Call.Node;
  Calls.push_back(Call);
  return Children[Call.getKey()] = Calls.size();
}

std::vector<uint32_t> CallTree::getStack(Site Inner) const {
  std::vector<uint32_t> Stack;
  for (std::optional<Site> S = Inner; S; S = getCaller(*S))
    Stack.push_back(S->getPC());
  return Stack;
}

void CallStack::call(CallTree &Tree, uint32_t PC, uint32_t ReturnAddress,
                     uint32_t SP) {
  // No stack holds so many frames, so these calls are mere jumps.
  constexpr size_t MostCalls = 1 << 17;
  if (Calls.size() == MostCalls)
    Calls.clear();
  Calls.push_back({getSite(PC), ReturnAddress, SP});
  Node = Tree.enter(getSite(PC));
}

bool CallStack::jump(uint32_t Target, uint32_t SP) {
  if (Calls.empty())
    return false;
  if (Calls.back().ReturnAddress == Target) {
    pop();
    return true;
  }
  // A longjmp leaves every call that was made at or below its new $sp.
  if (Calls.back().SP < SP)
    while (!Calls.empty() && Calls.back().SP <= SP)
      pop();
  return false;
}
