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

namespace {
/// Is shown frames from the innermost outwards, until one will do.
struct Chooser {
  const ScopeSearch &Search;
  VariableIndex &Variables;
  /// The first frame of the user's, and the names that it lacks.
  std::optional<Scope> Innermost = {};
  SmallVector<StringRef> Missing = {};
  /// The members of its lambda that it cannot reach, and that refer to a
  /// variable which another frame may have.
  SmallVector<DWARFDie> LostCaptures = {};

  /// Tries each function that is inlined in the frame of \p S.
  std::optional<Scope> choose(Scope S, const Unwinder &Program) {
    for (const SourceLocation &Location :
         Program.getSymbolizer().lookUp(S.Concrete.Site)) {
      if (willDo(S, Location))
        return S;
      ++S.InlineDepth;
    }
    return std::nullopt;
  }

  bool willDo(const Scope &S, const SourceLocation &Location);
};
} // namespace

/// The function that declares \p Die, by a name that all its copies share.
static StringRef getOwner(DWARFDie Die) {
  while (Die && !Die.isSubroutineDIE())
    Die = Die.getParent();
  return Die.getName(DINameKind::LinkageName);
}

static bool isCaptureByReference(const Meaning &Meant) {
  return Meant.Kind == Meaning::Member &&
         DebugType::of(Meant.Die).isReference() &&
         !Meant.Die.getParent().getShortName() && !getOwner(Meant.Die).empty();
}

bool Chooser::willDo(const Scope &S, const SourceLocation &Location) {
  auto Find = [&](StringRef Name) {
    return Variables.find(Name, S.Concrete.Site, S.InlineDepth);
  };
  auto IsLocal = [&](StringRef Name) { return Find(Name).isNear(); };
  if (!Search.Function.empty())
    return isFunctionNamed(Location.Function, Search.Function);
  // An expression without names may use registers, which callers lack. Only
  // a reserved name can be meant for the library.
  if (!isUsersCode(Location))
    return Search.Names.empty() || any_of(Search.Names, [&](StringRef Name) {
             return Name.starts_with("__") && Find(Name).Kind == Meaning::Local;
           });
  if (Innermost && LostCaptures.empty())
    return any_of(Missing, IsLocal);
  if (Innermost)
    return all_of(LostCaptures, [&](DWARFDie Capture) {
      Meaning Meant = Find(Capture.getShortName());
      return Meant.Kind == Meaning::Local &&
             getOwner(Meant.Die) == getOwner(Capture);
    });
  Innermost = S;
  for (StringRef Name : Search.Names) {
    Meaning Meant = Find(Name);
    if (isCaptureByReference(Meant) &&
        !Variable::describe(Find("this").Die, S.Concrete.Site).Where.Kind)
      LostCaptures.push_back(Meant.Die);
    else if (Meant.isNear())
      return true;
    else if (Meant.Kind != Meaning::Global && !Variables.findField(Name))
      Missing.push_back(Name);
  }
  return Missing.empty() && LostCaptures.empty();
}

std::optional<Scope> ScopeSearch::findAt(uint32_t PC, const Unwinder &Program,
                                         VariableIndex &Variables) const {
  return Chooser{*this, Variables}.choose({0, 0, Frame::innermost(PC)},
                                          Program);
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

  Chooser Frames{*this, Variables};
  for (unsigned C : Order) {
    DeviceContextReader Reader(Dev, Tile, C);
    std::optional<Frame> F = Frame::innermost(Status.Contexts[C].PC);
    for (unsigned Depth = 0; F; F = Program.findCaller(*F, Reader), ++Depth)
      if (std::optional<Scope> S = Frames.choose({Tile, C, *F, Depth}, Program))
        return *S;
  }
  if (!Function.empty())
    return makeError("no frame of '{0}' is on the stack", Function);
  return Frames.Innermost.value_or(
      Scope{Tile, Order.front(),
            Frame::innermost(Status.Contexts[Order.front()].PC)});
}
