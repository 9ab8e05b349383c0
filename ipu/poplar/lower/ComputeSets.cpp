//===-- ComputeSets.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/ComputeSets.h"
#include "ipu/poplar/graph/Numbers.h"
#include "ipu/poplar/lower/Constraints.h"
#include "ipu/poplar/lower/Mover.h"
#include "ipu/vertex/Records.h"

using namespace poplar;
using namespace poplar::core;
using ipu::FieldDirection;
using ipu::VertexField;
using ipu::VertexKind;

void core::checkConnections(const Model &Graph) {
  for (const Vertex &V : Graph.Vertices) {
    for (auto [Field, Given] : llvm::zip(V.Class->Fields, V.Fields)) {
      if (Field.Direction == FieldDirection::Constant)
        continue;
      auto Row = llvm::find_if_not(Given.Rows, std::mem_fn(&Tensor::valid));
      if (Given.IsSized && Row == Given.Rows.end())
        continue;
      fail<graph_connection_error>(
          "field '{0}{1}' of {2} is not connected", Field.Name,
          Given.IsSized && Field.hasTable()
              ? llvm::formatv("[{0}]", Row - Given.Rows.begin()).str()
              : "",
          Graph.describe(V));
    }
  }
}

namespace {
struct Write {
  Region What;
  const Vertex *By;
  const VertexField *Field;
};

/// A row of an edge.
struct Edge {
  std::vector<Region> Regions;
  std::vector<Piece> Pieces;
  /// Whether the vertex can use the elements where they are.
  bool IsInPlace;
};

class SetPlanner {
public:
  SetPlanner(Plan &P, const VertexSet &Set)
      : P(P), Graph(P.getGraph()), Set(Set), In(P), Out(P) {}
  void run(bool Warns);

private:
  void findWrites();
  bool isWrittenByOther(const Region &R, const Vertex &V) const;
  Edge examine(const Vertex &V, const VertexField &Field, const Tensor &Row);
  Word place(const Vertex &V, const VertexField &Field, const Edge &E,
             bool IsPrivate);
  llvm::ArrayRef<ipu::Constraint> getConstraints(const Vertex &V);
  void constrain(const PlannedVertex &Planned);
  void addVertex(const Vertex &V);
  void launch(unsigned Tile, size_t First, bool Warns);

  Plan &P;
  const Model &Graph;
  const VertexSet &Set;
  Mover In, Out;
  /// Sorted, and apart from each other.
  std::vector<Write> Writes;
  /// Vertices on a tile that read the same elements share a copy.
  std::map<std::pair<unsigned, std::vector<Region>>, Word> Copies;
  std::map<const ipu::VertexClass *, std::vector<ipu::Constraint>> Constraints;
};
} // namespace

static bool isWritten(const VertexField &Field) {
  return Field.Direction == FieldDirection::Output ||
         Field.Direction == FieldDirection::InOut;
}

void SetPlanner::findWrites() {
  for (unsigned Index : Set.Vertices) {
    const Vertex &V = Graph.Vertices[Index];
    for (auto [Field, Given] : llvm::zip(V.Class->Fields, V.Fields))
      if (isWritten(Field))
        for (const Tensor &Row : Given.Rows)
          for (const Region &R : Row.getView().getRegions())
            Writes.push_back({R, &V, &Field});
  }
  llvm::stable_sort(
      Writes, [](const Write &A, const Write &B) { return A.What < B.What; });

  auto Describe = [&](const Write &W) {
    SourceLocation Where =
        W.By->Fields[W.Field - W.By->Class->Fields.data()].Where;
    return llvm::formatv("field '{0}' of {1} on tile {2}", W.Field->Name,
                         describe("vertex", {W.By->Class->Name, Where}),
                         W.By->Tile)
        .str();
  };
  for (auto [Index, W] : llvm::enumerate(Writes)) {
    const Write &Other = W.What.Repeats || !Index ? W : Writes[Index - 1];
    if (W.What.Repeats || (Index && Other.What.Of == W.What.Of &&
                           Other.What.end() > W.What.Begin))
      fail<graph_cycle_error>(
          "{0} writes element {1} of {2} twice: by {3}, and by {4}",
          describe("compute set", Set.Context),
          W.What.Of->describeIndex(W.What.Begin), W.What.Of->describe(),
          Describe(Other), Describe(W));
  }
}

