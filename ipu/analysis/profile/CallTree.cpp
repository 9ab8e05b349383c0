//===-- CallTree.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/profile/CallTree.h"
#include "ipu/support/Printable.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace ipu;
using namespace llvm;

CallTree::Position CallTree::descend(Position From,
                                     ArrayRef<SourceLocation> Frames) {
  for (const SourceLocation &Frame : reverse(Frames)) {
    SourceLocation Call = From.Line ? *From.Line : SourceLocation();
    Call.Function = Frame.Function.empty() ? NoSymbol.str() : Frame.Function;
    auto [Entry, IsNew] = Indices.try_emplace(
        {From.Index, Call.Function, Call.File, Call.Line}, Nodes.size());
    if (IsNew) {
      Nodes[From.Index].Children.push_back(Nodes.size());
      Nodes.push_back({Call, &Frame != &Frames.back(), From.Index});
    }
    From = {Entry->second, &Frame};
  }
  return From;
}

CallTree::CallTree(ArrayRef<ProgramCosts> Programs) {
  for (const ProgramCosts &Costs : Programs) {
    // For each stack, the call that has made it.
    std::vector<Position> Calls;
    auto Find = [&](size_t Index, uint32_t PC) {
      const ProgramCosts::Stack &S = Costs.stacks()[Index];
      Position From = Calls[Index];
      // The callee may have jumped to another function, and left no line.
      if (ArrayRef<SourceLocation> Callee = Costs.lookUp(S.Entry).take_back();
          S.Caller && Callee[0].Function != Costs.lookUp(PC).back().Function)
        From = {descend(From, Callee).Index};
      return descend(From, Costs.lookUp(PC));
    };
    for (const ProgramCosts::Stack &S : Costs.stacks()) {
      Calls.push_back(S.Caller ? Find(S.Caller, S.Site) : Position());
      for (auto [PC, Cycles] : S.Cycles) {
        size_t Index = Find(Calls.size() - 1, PC).Index;
        Nodes[Index].Self += Cycles;
      }
    }
  }
  for (Node &N : reverse(Nodes)) {
    erase_if(N.Children, [&](size_t Child) { return !Nodes[Child].Cycles; });
    sort(N.Children, [&](size_t A, size_t B) {
      return std::pair(Nodes[B].Cycles, A) < std::pair(Nodes[A].Cycles, B);
    });
    N.Cycles = N.Self;
    for (size_t Child : N.Children)
      N.Cycles += Nodes[Child].Cycles;
  }
}

bool CallTree::printChildren(const Node &Parent, unsigned Depth, double Least,
                             raw_ostream &OS) const {
  bool HasMore = false;
  for (size_t Child : Parent.Children) {
    const Node &N = Nodes[Child];
    if (N.Cycles < Least)
      return true;
    OS << formatv("{0,15:N} {1,7:P1} {2,13:N}  ", std::llround(N.Cycles),
                  share(N.Cycles, Nodes.front().Cycles), std::llround(N.Self));
    OS.indent(2 * Depth) << printable(N.Call.Function);
    if (N.Call.Line)
      OS << (N.IsInlined ? ", inlined at " : ", called at ")
         << describeLine({0, &N.Call, false});
    OS << '\n';
    HasMore |= printChildren(N, Depth + 1, Least, OS);
  }
  return HasMore;
}

void CallTree::print(raw_ostream &OS, bool InFull) const {
  OS << formatv("{0,15} {1,7} {2,13}  function\n", "cycles", "share", "self");
  const Node &Root = Nodes.front();
  if (printChildren(Root, 0, InFull ? 0 : Root.Cycles / 100, OS))
    OS << "Calls with less than 1% are left out; --all shows them.\n";
}

json::Array CallTree::childrenToJSON(const Node &Parent) const {
  json::Array Children;
  for (size_t Child : Parent.Children) {
    const Node &N = Nodes[Child];
    json::Object Entry{{"cycles", std::llround(N.Cycles)},
                       {"self", std::llround(N.Self)},
                       {"children", childrenToJSON(N)}};
    addPlace(N.Call, Entry);
    if (N.IsInlined)
      Entry["inlined"] = true;
    Children.push_back(std::move(Entry));
  }
  return Children;
}

json::Object CallTree::toJSON() const {
  return json::Object{{"cycles", std::llround(Nodes.front().Cycles)},
                      {"callers", childrenToJSON(Nodes.front())}};
}
