//===-- Graph.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A graph's variables, their tiles, and its ends on the host.

#include "ipu/poplar/graph/Model.h"
#include "ipu/poplar/graph/Numbers.h"
#include "llvm/ADT/Sequence.h"
#include <poputil/TileMapping.hpp>

using namespace poplar;
using namespace poplar::core;

static Target getReplicaTarget(const Target &Whole, unsigned Replicas) {
  if (Replicas == 0 || Whole.getNumIPUs() % Replicas)
    fail<graph_object_creation_error>("{0} IPUs cannot be shared among {1} "
                                      "replicas",
                                      Whole.getNumIPUs(), Replicas);
  return Whole.createVirtualTarget(Whole.getNumIPUs() / Replicas,
                                   Whole.getTilesPerIPU());
}

Graph::Graph(const Target &Whole, replication_factor Replicas)
    : Shape(getReplicaTarget(Whole, Replicas.value)),
      Tiles(Shape.getNumTiles()) {
  Contents = std::make_shared<Model>(Shape, Replicas.value);
  std::iota(Tiles.begin(), Tiles.end(), 0);
}

Graph::Graph(const Graph &Parent, std::vector<unsigned> OwnTiles, unsigned IPUs)
    : Contents(Parent.Contents),
      Shape(Contents->Shape.createVirtualTarget(IPUs, OwnTiles.size() / IPUs)),
      Tiles(std::move(OwnTiles)) {}

unsigned Graph::getReplicationFactor() const { return Contents->Replicas; }

unsigned Graph::convertVirtualTileToPhysicalTile(unsigned Tile) const {
  if (Tile >= Tiles.size())
    fail<invalid_tile_mapping>("there is no tile {0} in a graph of {1}", Tile,
                               Tiles.size());
  return Tiles[Tile];
}

Graph Graph::createVirtualGraph(const std::vector<unsigned> &TilesOfEachIPU) {
  std::vector<unsigned> Own;
  for (unsigned IPU = 0; IPU != Shape.getNumIPUs(); ++IPU) {
    for (unsigned Tile : TilesOfEachIPU) {
      if (Tile >= Shape.getTilesPerIPU())
        fail<invalid_tile_mapping>("there is no tile {0} in an IPU of {1}",
                                   Tile, Shape.getTilesPerIPU());
      Own.push_back(Tiles[IPU * Shape.getTilesPerIPU() + Tile]);
    }
  }
  return Graph(*this, Own, Shape.getNumIPUs());
}

Graph Graph::createVirtualGraph(unsigned TilesPerIPU) {
  auto First = llvm::seq(std::min(TilesPerIPU, Shape.getTilesPerIPU() + 1));
  return createVirtualGraph(std::vector<unsigned>(First.begin(), First.end()));
}

Graph Graph::createVirtualGraph(unsigned FirstTile, unsigned EndTile) {
  unsigned PerIPU = Shape.getTilesPerIPU();
  bool IsInOneIPU = FirstTile / PerIPU == (EndTile - 1) / PerIPU;
  if (FirstTile >= EndTile || EndTile > Tiles.size() ||
      (!IsInOneIPU && (FirstTile % PerIPU || EndTile % PerIPU)))
    fail<invalid_tile_mapping>("the tiles [{0},{1}) are neither part of one of "
                               "the graph's IPUs, nor some whole ones",
                               FirstTile, EndTile);
  return Graph(*this, {&Tiles[FirstTile], Tiles.data() + EndTile},
               IsInOneIPU ? 1 : (EndTile - FirstTile) / PerIPU);
}

Graph Graph::getTopLevelGraph() {
  auto All = llvm::seq(Contents->Shape.getNumTiles());
  return Graph(*this, {All.begin(), All.end()}, Contents->Shape.getNumIPUs());
}

Tensor Graph::addVariable(const Type &Element, ArrayRef<size_t> Dims,
                          const DebugContext &Context) {
  return Contents->addVariable(Element, Dims, Context);
}

Tensor Graph::addVariable(const Type &Element, ArrayRef<size_t> Dims,
                          VariableMappingMethod Method,
                          const DebugContext &Context) {
  Tensor New = addVariable(Element, Dims, Context);
  if (Method == VariableMappingMethod::LINEAR)
    poputil::mapTensorLinearly(*this, New);
  return New;
}

