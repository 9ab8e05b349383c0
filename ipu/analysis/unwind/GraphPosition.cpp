//===-- GraphPosition.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/unwind/GraphPosition.h"
#include "ipu/analysis/unwind/Backtrace.h"
#include "ipu/image/Image.h"
#include "ipu/runtime/Graph.h"

using namespace ipu;
using namespace llvm;

static const GraphMap *findGraph(Device &Dev, unsigned Tile) {
  std::shared_ptr<const Image> Program = Dev.program(Tile);
  return Program ? Program->getGraph() : nullptr;
}

std::optional<GraphPosition> GraphPosition::read(Device &Dev, unsigned Tile) {
  const GraphMap *Graph = findGraph(Dev, Tile);
  if (!Graph)
    return std::nullopt;
  DeviceContextReader Memory(Dev, Tile, SupervisorContext);
  return read(*Graph, Memory);
}

std::optional<GraphPosition> GraphPosition::read(const GraphMap &Graph,
                                                 ContextReader &Memory) {
  const GraphMap::Globals &At = Graph.getGlobals();
  GraphPosition Found;
  unsigned Index = Graph.findPlace(Memory.readWord(At.Phase).value_or(0));
  // A vertex may have overwritten the turns, and so made a circle of calls.
  for (unsigned Calls = 0; Index && Calls <= GRAPH_DEEPEST_LOOP;) {
    const GraphMap::Place &Place = Graph.places()[Index];
    auto ReadTurn = [&] {
      return Memory.readWord(At.Turns + 4 * Place.Depth).value_or(0);
    };
    if (Place.Kind == GraphMap::Place::Function) {
      Index = Graph.findPlace(ReadTurn());
      ++Calls;
      continue;
    }
    Found.Parts.push_back(
        {&Place, Place.Kind == GraphMap::Place::Loop ? ReadTurn() + 1 : 0});
    Index = Place.Parent;
  }
  if (Found.Parts.empty())
    return std::nullopt;
  std::reverse(Found.Parts.begin(), Found.Parts.end());
  return Found;
}

std::string GraphPosition::describe() const {
  std::string Text;
  for (auto [Place, Turn] : Parts) {
    Text += (Text.empty() ? "" : "; ") + Place->Label;
    if (Place->Kind != GraphMap::Place::Loop)
      continue;
    // The last turn is counted just before the loop is left.
    Text += ", turn " + (Place->Number ? utostr(std::min(Turn, Place->Number)) +
                                             " of " + utostr(Place->Number)
                                       : utostr(Turn));
  }
  return Text;
}

std::string ipu::describeGraphPosition(Device &Dev, unsigned Tile) {
  std::optional<GraphPosition> Found = GraphPosition::read(Dev, Tile);
  return Found ? Found->describe() : "";
}

std::vector<RunningVertex> ipu::findRunningVertices(Device &Dev, unsigned Tile,
                                                    const TileStatus &Status) {
  const GraphMap *Graph = findGraph(Dev, Tile);
  if (!Graph || !Status.Held)
    return {};
  std::map<uint32_t, unsigned> ByState;
  for (auto [Context, Own] : enumerate(Status.Contexts)) {
    DeviceContextReader Reader(Dev, Tile, Context);
    if (std::optional<uint32_t> State =
            !Own.Live ? std::nullopt
            : Context == SupervisorContext
                ? Reader.readWord(Graph->getGlobals().SupervisorVertex)
                : Reader.readRegister(mreg::VertexBase);
        State.value_or(0))
      ByState[*State] |= 1u << Context;
  }
  std::vector<RunningVertex> Found;
  if (ByState.empty())
    return Found;
  for (GraphMap::Vertex &V : Graph->getVertices(Tile)) {
    auto Own = ByState.find(V.Placed.State);
    if (Own == ByState.end())
      continue;
    // A supervisor's vertex may start workers with any state that it likes.
    unsigned Contexts = Own->second;
    if (V.Placed.Class.Kind == VertexKind::Supervisor)
      for (auto [Context, Other] : enumerate(Status.Contexts))
        Contexts |= Other.Live << Context;
    Found.push_back({std::move(V), Contexts});
  }
  return Found;
}