bool SetPlanner::isWrittenByOther(const Region &R, const Vertex &V) const {
  auto W = llvm::partition_point(Writes, [&](const Write &W) {
    return std::pair(W.What.Of->Id.Index, W.What.end()) <=
           std::pair(R.Of->Id.Index, R.Begin);
  });
  for (; W != Writes.end() && W->What.Of == R.Of && W->What.Begin < R.end();
       ++W)
    if (W->By != &V)
      return true;
  return false;
}

Edge SetPlanner::examine(const Vertex &V, const VertexField &Field,
                         const Tensor &Row) {
  Edge E{Row.getView().getRegions(), {}, false};
  E.Pieces = P.locate(E.Regions);
  if (E.Pieces.size() != 1)
    return E;
  const Piece &Only = E.Pieces.front();
  if (Only.Tile != V.Tile || Only.Repeats ||
      Only.At.Value % ipu::getDataAlignment(Field))
    return E;
  // A narrow store rewrites its whole word, which must be no other worker's.
  uint64_t End = Only.At.Value + Only.Size;
  if (isWritten(Field))
    E.IsInPlace =
        Only.At.Value % 4 == 0 &&
        (End % 4 == 0 || End == P[V.Tile].Buffers[Only.At.Buffer].Size);
  // A copy has the values from before the set, in whatever order vertices run.
  else
    E.IsInPlace = llvm::none_of(
        E.Regions, [&](const Region &R) { return isWrittenByOther(R, V); });
  return E;
}

Word SetPlanner::place(const Vertex &V, const VertexField &Field, const Edge &E,
                       bool IsPrivate) {
  const uint32_t ElementSize = ipu::getSize(Field.Element);
  auto Copy = [&] {
    uint64_t Size = 0;
    for (const Piece &Part : E.Pieces)
      Size += Part.Size;
    Piece Own = P.addTemporary(V.Tile, Size);
    // Poplar would lay such an output out in place, so programs count on the
    // elements that they leave alone.
    bool IsLocal = llvm::all_of(
        E.Pieces, [&](const Piece &Part) { return Part.Tile == V.Tile; });
    if (Field.Direction != FieldDirection::Output || IsLocal)
      In.add(E.Pieces, Own, ElementSize);
    if (isWritten(Field) && Size)
      Out.add(Own, E.Pieces, ElementSize);
    return Own.At;
  };

  Word At;
  if (IsPrivate || (!E.IsInPlace && isWritten(Field))) {
    At = Copy();
  } else if (E.IsInPlace) {
    At = E.Pieces.front().At;
  } else {
    auto [Known, IsNew] = Copies.try_emplace({V.Tile, E.Regions});
    At = IsNew ? Known->second = Copy() : Known->second;
  }
  Buffer &Holder = P[V.Tile].Buffers[At.Buffer];
  Holder.Alignment = std::max(Holder.Alignment, ipu::getDataAlignment(Field));
  Holder.IsHigh |= Field.Interleaved;
  return At;
}

llvm::ArrayRef<ipu::Constraint> SetPlanner::getConstraints(const Vertex &V) {
  auto [Known, IsNew] = Constraints.try_emplace(V.Class);
  if (IsNew)
    for (llvm::StringRef Text : V.Class->Constraints)
      Known->second.push_back(check<graph_connection_error>(
          ipu::Constraint::parse(Text, *V.Class)));
  return Known->second;
}

