//===-- PageValues.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/page/PageValues.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"

using namespace ipu;
using namespace llvm;

/// It bounds both the size of a page and the time that writing it takes.
static constexpr size_t MostCharacters = 2'500'000;
/// A recursion can have thousands of frames.
static constexpr size_t MostFrames = 12;

void ValueTable::add(StringRef Name, unsigned Tile, Value New) {
  Key Place{printable(Name), 0};
  while (Rows[Place].Tiles.contains(Tile))
    ++Place.second;
  Row &R = Rows[Place];
  R.Tiles.insert(Tile);
  R.Values[std::move(New)].insert(Tile);
}

json::Array ValueTable::toJSON() const {
  json::Array Names;
  Names.reserve(Rows.size());
  for (const auto &[Place, R] : Rows) {
    json::Array Values;
    Values.reserve(R.Values.size());
    for (const auto &[V, Tiles] : R.Values) {
      json::Object Entry{{"tiles", Tiles.str()},
                         {V.IsError ? "error" : "value", V.Text}};
      if (V.Mean)
        Entry["number"] = *V.Mean;
      if (V.NaNs)
        Entry["nan_count"] = V.NaNs;
      if (V.Infinities)
        Entry["infinity_count"] = V.Infinities;
      Values.push_back(std::move(Entry));
    }
    Names.push_back(
        json::Object{{"name", Place.first}, {"values", std::move(Values)}});
  }
  return Names;
}

static ValueTable::Value summarise(Expected<PageValue> Result) {
  if (!Result)
    return {printable(toString(Result.takeError())), /*IsError=*/true};
  ValueTable::Value V{printableLines(Result->Text)};
  // The sum of doubles need not fit in one.
  long double Sum = 0;
  for (const Number &N : Result->Numbers) {
    double One = N.toDouble();
    V.NaNs += std::isnan(One);
    V.Infinities += std::isinf(One);
    Sum += std::isfinite(One) ? One : 0;
  }
  if (size_t Finite = Result->Numbers.size() - V.NaNs - V.Infinities)
    V.Mean = Sum / Finite;
  return V;
}

PageValues::PageValues(Device &Dev, UnwinderCache &Unwinders,
                       ArrayRef<StackGroup> Stacks)
    : Dev(Dev), Unwinders(Unwinders), Stacks(Stacks),
      StacksOfTiles(Dev.spec().tileCount()) {
  for (auto [Index, Stack] : enumerate(Stacks))
    for (unsigned Tile : Stack.Tiles)
      StacksOfTiles[Tile].push_back(Index);
}

PageValues::KnownProgram &PageValues::getProgram(unsigned Tile) {
  std::shared_ptr<const Image> Code = Dev.program(Tile);
  return Programs.try_emplace(Code, *Code).first->second;
}

void PageValues::addPreviews(const VariableList &Variables, const Scope &Where,
                             ValueTable &To) {
  bool HasFields = getProgram(Where.Tile).Index.getVertex();
  for (const auto &[Name, What] : Variables) {
    // Such names are the implementation's, and fields say more than records.
    if (Name.starts_with("__") || (HasFields && Name == "this"))
      continue;
    std::optional<std::string> Text = previewVariable(Name, What, Dev, Where);
    Spent += 10 + Text.value_or("").size();
    To.add(Name, Where.Tile, {Text.value_or("not available"), !Text});
  }
}

void PageValues::addLocals(unsigned Tile, size_t Stack, uint32_t PC) {
  KnownProgram &Known = getProgram(Tile);
  std::shared_ptr<const Unwinder> Program = Unwinders.get(Dev.program(Tile));
  Scope Where{Tile, Stacks[Stack].Context, {}};
  DeviceContextReader Reader(Dev, Tile, Where.Context);
  size_t Index = 0, Shown = 0;
  for (std::optional<Frame> F = Frame::innermost(PC); F && Shown < MostFrames;
       F = Program->findCaller(*F, Reader), ++Where.Depth) {
    Where.Concrete = *F;
    for (auto [InlineDepth, Place] :
         enumerate(Program->getSymbolizer().lookUp(F->Site))) {
      size_t Own = Index++;
      if (!isUsersCode(Place) || Own >= Stacks[Stack].Frames.size())
        continue;
      auto [List, IsNew] = Known.Locals.try_emplace({F->Site, InlineDepth});
      if (IsNew)
        List->second = listLocals(Known.Index, F->Site, InlineDepth);
      addPreviews(List->second, Where, Locals[{Stack, Own}]);
      ++Shown;
    }
  }
}

