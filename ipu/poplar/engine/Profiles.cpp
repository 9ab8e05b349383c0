//===-- Profiles.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/engine/Profiles.h"
#include "ipu/arch/Architecture.h"
#include "ipu/image/GraphMap.h"
#include "ipu/poplar/graph/Errors.h"

using namespace poplar;
using namespace poplar::core;
namespace json = llvm::json;

static constexpr const char *Activities[] = {"compute", "exchange", "sync"};

void ExecutionProfile::update(const ipu::link::Reply &Now) {
  auto Add = [&](const ipu::link::Reply &Counts, int64_t Sign) {
    Cycles += Sign * Counts.cycles();
    Instructions += Sign * Counts.instructions();
    for (const ipu::link::Phase &P : Counts.phases()) {
      std::array<uint64_t, 3> &Sum = Phases[P.number()];
      Sum = {Sum[0] + Sign * P.compute(), Sum[1] + Sign * P.exchange(),
             Sum[2] + Sign * P.sync()};
    }
  };
  if (IsEnabled) {
    Add(Now, 1);
    Add(Last, -1);
  }
  Last = Now;
}

void ExecutionProfile::clear() {
  Cycles = Instructions = 0;
  Phases.clear();
}

std::unique_ptr<const ipu::GraphMap> core::readMap(const stored::Graph &Graph) {
  auto Map =
      check<parse_error>(ipu::GraphMap::read({Graph.images(0), "the graph"}));
  if (!Map)
    fail<parse_error>("the graph's image does not describe it");
  return Map;
}

json::Object ExecutionProfile::toJSON(const stored::Graph &Graph) const {
  std::unique_ptr<const ipu::GraphMap> Map = readMap(Graph);
  std::map<std::string, std::array<uint64_t, 3>> ByName;
  for (auto [Phase, Counts] : Phases)
    for (auto [Sum, Count] : llvm::zip(ByName[Map->namePhase(Phase)], Counts))
      Sum += Count;

  std::vector<std::pair<uint64_t, json::Value>> Rows;
  const uint64_t Tiles = Graph.tiles_size() * Graph.replicas();
  for (auto [Name, Counts] : ByName) {
    uint64_t Total = (Counts[0] + Counts[1] + Counts[2]) / Tiles;
    json::Object Row{{"name", Name}, {"cycles", Total}};
    for (auto [Activity, Count] : llvm::zip(Activities, Counts))
      Row[Activity] = Count / Tiles;
    if (Total)
      Rows.emplace_back(Total, std::move(Row));
  }
  llvm::stable_sort(Rows, [](auto &A, auto &B) { return A.first > B.first; });
  return json::Object{{"cycles", Cycles},
                      {"instructions", Instructions},
                      {"steps", json::Array(llvm::make_second_range(Rows))}};
}

json::Object core::describeGraph(const stored::Graph &Graph) {
  std::unique_ptr<const ipu::GraphMap> Map = readMap(Graph);
  json::Array Tiles;
  for (const stored::Tile &T : Graph.tiles())
    Tiles.push_back(json::Object{{"tile", T.number()},
                                 {"code", T.memory().image()},
                                 {"tables", T.memory().tables()},
                                 {"variables", T.memory().variables()},
                                 {"temporaries", T.memory().temporaries()}});
  return json::Object{
      {"architecture", Graph.architecture()},
      {"ipus", Graph.ipus() * Graph.replicas()},
      {"tiles_per_ipu", Graph.tiles_per_ipu()},
      {"bytes_per_tile",
       ipu::Architecture::fromName(Graph.architecture())->memorySize()},
      {"variables", Map->variables().size()},
      {"compute_sets", Map->sets().size()},
      {"vertices", Graph.vertices()},
      {"memory", std::move(Tiles)}};
}

static void printMemory(const json::Object &Graph, llvm::raw_ostream &OS) {
  constexpr const char *Kinds[] = {"code", "tables", "variables",
                                   "temporaries"};
  auto Sum = [&](const json::Value &Tile) {
    int64_t Total = 0;
    for (const char *Kind : Kinds)
      Total += *Tile.getAsObject()->getInteger(Kind);
    return Total;
  };
  const json::Array &Tiles = *Graph.getArray("memory");
  const json::Value &Fullest = *llvm::max_element(
      Tiles, [&](auto &A, auto &B) { return Sum(A) < Sum(B); });
  OS << llvm::formatv(
      "\nMemory, in bytes {0,16} {1,16}\n", "all tiles",
      "tile " + llvm::itostr(*Fullest.getAsObject()->getInteger("tile")));
  int64_t Total = 0;
  for (const char *Kind : Kinds) {
    int64_t All = 0;
    for (const json::Value &Tile : Tiles)
      All += *Tile.getAsObject()->getInteger(Kind);
    Total += All;
    OS << llvm::formatv("  {0,-14} {1,16:N} {2,16:N}\n", Kind, All,
                        *Fullest.getAsObject()->getInteger(Kind));
  }
  OS << llvm::formatv("  {0,-14} {1,16:N} {2,16:N} of {3:N}\n", "total", Total,
                      Sum(Fullest), *Graph.getInteger("bytes_per_tile"));
}

void core::printSummary(const json::Object &Graph,
                        const json::Object &Execution, bool WithAllSteps,
                        llvm::raw_ostream &OS) {
  constexpr size_t MostSteps = 10;
  auto Get = [](const json::Object &From, const char *Key) {
    return *From.getInteger(Key);
  };
  OS << llvm::formatv("Target: {0} simulated {1} of {2:N} tiles, with {3:N} in "
                      "use\n",
                      Get(Graph, "ipus"), *Graph.getString("architecture"),
                      Get(Graph, "tiles_per_ipu"),
                      Graph.getArray("memory")->size())
     << llvm::formatv("Graph: {0:N} variables, {1:N} vertices, {2:N} compute "
                      "sets\n",
                      Get(Graph, "variables"), Get(Graph, "vertices"),
                      Get(Graph, "compute_sets"));
  printMemory(Graph, OS);
  OS << llvm::formatv("\nExecution: {0:N} cycles, {1:N} instructions\n",
                      Get(Execution, "cycles"), Get(Execution, "instructions"));
  const json::Array &Steps = *Execution.getArray("steps");
  if (!Steps.empty())
    OS << llvm::formatv("{0,14} {1,14} {2,14} {3,14}  of the mean tile, in\n",
                        "cycles", "compute", "exchange", "sync");
  for (auto [Index, Step] : llvm::enumerate(Steps)) {
    if (Index == MostSteps && !WithAllSteps) {
      OS << "and more, which the option showExecutionSteps shows\n";
      break;
    }
    const json::Object &Row = *Step.getAsObject();
    OS << llvm::formatv("{0,14:N} {1,14:N} {2,14:N} {3,14:N}  {4}\n",
                        Get(Row, "cycles"), Get(Row, "compute"),
                        Get(Row, "exchange"), Get(Row, "sync"),
                        *Row.getString("name"));
  }
}