void SetPlanner::constrain(const PlannedVertex &Planned) {
  std::vector<Buffer> &Buffers = P[Planned.Of->Tile].Buffers;
  auto GetBuffers = [&](ipu::Constraint::Side Side) {
    const PlannedField &Field = Planned.Fields[Side.Field];
    std::set<unsigned> Found;
    if (Side.IsTable)
      Found.insert(Field.Table);
    else
      for (auto [At, Count] : Field.Rows)
        Found.insert(At.Buffer);
    return Found;
  };
  for (auto [C, Text] :
       llvm::zip(getConstraints(*Planned.Of), Planned.Of->Class->Constraints)) {
    std::set<unsigned> Low = GetBuffers(C.Sides[0]),
                       High = GetBuffers(C.Sides[1]);
    if (llvm::any_of(Low, [&](unsigned B) { return Buffers[B].IsHigh; }) ||
        llvm::any_of(High, [&](unsigned B) { return Buffers[B].IsLow; }))
      std::swap(Low, High);
    for (unsigned A : Low) {
      for (unsigned B : High) {
        Buffers[A].IsLow |= C.ByRegion;
        Buffers[B].IsHigh |= C.ByRegion;
        if (A == B || (Buffers[A].IsLow && Buffers[A].IsHigh) ||
            (Buffers[B].IsLow && Buffers[B].IsHigh))
          fail<graph_connection_error>(
              "no placement meets the constraint \"{0}\" of {1}", Text,
              Graph.describe(*Planned.Of));
        if (!llvm::is_contained(Buffers[A].Apart, B)) {
          Buffers[A].Apart.push_back(B);
          Buffers[B].Apart.push_back(A);
        }
      }
    }
  }
}

/// Which fields need copies of their own for the sake of \p Constraints.
static std::vector<bool>
findPrivateFields(const ipu::VertexClass &Class,
                  llvm::ArrayRef<ipu::Constraint> Constraints,
                  llvm::ArrayRef<std::vector<Edge>> Edges) {
  std::vector<bool> IsPrivate(Edges.size());
  auto WouldShare = [](const Edge &A, const Edge &B) {
    return A.IsInPlace && B.IsInPlace
               ? A.Pieces[0].At.Buffer == B.Pieces[0].At.Buffer
               : A.Regions == B.Regions;
  };
  for (const ipu::Constraint &C : Constraints) {
    auto [A, B] = C.Sides;
    // Other vertices may want a variable in the other region.
    if (C.ByRegion)
      IsPrivate[A.Field] = IsPrivate[B.Field] = true;
    if (A.IsTable || B.IsTable || IsPrivate[A.Field] || IsPrivate[B.Field])
      continue;
    // An input is the cheaper to copy.
    unsigned Moved = isWritten(Class.Fields[A.Field]) ? B.Field : A.Field;
    for (const Edge &X : Edges[A.Field])
      for (const Edge &Y : Edges[B.Field])
        if (WouldShare(X, Y))
          IsPrivate[Moved] = true;
  }
  return IsPrivate;
}

void SetPlanner::addVertex(const Vertex &V) {
  const ipu::VertexClass &Class = *V.Class;
  auto AddTable = [&](uint64_t Size, uint32_t Alignment) {
    return P.addBuffer(V.Tile, {Buffer::Table, Size, None,
                                std::max(Alignment, ipu::LeastAlignment)});
  };
  std::vector<std::vector<Edge>> Edges(Class.Fields.size());
  for (auto [Field, Given, Own] : llvm::zip(Class.Fields, V.Fields, Edges))
    for (const Tensor &Row : Given.Rows)
      Own.push_back(examine(V, Field, Row));
  std::vector<bool> IsPrivate =
      findPrivateFields(Class, getConstraints(V), Edges);

  Word State = AddTable(Class.Size, Class.Alignment);
  PlannedVertex Planned{&V, State.Buffer, {}};
  for (auto [Index, Field, Given] : llvm::enumerate(Class.Fields, V.Fields)) {
    PlannedField &Own = Planned.Fields.emplace_back();
    if (Field.Shape == ipu::FieldShape::Value) {
      Own.Rows = {{State + Field.Offset, 1}};
    } else if (Field.Direction == FieldDirection::Constant) {
      Word At = AddTable(Given.Values.size(), ipu::getDataAlignment(Field));
      P[V.Tile].Buffers.back().IsHigh = Field.Interleaved;
      Own.Rows = {{At, Given.Values.size() / ipu::getSize(Field.Element)}};
    }
    for (auto [Row, E] : llvm::zip(Given.Rows, Edges[Index]))
      Own.Rows.emplace_back(place(V, Field, E, IsPrivate[Index]),
                            Row.numElements());
    if (Field.hasTable())
      Own.Table = AddTable(Own.Rows.size() * ipu::getRowSize(Field),
                           ipu::getTableAlignment(Field))
                      .Buffer;
  }
  constrain(Planned);
  P[V.Tile].Vertices.push_back(std::move(Planned));
}