void PageValues::addFields(unsigned Tile) {
  const VertexMap *Map = getProgram(Tile).Index.getVertex();
  if (!Map)
    return;
  // No local hides a field where there is no code.
  const Scope Nowhere{Tile, SupervisorContext, Frame::innermost(0)};
  for (const VertexField &Field : Map->getVertex().Class.Fields) {
    std::optional<QuickValue> Value =
        expectedToStdOptional(evaluate({QuickExpression::Name, {}, Field.Name},
                                       Dev, Nowhere, getProgram(Tile).Index))
            .value_or(std::nullopt);
    Fields.add(Field.Name, Tile,
               {Value ? previewNumbers(*Value) : "not available", !Value});
  }
}

void PageValues::addVariables(unsigned Tile, const TileStatus &Status) {
  if (Spent > MostCharacters)
    return LeftOut.insert(Tile);
  for (unsigned Stack : StacksOfTiles[Tile])
    addLocals(Tile, Stack, Status.Contexts[Stacks[Stack].Context].PC);
  addFields(Tile);
  addPreviews(getProgram(Tile).Globals, {Tile, SupervisorContext, {}}, Globals);
}

static Error makeCompilerError(StringRef Expression) {
  return makeError("'{0}' takes a compiler to evaluate: use 'ipu report -e' "
                   "in LLDB",
                   Expression);
}

Error ipu::checkPageExpression(StringRef Expression) {
  return QuickExpression::parse(Expression) ? Error::success()
                                            : makeCompilerError(Expression);
}

Expected<PageValue> PageValues::evaluateQuickly(StringRef Text, unsigned Tile,
                                                const TileStatus &Status) {
  if (!Status.Held)
    return makeError("the tile is {0}", tileStateName(Status.State));
  VariableIndex &Variables = getProgram(Tile).Index;
  Expected<Scope> Where = ScopeSearch{findNames(Text), ""}.find(
      Dev, Tile, Status, AllContexts, *Unwinders.get(Dev.program(Tile)),
      Variables);
  if (!Where)
    return Where.takeError();
  std::optional<QuickValue> Value;
  if (std::optional<QuickExpression> Parsed = QuickExpression::parse(Text))
    if (Error E = evaluate(*Parsed, Dev, *Where, Variables).moveInto(Value))
      return E;
  if (!Value)
    return makeCompilerError(Text);
  return PageValue{previewNumbers(*Value), std::move(Value->Numbers)};
}

Error PageValues::addExpression(const PageRequest &Request, StringRef Text,
                                unsigned Tile, const TileStatus &Status) {
  ValueTable::Value V =
      summarise(Request.Evaluate ? Request.Evaluate(Text, Tile, Status)
                                 : evaluateQuickly(Text, Tile, Status));
  Expressions.add(Text, Tile, V);
  return V.IsError ? createStringError(V.Text) : Error::success();
}

void PageValues::addTo(json::Object &Page) const {
  json::Array &Groups = *Page.getArray("stacks");
  for (const auto &[Place, Table] : Locals) {
    json::Array &Frames =
        *Groups[Place.first].getAsObject()->getArray("frames");
    (*Frames[Place.second].getAsObject())["variables"] = Table.toJSON();
  }
  Page["globals"] = Globals.toJSON();
  Page["fields"] = Fields.toJSON();
  Page["expressions"] = Expressions.toJSON();
  Page["without_variables"] = LeftOut.str();
}
