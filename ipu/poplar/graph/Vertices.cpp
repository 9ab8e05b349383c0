//===-- Vertices.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A graph's vertices, and what their fields are given.

#include "ipu/poplar/graph/Model.h"
#include "ipu/poplar/graph/Numbers.h"

using namespace poplar;
using namespace poplar::core;
using ipu::FieldDirection;
using ipu::FieldShape;

namespace {
/// A FieldRef that has been looked up.
struct Field {
  Field(Model &Contents, const FieldRef &Ref, SourceLocation Where);

  bool isEdge() const { return Info->Direction != FieldDirection::Constant; }
  Type getElement() const { return getType(Info->Element); }
  std::string describe() const;
  template <typename... Ts>
  [[noreturn]] void refuse(const char *Format, Ts &&...Values) const {
    fail<graph_connection_error>(
        Where, "{0} {1}", describe(),
        llvm::formatv(Format, std::forward<Ts>(Values)...).str());
  }

  void resize(size_t Size);
  void connectRow(size_t Row, const Tensor &Elements);

  Model &Contents;
  const FieldRef &Ref;
  const SourceLocation Where;
  Vertex &Owner;
  const ipu::VertexField *Info;
  Connection *Given;
};
} // namespace

Field::Field(Model &Contents, const FieldRef &Ref, SourceLocation Where)
    : Contents(Contents), Ref(Ref), Where(Where),
      Owner(Contents.Vertices[Contents.resolve(Ref.Vertex, "vertex", Where)]),
      Info(Owner.Class->findField(Ref.Name)) {
  const std::vector<ipu::VertexField> &All = Owner.Class->Fields;
  if (!Info)
    fail<unknown_field>(
        Where, "vertex '{0}' has no field '{1}'; it has {2}", Owner.Class->Name,
        Ref.Name,
        All.empty()
            ? "none"
            : llvm::join(llvm::map_range(All, [](auto &F) { return F.Name; }),
                         ", "));
  Given = &Owner.Fields[Info - All.data()];
  bool HasItems = isEdge() ? Info->hasTable() : Info->getRank() != 0;
  if (Ref.Indices.size() > HasItems)
    refuse("cannot take {0} subscripts: it is {1}", Ref.Indices.size(),
           Info->getTypeName());
}

std::string Field::describe() const {
  return llvm::formatv("field '{0}' of vertex '{1}'", Info->Name,
                       Owner.Class->Name);
}

void Field::resize(size_t Size) {
  if (Size > Contents.Shape.getBytesPerTile())
    refuse("cannot have {0} items on one tile", Size);
  Given->IsSized = true;
  if (isEdge())
    Given->Rows.resize(Size);
  else
    Given->Values.resize(Size * getSize(getElement()));
}

void Field::connectRow(size_t Row, const Tensor &Elements) {
  if (Row >= Given->Rows.size())
    fail<index_error>(Where,
                      "{0} has {1} rows, and so no row {2}; setFieldSize says "
                      "how many",
                      describe(), Given->Rows.size(), Row);
  std::vector<Region> Regions = Contents.getRegions(Elements, Where);
  if (Elements.elementType() != getElement())
    fail<type_error>(Where, "{0} is of {1}, and {2} is of {3}", describe(),
                     core::describe(getElement()), core::describe(Elements),
                     core::describe(Elements.elementType()));
  bool IsScalar =
      Info->Shape == FieldShape::Scalar || Info->Shape == FieldShape::Scalars;
  if (IsScalar && Elements.numElements() != 1)
    refuse("takes one element, and {0} has {1}", core::describe(Elements),
           Elements.numElements());
  if (!IsScalar && Elements.rank() > 1)
    refuse("takes a tensor of rank 1, and {0} has rank {1}",
           core::describe(Elements), Elements.rank());
  if (Info->Direction != FieldDirection::Input)
    for (const Region &R : Regions)
      if (R.Of->IsConstant)
        refuse("would write to {0}", R.Of->describe());
  Given->Rows[Row] = Elements;
  Given->Where = Where;
}

static void checkIsEdge(const Field &F) {
  if (!F.isEdge())
    F.refuse("is no Input, Output or InOut: use setInitialValue");
  if (F.Info->MetadataOffset)
    F.refuse("is of quarter, whose metadata a graph cannot hold here");
}

ComputeSet Graph::addComputeSet(const DebugContext &Context) {
  Contents->Sets.push_back({Context});
  return ComputeSet(Contents->Id, Contents->Sets.size() - 1);
}

VertexRef Graph::addVertex(ComputeSet Set, StringRef Name,
                           ArrayRef<ConnectionDesc> Connections,
                           SourceLocation Where) {
  unsigned Index = Contents->resolve(Set, "compute set", Where);
  const ipu::VertexClass &Class = Contents->Codelets.get(toLLVM(Name), Where);
  VertexRef Ref(Contents->Id, Contents->Vertices.size());
  Contents->Vertices.push_back({&Class, Index, Where});
  Contents->Vertices.back().Fields.resize(Class.Fields.size());
  try {
    for (const ConnectionDesc &C : Connections) {
      if (C.Kind == ConnectionDesc::IsWhole)
        connect(Ref[C.Field], C.Tensors.front(), Where);
      else if (C.Kind == ConnectionDesc::AreRows)
        connect(Ref[C.Field], C.Tensors, Where);
      else
        connectNumber(Ref[C.Field], C.Value, Where);
    }
  } catch (...) {
    // Nobody has its handle, so nobody could finish it.
    Contents->Vertices.pop_back();
    throw;
  }
  Contents->Sets[Index].Vertices.push_back(Ref.Index);
  return Ref;
}

