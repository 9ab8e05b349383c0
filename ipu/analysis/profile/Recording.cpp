//===-- Recording.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/profile/Recording.h"
#include "ipu/image/GraphMap.h"
#include "ipu/support/Errors.h"
#include "ipu/vertex/VertexClass.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;

NamedPhase ipu::findPhase(const Image *Program, uint32_t Value) {
  if (const GraphMap *Graph = Program ? Program->getGraph() : nullptr)
    return {Graph->findPlace(Value), Graph->namePhase(Value)};
  return {Value, Value ? "phase " + utostr(Value) : ""};
}

Error ipu::checkCanProfile(Device &Dev) {
  if (!Dev.simulation())
    return makeError("only a simulated device keeps a profile");
  return Error::success();
}

Error ipu::resetProfile(Device &Dev, const TileSet &Tiles) {
  if (Error E = checkCanProfile(Dev))
    return E;
  return Dev.simulation()->resetProfiles(Tiles);
}

Error ipu::forEachProfile(Device &Dev, const TileSet &Tiles,
                          ProfileRequest Request,
                          function_ref<Error(unsigned, TileProfile &)> Visit) {
  if (Error E = checkCanProfile(Dev))
    return E;
  // A few at a time bound the memory, and let the user give up a long replay.
  constexpr unsigned TilesAtOnce = 64;
  for (TileSet Left = Tiles - Dev.tilesIn(TileState::Idle); !Left.empty();) {
    TileSet Some =
        Left & TileSet::range(Left.front(), Left.front() + TilesAtOnce);
    Left -= Some;
    Expected<std::vector<TileProfile>> All =
        Dev.simulation()->profiles(Some, Request);
    if (!All)
      return All.takeError();
    for (auto [Tile, One] : zip(Some, *All))
      if (Error E = Visit(Tile, One))
        return E;
  }
  return Error::success();
}

std::string ipu::explainSamples(const Device &Dev) {
  if (!Dev.spec().Core.empty())
    return "this core file has no counts of instructions; give ipu-run "
           "--profile as well as --core, or use 'ipu profile --reset' before "
           "the run in the debugger";
  return "the instructions were not counted, and there is no history to count "
         "them from; use 'ipu profile --reset', and then run on";
}

const SourceLocation *ipu::findUsersFrame(ArrayRef<SourceLocation> Frames) {
  const auto *Found =
      find_if(Frames, [](const SourceLocation &L) { return isUsersCode(L); });
  return Found == Frames.end() ? nullptr : Found;
}

bool ipu::isVertexEntry(const SourceLocation &Frame) {
  StringRef Name = Frame.Function;
  return Name.starts_with("vertex ") || Name.starts_with(VertexEntryPrefix);
}
