//===-- Scope.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/Scope.h"
#include "ipu/analysis/tiles/TileGroups.h"
#include "ipu/support/Errors.h"

using namespace ipu;
using namespace llvm;

/// A C++ function may be named without its parameters and scope.
static bool isNamed(StringRef Function, StringRef Name) {
  StringRef Bare = Function.split('(').first;
  return Function == Name ||
         (Bare.consume_back(Name) && (Bare.empty() || Bare.ends_with("::")));
}

Expected<Scope> ScopeSearch::find(Device &Dev, unsigned Tile,
                                  const TileStatus &Status, unsigned Contexts,
                                  const Unwinder &Program,
                                  VariableIndex &Variables) const {
  SmallVector<unsigned, NumContexts> Order;
  for (unsigned C = 0; C != NumContexts; ++C)
    if (Status.Contexts[C].Live && (Contexts >> C & 1))
      Order.insert(C == Status.focus() ? Order.begin() : Order.end(), C);
  if (Order.empty())
    return makeError("no thread on {0}", describeContexts(Contexts));

  std::optional<Scope> Innermost;
  SmallVector<StringRef> Missing;
  auto IsLocal = [&](StringRef Name, const Scope &S) {
    return Variables.findLocal(Name, S.Concrete.Site, S.InlineDepth) ||
           Variables.isMember(Name, S.Concrete.Site, S.InlineDepth);
  };
  auto WillDo = [&](const Scope &S, const SourceLocation &Location) {
    if (!Function.empty())
      return isNamed(Location.Function, Function);
    // An expression without names may use registers, which callers lack.
    if (!isUsersCode(Location))
      return Names.empty();
    if (Innermost)
      return any_of(Missing, [&](StringRef Name) { return IsLocal(Name, S); });
    Innermost = S;
    for (StringRef Name : Names) {
      if (IsLocal(Name, S))
        return true;
      if (!Variables.findGlobal(Name, S.Concrete.Site) &&
          !Variables.findField(Name))
        Missing.push_back(Name);
    }
    return Missing.empty();
  };

  for (unsigned C : Order) {
    DeviceContextReader Reader(Dev, Tile, C);
    std::optional<Frame> F = Frame::innermost(Status.Contexts[C].PC);
    for (unsigned Depth = 0; F; F = Program.findCaller(*F, Reader), ++Depth)
      for (auto [InlineDepth, Location] :
           enumerate(Program.getSymbolizer().lookUp(F->Site)))
        if (Scope S{Tile, C, *F, Depth, unsigned(InlineDepth)};
            WillDo(S, Location))
          return S;
  }
  if (!Function.empty())
    return makeError("no frame of '{0}' is on the stack", Function);
  return Innermost.value_or(
      Scope{Tile, Order.front(),
            Frame::innermost(Status.Contexts[Order.front()].PC)});
}