Tensor Graph::addNumbers(const Type &Element, ArrayRef<size_t> Dims,
                         Numbers Values, const DebugContext &Context) {
  bool IsShared = Values.Count == 1 && countElements(Dims) != 1;
  Tensor New =
      addVariable(Element, IsShared ? ArrayRef<size_t>() : Dims, Context);
  setNumbers(New, Values, Context.getSourceLocation());
  Contents->Variables.back()->IsConstant = true;
  if (!IsShared)
    return New;
  View::Axes Repeated;
  for (size_t Size : Dims)
    Repeated.push_back({Size, 0});
  return Tensor(New.getView().withAxes(Repeated));
}

void Graph::setNumbers(const Tensor &To, Numbers Values, SourceLocation Where) {
  std::vector<Region> Regions = Contents->getRegions(To, Where);
  if (Values.Count != To.numElements() && Values.Count != 1)
    fail<tensor_creation_error>(Where, "{0} has {1} elements, and is given {2}",
                                describe(To), To.numElements(), Values.Count);
  const std::vector<uint8_t> Bytes = convert(Values, To.elementType());
  const size_t Size = getSize(To.elementType());
  const size_t Step = Values.Count == 1 ? 0 : Size;
  const uint8_t *Next = Bytes.data();
  for (const Region &R : Regions) {
    if (R.Of->IsConstant)
      fail<tensor_creation_error>(Where, "{0} has its value already",
                                  R.Of->describe());
    if (R.Of->Count * Size > Contents->Shape.getMemoryBytes())
      fail<graph_memory_allocation_error>(
          Where, "{0} is larger than the device's memory", R.Of->describe());
    R.Of->Initial.resize(R.Of->Count * Size);
    R.Of->Given.set(R.Begin, R.end(), true);
    for (uint64_t I = R.Begin; I != R.end(); ++I)
      std::memcpy(&R.Of->Initial[I * Size], Next + (I - R.Begin) * Step, Size);
    Next += R.Count * Step;
  }
}

/// Visits the stretches of the flattened \p Regions that are each on one tile.
static void visitTiles(
    llvm::ArrayRef<Region> Regions,
    llvm::function_ref<void(Interval, unsigned Tile, const Variable &)> Visit) {
  uint64_t At = 0;
  for (const Region &R : Regions)
    R.Of->Tiles.visit(R.Begin, R.end(),
                      [&](uint64_t Begin, uint64_t End, unsigned Tile) {
                        uint64_t Count = R.Repeats ? R.Count : End - Begin;
                        Visit({At, At + Count}, Tile, *R.Of);
                        At += Count;
                      });
}

Tensor Graph::clone(const Type &Element, const Tensor &Like,
                    const DebugContext &Context, TensorCloneMethod) {
  std::vector<Region> Regions =
      Contents->getRegions(Like, Context.getSourceLocation());
  Tensor New = addVariable(Element, Like.shape(), Context);
  RangeMap &Own = Contents->Variables.back()->Tiles;
  visitTiles(Regions, [&](Interval Part, unsigned Tile, const Variable &) {
    Own.set(Part.begin(), Part.end(), Tile);
  });
  return New;
}

void Graph::setTileMapping(const Tensor &Elements, unsigned Tile,
                           SourceLocation Where) {
  std::vector<Region> Regions = Contents->getRegions(Elements, Where);
  if (Tile >= Tiles.size())
    fail<invalid_tile_mapping>(
        Where, "{0} is mapped to tile {1}, and the graph has {2} tiles",
        describe(Elements), Tile, Tiles.size());
  for (const Region &R : Regions)
    R.Of->Tiles.set(R.Begin, R.end(), Tiles[Tile]);
}

void Graph::setTileMapping(const Tensor &Elements,
                           const TileToTensorMapping &Map,
                           SourceLocation Where) {
  Tensor Flat = Elements.flatten();
  for (auto [Tile, Parts] : llvm::enumerate(Map))
    for (const Interval &Part : Parts)
      setTileMapping(Flat.slice(Part), Tile, Where);
}

Graph::TileToTensorMapping Graph::getTileMapping(const Tensor &Elements,
                                                 bool *IsComplete) const {
  std::vector<unsigned> Own(Contents->Shape.getNumTiles(), None);
  for (auto [Index, Tile] : llvm::enumerate(Tiles))
    Own[Tile] = Index;
  TileToTensorMapping Map(Tiles.size());
  *IsComplete = true;
  visitTiles(Contents->getRegions(Elements, {}),
             [&](Interval Part, unsigned Tile, const Variable &) {
               if (Tile == None || Own[Tile] == None) {
                 *IsComplete = false;
                 return;
               }
               std::vector<Interval> &Parts = Map[Own[Tile]];
               if (!Parts.empty() && Parts.back().end() == Part.begin())
                 Parts.back() = {Parts.back().begin(), Part.end()};
               else
                 Parts.push_back(Part);
             });
  return Map;
}