unsigned Graph::getNumVertices() const { return Contents->Vertices.size(); }

void Graph::setTileMapping(VertexRef Ref, unsigned Tile, SourceLocation Where) {
  Vertex &V = Contents->Vertices[Contents->resolve(Ref, "vertex", Where)];
  if (Tile >= Tiles.size())
    fail<invalid_tile_mapping>(
        Where, "{0} is mapped to tile {1}, and the graph has {2} tiles",
        Contents->describe(V), Tile, Tiles.size());
  V.Tile = Tiles[Tile];
  for (Variable *Constant : V.Constants)
    Constant->Tiles.set(0, 1, V.Tile);
}

void Graph::connect(const FieldRef &Ref, const Tensor &Whole,
                    SourceLocation Where) {
  Field F(*Contents, Ref, Where);
  checkIsEdge(F);
  if (Ref.isIndexed())
    return F.connectRow(Ref.Indices[0], Whole);
  if (!F.Info->hasTable()) {
    F.resize(1);
    return F.connectRow(0, Whole);
  }
  if (Whole.rank() != F.Info->getRank())
    F.refuse("takes a tensor of rank {0}, and {1} has rank {2}",
             F.Info->getRank(), describe(Whole), Whole.rank());
  F.resize(Whole.dim(0));
  for (size_t Row = 0; Row != Whole.dim(0); ++Row)
    F.connectRow(Row, Whole[Row]);
}

void Graph::connect(const FieldRef &Ref, ArrayRef<Tensor> Rows,
                    SourceLocation Where) {
  Field F(*Contents, Ref, Where);
  checkIsEdge(F);
  if (!F.Info->hasTable() || Ref.isIndexed()) {
    if (Rows.size() != 1)
      F.refuse("takes one tensor, and is given {0}", Rows.size());
    return connect(Ref, Rows.front(), Where);
  }
  F.resize(Rows.size());
  for (size_t Row = 0; Row != Rows.size(); ++Row)
    F.connectRow(Row, Rows[Row]);
}

void Graph::connectNumber(const FieldRef &Ref, Number Value,
                          SourceLocation Where) {
  Field F(*Contents, Ref, Where);
  if (!F.isEdge())
    return setNumbers(Ref, Value.get(), Where);
  if (F.Info->Direction != FieldDirection::Input)
    F.refuse("is written, and so cannot be given a number");
  Tensor Constant =
      addNumbers(F.getElement(), {1}, Value.get(), {Ref.Name, Where});
  Variable &Own = *Contents->Variables.back();
  Own.Tiles.set(0, 1, F.Owner.Tile == None ? Tiles.front() : F.Owner.Tile);
  F.Owner.Constants.push_back(&Own);
  connect(Ref, Constant, Where);
}

void Graph::setFieldSize(const FieldRef &Ref, size_t Size,
                         SourceLocation Where) {
  Field F(*Contents, Ref, Where);
  if (Ref.isIndexed() || F.Info->getRank() == 0)
    F.refuse("has no size to set: it is {0}", F.Info->getTypeName());
  // The tensor of a vector edge says how long it is.
  if (!F.isEdge() || F.Info->hasTable())
    F.resize(Size);
}

size_t Graph::getFieldSize(const FieldRef &Ref) const {
  Field F(*Contents, Ref, {});
  const std::vector<Tensor> &Rows = F.Given->Rows;
  if (!F.isEdge())
    return F.Given->Values.size() / getSize(F.getElement());
  if (F.Info->hasTable() && !Ref.isIndexed())
    return Rows.size();
  size_t Row = Ref.isIndexed() ? Ref.Indices[0] : 0;
  return Row < Rows.size() && Rows[Row].valid() ? Rows[Row].numElements() : 0;
}

void Graph::setNumbers(const FieldRef &To, Numbers Values,
                       SourceLocation Where) {
  Field F(*Contents, To, Where);
  if (F.isEdge())
    F.refuse("is an edge: use connect, or give its tensor the value");
  if ((To.isIndexed() || F.Info->getRank() == 0) && Values.Count != 1)
    F.refuse("takes one number, and is given {0}", Values.Count);
  std::vector<uint8_t> Bytes = convert(Values, F.getElement());
  if (!To.isIndexed())
    F.resize(Values.Count);
  size_t First = To.isIndexed() ? To.Indices[0] : 0;
  if (To.isIndexed() && First >= getFieldSize({To.Vertex, To.Name}))
    fail<index_error>(Where, "{0} has no item {1}; setFieldSize says how many",
                      F.describe(), First);
  llvm::copy(Bytes, F.Given->Values.begin() + First * Bytes.size());
}

bool Graph::addCodelets(StringRef Path, CodeletFileType Kind, StringRef Flags,
                        StringRef) {
  return Contents->Codelets.addFile(toLLVM(Path), Kind, toLLVM(Flags));
}

bool Graph::addCodelets(ArrayRef<std::string> Paths, StringRef Flags,
                        StringRef) {
  bool IsNew = false;
  for (const std::string &Path : Paths)
    IsNew |= addCodelets(Path, CodeletFileType::Auto, Flags);
  return IsNew;
}

bool Graph::addCodelets(std::stringstream &Source, StringRef Flags,
                        CodeletFileType Kind, StringRef) {
  return Contents->Codelets.addText(Source.str(), Kind, toLLVM(Flags));
}

bool Graph::hasCodelet(StringRef VertexName) const {
  return Contents->Codelets.find(toLLVM(VertexName));
}