/// Starts the tile's vertices from \p First on.
void SetPlanner::launch(unsigned Tile, size_t First, bool Warns) {
  TilePlan &Own = P[Tile];
  llvm::ArrayRef<PlannedVertex> Left =
      llvm::ArrayRef(Own.Vertices).drop_front(First);
  P.act(Tile, {ACTION_BEGIN_VERTICES});
  while (!Left.empty()) {
    const ipu::VertexClass &Class = *Left.front().Of->Class;
    std::vector<Word> Action;
    size_t Count = 1;
    if (Class.Kind == VertexKind::Worker) {
      auto Alike = Left.take_while(
          [&](const PlannedVertex &V) { return V.Of->Class == &Class; });
      Count = Alike.size();
      Action = {ACTION_RUN_ON_WORKERS, 0, uint32_t(Count)};
      // `run` takes a state as an offset from the start of memory.
      for (const PlannedVertex &V : Alike)
        Action.emplace_back(-P.getArch().MemoryBase, V.State);
    } else if (Class.Kind == VertexKind::Multi) {
      Action = {ACTION_RUN_ON_ALL_WORKERS, 0, {0, Left.front().State}};
    } else {
      Action = {ACTION_RUN_ON_SUPERVISOR,
                0,
                {0, Left.front().State},
                Class.ReturnsStatus};
    }
    // Assembly may leave anything as its status.
    Warns &= Class.ReturnsStatus || Class.Kind == VertexKind::Supervisor;
    P.act(Tile, Action);
    Own.Entries.emplace_back(Own.Actions.size() - Action.size(), &Class);
    Left = Left.drop_front(Count);
  }
  if (Own.Status == None)
    Own.Status = P.addBuffer(Tile, {Buffer::Table, 4}).Buffer;
  P.act(Tile,
        {ACTION_END_VERTICES, {Warns ? STATUS_REPORTED : 0u, Own.Status}});
}

void core::planStatus(Plan &P, const VertexSet &Set, const Tensor &To) {
  std::set<unsigned> Tiles;
  for (unsigned Index : Set.Vertices)
    Tiles.insert(P.getGraph().Vertices[Index].Tile);
  std::vector<Piece> Statuses;
  for (unsigned Tile : Tiles)
    Statuses.push_back({Tile, {0, P[Tile].Status}, 4});
  Piece Result =
      P.locate(P.getGraph().getRegions(To, SourceLocation())).front();
  Piece All = P.addTemporary(Result.Tile, 4 * Statuses.size());
  Word Combined = P.addTemporary(Result.Tile, 4).At;
  Mover Gather(P);
  Gather.add(Statuses, All, 4);
  Gather.finish();
  P.act(Result.Tile,
        {ACTION_STORE_ALL, Combined, All.At, uint32_t(Statuses.size())});
  P.act(Result.Tile,
        {ACTION_COPY, Result.At, Combined, uint32_t(Result.Size), 1, 0, 0});
}

void SetPlanner::run(bool Warns) {
  findWrites();
  // Those of a class start in one go, and those that need every worker last.
  std::vector<const Vertex *> Order;
  for (unsigned Index : Set.Vertices)
    Order.push_back(&Graph.Vertices[Index]);
  llvm::stable_sort(Order, [](const Vertex *A, const Vertex *B) {
    return std::tie(A->Tile, A->Class->Kind, A->Class->Entry) <
           std::tie(B->Tile, B->Class->Kind, B->Class->Entry);
  });
  std::map<unsigned, size_t> Firsts;
  for (const Vertex *V : Order) {
    Firsts.try_emplace(V->Tile, P[V->Tile].Vertices.size());
    addVertex(*V);
  }

  In.finish();
  // Then a tile that stops finds the others at the end of the same set.
  P.beginWithBarrier();
  for (auto [Tile, First] : Firsts)
    launch(Tile, First, Warns);
  Out.finish();
}

void core::planComputeSet(Plan &P, const VertexSet &Set, bool Warns) {
  SetPlanner(P, Set).run(Warns);
}