Graph::TileToTensorMapping Graph::getTileMapping(const Tensor &Elements,
                                                 bool RequireComplete) const {
  bool IsComplete;
  TileToTensorMapping Map = getTileMapping(Elements, &IsComplete);
  if (RequireComplete && !IsComplete)
    fail<invalid_tile_mapping>("not all of {0} is mapped to this graph's tiles",
                               describe(Elements));
  return Map;
}

std::vector<std::vector<Interval>>
Graph::getSortedContiguousRegions(const Tensor &Elements,
                                  ArrayRef<Interval> Parts) const {
  std::vector<std::pair<Region, size_t>> Found;
  Tensor Flat = Elements.flatten();
  for (const Interval &Part : Parts) {
    size_t At = Part.begin();
    for (const Region &R : Contents->getRegions(Flat.slice(Part), {})) {
      uint64_t Length = R.end() - R.Begin;
      for (size_t End = At + R.Count; At != End; At += Length)
        Found.push_back({{R.Of, R.Begin, Length}, At});
    }
  }
  llvm::sort(Found);
  std::vector<std::vector<Interval>> Groups;
  const Region *Last = nullptr;
  for (const auto &[R, At] : Found) {
    if (!Last || Last->Of != R.Of || Last->end() != R.Begin)
      Groups.emplace_back();
    Groups.back().emplace_back(At, At + R.Count);
    Last = &R;
  }
  return Groups;
}

static HostEnd addHostEnd(Model &Contents, Endpoint New) {
  Graph::HostFunctionArgument Each = New.Transfers.front();
  std::string Name = New.Context.getPathName();
  return {{Contents.Id, Contents.addEndpoint(std::move(New))},
          Name,
          Each.elementType,
          Each.numElements};
}

DataStream Graph::addHostToDeviceFIFO(StringRef Name, const Type &Element,
                                      size_t Count, ReplicatedStreamMode Mode,
                                      const OptionFlags &,
                                      SourceLocation Where) {
  Endpoint New{Endpoint::Input, {Name, Where}, {{Element, Count}}};
  New.IsBroadcast = Mode == ReplicatedStreamMode::BROADCAST;
  return {addHostEnd(*Contents, New), DataStreamType::HostToDeviceFIFO};
}

DataStream Graph::addDeviceToHostFIFO(StringRef Name, const Type &Element,
                                      size_t Count, const OptionFlags &,
                                      SourceLocation Where) {
  return {addHostEnd(*Contents,
                     {Endpoint::Output, {Name, Where}, {{Element, Count}}}),
          DataStreamType::DeviceToHostFIFO};
}

static void addHandle(Model &Contents, Endpoint::KindType Kind,
                      const DebugContext &Context, const Tensor &Elements) {
  Contents.getRegions(Elements, Context.getSourceLocation());
  Endpoint New{
      Kind, Context, {{Elements.elementType(), Elements.numElements()}}};
  New.Elements = Elements;
  if (Kind == Endpoint::Write)
    checkWritable<graph_connection_error>(Elements, {},
                                          [&] { return New.describe(); });
  Contents.addEndpoint(New);
}

void Graph::createHostWrite(StringRef Name, const Tensor &Elements, bool,
                            SourceLocation Where) {
  addHandle(*Contents, Endpoint::Write, {Name, Where}, Elements);
}

void Graph::createHostRead(StringRef Name, const Tensor &Elements, bool,
                           SourceLocation Where) {
  addHandle(*Contents, Endpoint::Read, {Name, Where}, Elements);
}

RemoteBuffer Graph::addRemoteBuffer(StringRef Name, const Type &Element,
                                    size_t Count, size_t Rows, bool, bool,
                                    SourceLocation Where) {
  return {
      addHostEnd(*Contents,
                 {Endpoint::Remote, {Name, Where}, {{Element, Count}}, Rows}),
      Rows};
}

HostFunction Graph::addHostFunction(StringRef Name,
                                    ArrayRef<HostFunctionArgument> Inputs,
                                    ArrayRef<HostFunctionArgument> Outputs,
                                    SourceLocation Where) {
  Endpoint New{
      Endpoint::Function, {Name, Where}, Inputs.cloneAsVector(), Inputs.size()};
  llvm::append_range(New.Transfers, Outputs);
  return {Contents->Id, Contents->addEndpoint(New)};
}

Function Graph::addFunction(const program::Program &Body) {
  Contents->Functions.push_back(Body);
  return Function(Contents->Id, Contents->Functions.size() - 1);
}
