//===-- StackGroups.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/unwind/StackGroups.h"
#include "ipu/analysis/unwind/FrameKeys.h"
#include "ipu/analysis/unwind/GraphPosition.h"
#include "llvm/Support/JSON.h"

using namespace ipu;
using namespace llvm;

namespace {
/// Finds the group of a stack. Only the first of each sequence of addresses in
/// an image is put into words, by which stacks of different images are merged.
class Grouper {
public:
  void add(unsigned Tile, unsigned Context, std::vector<SourceFrame> Frames,
           const std::shared_ptr<const Unwinder> &Program,
           const std::string &Position) {
    std::vector<const SourceLocation *> Locations;
    for (const SourceFrame &Frame : Frames)
      Locations.push_back(Frame.Location);
    StackGroup *&Group = ByLocations[{Context, std::move(Locations), Position}];
    if (!Group) {
      std::string Text = Position;
      for (const SourceFrame &Frame : Frames)
        Text += getFrameKey(Program->getSymbolizer(), Frame) + '\n';
      StackGroup New{{}, Context, std::move(Frames), Program, Position};
      Group =
          &ByText.try_emplace({Context, Text}, std::move(New)).first->second;
    }
    Group->Tiles.insert(Tile);
  }

  std::vector<StackGroup> take() {
    std::vector<StackGroup> Groups;
    for (auto &[Key, Group] : ByText)
      Groups.push_back(std::move(Group));
    sort(Groups, [](const StackGroup &A, const StackGroup &B) {
      return std::pair(A.Context, A.Tiles.front()) <
             std::pair(B.Context, B.Tiles.front());
    });
    return Groups;
  }

private:
  std::map<
      std::tuple<unsigned, std::vector<const SourceLocation *>, std::string>,
      StackGroup *>
      ByLocations;
  std::map<std::pair<unsigned, std::string>, StackGroup> ByText;
};
} // namespace

/// The position in a graph says all that the calls of its runtime would.
static void dropGraphRuntime(std::vector<SourceFrame> &Frames) {
  auto Innermost = find_if(Frames, [](const SourceFrame &Frame) {
    return StringRef(Frame.Location->Function).starts_with("__poplar_");
  });
  if (Innermost != Frames.end())
    Frames.erase(std::max(Innermost, Frames.begin() + 1), Frames.end());
}

Expected<StackGroups> ipu::groupStacks(Device &Dev, UnwinderCache &Unwinders,
                                       const TileSet &Tiles, unsigned Contexts,
                                       TileMonitor Monitor) {
  Expected<std::vector<TileStatus>> Statuses = Dev.status(Tiles);
  if (!Statuses)
    return Statuses.takeError();
  StackGroups Result;
  Grouper Stacks;
  for (auto [Tile, Status] : zip(Tiles, *Statuses)) {
    if (Error E = Monitor(Tile))
      return E;
    if (!Status.Held || Status.State == TileState::Exited) {
      Result.WithoutStacks.insert(Tile);
      continue;
    }
    std::shared_ptr<const Unwinder> Program = Unwinders.get(Dev.program(Tile));
    std::string Position = describeGraphPosition(Dev, Tile);
    for (auto [C, Context] : enumerate(Status.Contexts)) {
      if (!Context.Live || !(Contexts >> C & 1))
        continue;
      DeviceContextReader Reader(Dev, Tile, C);
      std::vector<SourceFrame> Frames =
          getBacktrace(*Program, Context.PC, Reader);
      if (!Position.empty())
        dropGraphRuntime(Frames);
      Stacks.add(Tile, C, std::move(Frames), Program, Position);
    }
  }
  Result.Groups = Stacks.take();
  return Result;
}

json::Value ipu::stackToJSON(const StackGroup &Group) {
  json::Array Frames;
  for (const SourceFrame &Frame : Group.Frames) {
    json::Object Place{{"pc", Frame.PC}};
    addPlace(*Frame.Location, Place);
    Frames.push_back(std::move(Place));
  }
  json::Object Stack{{"tiles", Group.Tiles.str()},
                     {"count", Group.Tiles.size()},
                     {"thread", getContextName(Group.Context)},
                     {"frames", std::move(Frames)}};
  if (!Group.Position.empty())
    Stack["place"] = Group.Position;
  return Stack;
}
