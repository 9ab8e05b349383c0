//===-- Describer.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/Describer.h"

using namespace poplar;
using namespace poplar::core;
namespace described = ipu::described;

unsigned Describer::addSource(SourceLocation Where) {
  auto [Known, IsNew] = Sources.try_emplace(
      {Where.getFileName(), Where.getLineNumber()}, Result.sources_size());
  if (IsNew)
    Result.add_sources(describe(Where));
  return Known->second;
}

unsigned Describer::addPlace(unsigned Parent, const llvm::Twine &Label,
                             SourceLocation Where, Place::Kind Kind,
                             unsigned Depth, unsigned Number) {
  Place &New = *Result.add_places();
  New.set_kind(Kind);
  New.set_parent(Parent);
  New.set_label(Label.str());
  New.set_source(addSource(Where));
  New.set_depth(Depth);
  New.set_number(Number);
  return Result.places_size() - 1;
}

static void describeStorage(const TilePlan &Own, described::Tile &To) {
  described::Storage *Last = nullptr;
  for (const auto &[V, S] : Own.Segments) {
    if (S.At.Value == 0) {
      Last = To.add_storage();
      Last->set_variable(V->Id.Index);
      Last->set_address(Own.resolve(S.At));
    }
    Last->add_bounds(S.Begin);
    Last->add_bounds(S.End);
  }
}

static void describeFields(const TilePlan &Own, const PlannedVertex &V,
                           described::Vertex &To) {
  for (auto [Planned, Given] : llvm::zip(V.Fields, V.Of->Fields)) {
    described::Field &Field = *To.add_fields();
    for (auto [At, Count] : Planned.Rows) {
      Field.add_rows(Own.resolve(At));
      Field.add_rows(Count);
    }
    Field.set_table(Own.resolve({0, Planned.Table}));
    std::set<unsigned> Variables;
    bool IsOneRange = true;
    for (const Tensor &Row : Given.Rows) {
      for (const Region &R : Row.getView().getRegions()) {
        if (Variables.empty())
          Field.set_begin(R.Begin);
        else
          IsOneRange &= R.Begin == Field.end();
        IsOneRange &= !R.Repeats;
        Field.set_end(R.end());
        Variables.insert(R.Of->Id.Index);
      }
    }
    if (!IsOneRange || Variables.size() != 1) {
      Field.clear_begin();
      Field.clear_end();
    }
    Field.mutable_variables()->Add(Variables.begin(), Variables.end());
  }
}

std::string Describer::finish(
    const Plan &P,
    llvm::function_ref<std::pair<uint32_t, uint32_t>(unsigned)> GetRoom) {
  const Model &Graph = P.getGraph();
  Result.set_replicas(Graph.Replicas);
  for (const VertexSet &Set : Graph.Sets) {
    described::ComputeSet &New = *Result.add_sets();
    New.set_name(Set.Context.getPathName());
    New.set_source(addSource(Set.Context.getSourceLocation()));
  }

  for (const auto &V : Graph.Variables) {
    described::Variable &New = *Result.add_variables();
    New.set_name(V->Context.getPathName());
    New.set_source(addSource(V->Context.getSourceLocation()));
    New.set_type(V->Element.getCode());
    New.mutable_shape()->Add(V->Shape.begin(), V->Shape.end());
    New.set_is_constant(V->IsConstant);
  }

  std::map<const ipu::VertexClass *, unsigned> Classes;
  for (unsigned Tile = 0; Tile != Graph.Shape.getNumTiles(); ++Tile) {
    described::Tile Described;
    describeStorage(P[Tile], Described);
    for (const PlannedVertex &V : P[Tile].Vertices) {
      auto [Class, IsNew] = Classes.try_emplace(V.Of->Class, Classes.size());
      if (IsNew)
        Result.add_classes(V.Of->Class->Entry);
      described::Vertex &New = *Described.add_vertices();
      New.set_class_index(Class->second);
      New.set_set(V.Of->Set);
      New.set_source(addSource(V.Of->Where));
      New.set_state(P[Tile].resolve({0, V.State}));
      describeFields(P[Tile], V, New);
    }
    auto [Begin, End] = GetRoom(Tile);
    Described.set_begin(Begin);
    Described.set_end(End);
    Result.add_tiles(Described.SerializeAsString());
  }
  return Result.SerializeAsString();
}
