//===-- ChipState.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/diagnosis/ChipState.h"
#include "ipu/analysis/unwind/FrameKeys.h"
#include "ipu/analysis/unwind/GraphPosition.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

bool diagnosis::hasRuntimesName(StringRef Name) {
  return Name.starts_with("__") || Name.starts_with("ipu_") ||
         is_contained({"_doSyscall", "_stackoverflow", "_exit", "_Exit", "exit",
                       "abort"},
                      Name);
}

const SourceFrame *Stack::findUsersFrame() const {
  for (const SourceFrame &F : Frames)
    if (isUsersCode(*F.Location))
      return &F;
  for (const SourceFrame &F : Frames) {
    if (F.Location->Function == "__ipu_run_main")
      break;
    if (!hasRuntimesName(F.Location->Function))
      return &F;
  }
  return nullptr;
}

const SourceFrame &Stack::where() const {
  const SourceFrame *Users = findUsersFrame();
  return Users ? *Users : Frames.front();
}

std::vector<std::string> Stack::describeCallers() const {
  std::vector<std::string> Callers;
  for (const SourceFrame &F : drop_begin(Frames, &where() - Frames.data() + 1))
    if (isUsersCode(*F.Location))
      Callers.push_back(describeFrame(F));
  return Callers;
}

std::string Stack::getKey() const {
  std::string Key;
  StringSet<> Seen;
  for (const SourceFrame &F : drop_begin(Frames, &where() - Frames.data())) {
    const SourceLocation &L = *F.Location;
    if (&F != &where() && !isUsersCode(L) && hasRuntimesName(L.Function))
      continue;
    std::string Place =
        L.File + ":" + getFrameKey(Program->getSymbolizer(), F) + "\n";
    if (Seen.insert(Place).second)
      Key += Place;
  }
  return Key;
}

Stack ChipState::getStack(unsigned Tile, unsigned Context) {
  DeviceContextReader Reader(Dev, Tile, Context);
  return {getBacktrace(*getUnwinder(Tile), status(Tile).Contexts[Context].PC,
                       Reader),
          getUnwinder(Tile)};
}

std::vector<ContextGroup> ChipState::groupContexts(
    unsigned Tile, unsigned Contexts,
    function_ref<std::string(const ContextStatus &, const Stack &)> Describe) {
  std::vector<ContextGroup> Groups;
  for (unsigned C = 0; C != NumContexts; ++C) {
    if (!(Contexts >> C & 1))
      continue;
    Stack S = getStack(Tile, C);
    std::string Key = S.getKey();
    if (Describe)
      Key += Describe(status(Tile).Contexts[C], S);
    auto Same = find_if(Groups, [&](auto &G) { return G.Key == Key; });
    if (Same == Groups.end())
      Groups.push_back({1u << C, C, std::move(S), std::move(Key)});
    else
      Same->Contexts |= 1u << C;
  }
  for (ContextGroup &G : Groups)
    G.Key += " " + utostr(G.Contexts);
  return Groups;
}

/// Names the part of a graph's program, and the vertex, that \p F is about.
static void describeVertex(ChipState &Chip, unsigned Tile,
                           const GraphPosition &Position, Finding &F) {
  auto AndSource = [](std::string Text, StringRef Source) {
    return Source.empty() ? Text : Text + " (" + Source.str() + ")";
  };
  F.Details.push_back(AndSource("in " + Position.describe(),
                                Position.Parts.back().Place->Source));
  for (const auto &[V, Contexts] :
       findRunningVertices(Chip.Dev, Tile, Chip.status(Tile))) {
    if (!(Contexts & F.Contexts))
      continue;
    std::string Edges = Chip.Dev.program(Tile)->getGraph()->describeEdges(V);
    F.Details.push_back(
        AndSource("the vertex is " + printable(V.Placed.Class.Name), V.Source) +
        (Edges.empty() ? "" : ", with " + Edges));
    break;
  }
}

Finding &ChipState::report(unsigned Tile, StringRef Kind, const Twine &Key,
                           function_ref<void(Finding &)> Fill) {
  std::optional<GraphPosition> Position;
  if (status(Tile).State != TileState::Exited)
    Position = GraphPosition::read(Dev, Tile);
  auto [Entry, IsNew] = Keys.try_emplace(
      (Kind + " " + Key + (Position ? Position->describe() : "")).str(),
      Findings.size());
  if (IsNew)
    Findings.emplace_back();
  Finding &F = Findings[Entry->second];
  F.Tiles.insert(Tile);
  if (IsNew) {
    F.Kind = Kind;
    Fill(F);
    if (Position)
      describeVertex(*this, Tile, *Position, F);
    if (F.Place)
      F.Program = getUnwinder(Tile);
    if (F.Program && !F.Program->getSymbolizer().getRunningVertex().empty())
      F.Details.push_back(
          "the vertex is " +
          printable(F.Program->getSymbolizer().getRunningVertex()));
  }
  return F;
}

std::string diagnosis::describeCommands(unsigned Tile, unsigned Context,
                                        StringRef Command) {
  return formatv("'ipu tile select {0}', 'thread select {1}', then '{2}'", Tile,
                 Context + 1, Command);
}

std::string diagnosis::describeFunction(const SourceFrame &Frame) {
  const std::string &Name = Frame.Location->Function;
  return Name.empty() ? formatv("{0:x}", Frame.PC) : printable(Name);
}
