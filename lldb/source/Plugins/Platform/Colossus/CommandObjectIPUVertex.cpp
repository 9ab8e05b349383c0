//===-- CommandObjectIPUVertex.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/analysis/unwind/GraphPosition.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

static constexpr size_t g_most_groups = 12;

namespace {

/// Tiles on which the same contexts run vertices that the host made alike.
struct VertexGroup {
  /// Empty for tiles that are in no vertex.
  std::string name, set, source, edges;
  std::string place;
  unsigned contexts = 0;
  ipu::TileSet tiles = {};
  /// Of the vertices, on all the tiles together.
  unsigned count = 0;

  auto Key() const {
    return std::tuple(name.empty(), place, name, source, edges, contexts);
  }
};

class VertexList : public CommandObjectIPUDevice {
public:
  explicit VertexList(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(
            interpreter,
            {"ipu vertex list",
             "List the vertices of a Poplar graph that are running, with their "
             "compute sets, tiles and tensors.",
             nullptr, eTiles | eAll}) {}

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override {
    llvm::Expected<ipu::TileSet> tiles = GetAttachedTiles(session);
    if (!tiles)
      return tiles.takeError();
    llvm::Expected<std::vector<VertexGroup>> groups =
        Gather(session.GetDevice(), *tiles);
    if (!groups)
      return groups.takeError();
    if (WantsJSON())
      return PrintJSON(
          llvm::json::Object{
              {"groups", llvm::json::Array(llvm::map_range(*groups, ToJSON))}},
          result);
    Stream &stream = result.GetOutputStream();
    llvm::ArrayRef<VertexGroup> shown = *groups;
    shown = WantsAll() ? shown : shown.take_front(g_most_groups);
    for (auto [index, group] : llvm::enumerate(shown))
      Print(group, !index || shown[index - 1].place != group.place, stream);
    if (size_t more = groups->size() - shown.size())
      stream.Format("and {0} more rows, which --all shows\n", more);
    return llvm::Error::success();
  }

private:
  /// Those of one tile.
  static std::vector<VertexGroup> Find(ipu::Device &device, unsigned tile,
                                       const ipu::TileStatus &status,
                                       const ipu::GraphMap &graph,
                                       bool with_slices) {
    std::string place = !status.Held || status.State == ipu::TileState::Exited
                            ? tileStateName(status.State).str()
                            : ipu::describeGraphPosition(device, tile);
    std::vector<VertexGroup> found;
    for (auto &[vertex, contexts] : findRunningVertices(device, tile, status)) {
      VertexGroup own{ipu::printable(vertex.Placed.Class.Name),
                      graph.sets()[vertex.Set].Name, vertex.Source,
                      graph.describeEdges(vertex, with_slices), place};
      auto alike = llvm::find_if(found, [&](const VertexGroup &other) {
        return std::tie(other.name, other.source, other.edges) ==
               std::tie(own.name, own.source, own.edges);
      });
      VertexGroup &group =
          alike == found.end() ? found.emplace_back(own) : *alike;
      group.contexts |= contexts;
      ++group.count;
    }
    if (found.empty())
      found.push_back({"", "", "", "", place.empty() ? "loading" : place});
    return found;
  }

  llvm::Expected<std::vector<VertexGroup>> Gather(ipu::Device &device,
                                                  const ipu::TileSet &tiles) {
    llvm::Expected<std::vector<ipu::TileStatus>> statuses =
        device.status(tiles);
    if (!statuses)
      return statuses.takeError();
    TileProgress progress(*this, tiles);
    std::map<decltype(VertexGroup().Key()), VertexGroup> by_key;
    for (auto [tile, status] : llvm::zip(tiles, *statuses)) {
      if (llvm::Error error = progress(tile))
        return error;
      std::shared_ptr<const ipu::Image> program = device.program(tile);
      const ipu::GraphMap *graph = program ? program->getGraph() : nullptr;
      if (!graph)
        return ipu::makeError("tile {0} runs no Poplar graph", tile);
      // Slices would give each vertex of many tiles a line of its own.
      for (const VertexGroup &own : Find(device, tile, status, *graph,
                                         /*with_slices=*/tiles.size() == 1)) {
        auto [known, is_new] = by_key.try_emplace(own.Key(), own);
        known->second.tiles.insert(tile);
        known->second.count += is_new ? 0 : own.count;
      }
    }
    auto all = llvm::make_second_range(by_key);
    return std::vector<VertexGroup>(all.begin(), all.end());
  }

  static llvm::json::Value ToJSON(const VertexGroup &group) {
    llvm::json::Object object{{"tiles", group.tiles.str()},
                              {"count", group.tiles.size()},
                              {"place", group.place}};
    if (!group.name.empty()) {
      object["vertex"] = group.name;
      object["vertices"] = group.count;
      object["compute_set"] = group.set;
      object["threads"] = ContextsToJSON(group.contexts);
      object["source"] = group.source;
      object["edges"] = group.edges;
    }
    return object;
  }

  static void Print(const VertexGroup &group, bool is_new_place,
                    Stream &stream) {
    if (is_new_place)
      stream << group.place << "\n";
    stream << "  " << group.tiles.describeBriefly();
    if (group.name.empty()) {
      stream << ": no vertex\n";
      return;
    }
    stream.Format(", {0}: {1}", ipu::describeContexts(group.contexts),
                  group.name);
    if (!group.source.empty())
      stream << " from " << group.source;
    stream << (group.edges.empty() ? "" : ", with ") << group.edges << "\n";
  }
};

} // namespace

void colossus::AddVertexCommands(CommandObject &vertex) {
  AddSubcommand<VertexList>(vertex);
}
