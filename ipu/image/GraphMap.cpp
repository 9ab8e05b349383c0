//===-- GraphMap.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/image/GraphMap.h"
#include "ipu/arch/Machine.h"
#include "ipu/image/GraphDescription.pb.h"
#include "ipu/runtime/Graph.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "ipu/vertex/Descriptions.h"
#include "llvm/Object/ObjectFile.h"

using namespace ipu;
using namespace llvm;

/// More than any tile has, and small enough that no sum with it overflows.
static constexpr uint64_t LargestOffset = 1 << 20;

static GraphMap::Globals findGlobals(const object::ObjectFile &Object) {
  StringMap<uint32_t> Values;
  for (object::SymbolRef Symbol : Object.symbols())
    Values[expectedToOptional(Symbol.getName()).value_or("")] =
        expectedToOptional(Symbol.getValue()).value_or(0);
  return {Values["__ipu_phase"], Values["__poplar_turns"],
          Values["__poplar_vertex"], Values["__poplar_begin_run"]};
}

Expected<std::unique_ptr<const GraphMap>> GraphMap::read(MemoryBufferRef File) {
  auto Object = object::ObjectFile::createELFObjectFile(File);
  if (!Object)
    return Object.takeError();
  for (object::SectionRef Candidate : (*Object)->sections()) {
    if (expectedToOptional(Candidate.getName()) != Section)
      continue;
    Expected<std::vector<VertexClass>> Classes = readVertexClasses(File);
    if (!Classes)
      return Classes.takeError();
    Expected<StringRef> Contents = Candidate.getContents();
    return Contents ? parse(*Contents, *Classes, findGlobals(**Object))
                    : Contents.takeError();
  }
  return nullptr;
}

Expected<std::unique_ptr<const GraphMap>>
GraphMap::parse(StringRef Description, ArrayRef<VertexClass> Classes,
                const Globals &Runtime) {
  described::Graph In;
  bool IsSound = In.ParseFromArray(Description.data(), Description.size()) &&
                 In.tiles_size() && In.places_size() && In.replicas() &&
                 In.replicas() <= MaxIPUs;
  auto Map = std::make_unique<GraphMap>();
  Map->Runtime = Runtime;
  Map->Replicas = In.replicas();
  for (StringRef Source : In.sources())
    Map->Sources.push_back(printable(Source));
  auto GetSource = [&](size_t Index) {
    return Index < Map->Sources.size() ? Map->Sources[Index] : "";
  };

  for (const described::Variable &V : In.variables()) {
    uint64_t Count = 1;
    for (uint64_t Size : V.shape())
      Count = SaturatingMultiply(Count, Size);
    IsSound &= V.type() <= unsigned(ElementType::Double) && !(Count >> 56);
    Map->Variables.push_back({printable(V.name()),
                              GetSource(V.source()),
                              ElementType(V.type()),
                              {V.shape().begin(), V.shape().end()},
                              Count,
                              V.is_constant()});
  }
  for (const described::ComputeSet &Set : In.sets())
    Map->Sets.push_back({printable(Set.name()), GetSource(Set.source())});
  for (const described::Place &P : In.places()) {
    IsSound &= P.parent() < std::max<size_t>(Map->Places.size(), 1) &&
               described::Place::Kind_IsValid(P.kind()) &&
               P.depth() <= GRAPH_DEEPEST_LOOP &&
               (P.kind() != described::Place::COMPUTE_SET ||
                P.number() < Map->Sets.size());
    if (IsSound)
      Map->Places.push_back({Place::KindType(P.kind()), P.parent(),
                             printable(P.label()), GetSource(P.source()),
                             P.depth(), P.number()});
  }
  append_range(Map->Steps, In.steps());
  IsSound &=
      all_of(Map->Steps, [&](unsigned At) { return At < Map->Places.size(); });
  if (!IsSound)
    return makeError("the description of the graph is damaged");

  StringMap<const VertexClass *> ByEntry;
  for (const VertexClass &Class : Classes)
    ByEntry[Class.Entry] = &Class;
  for (StringRef Entry : In.classes())
    if (std::optional<VertexClass> &Own = Map->Classes.emplace_back();
        const VertexClass *Known = ByEntry.lookup(Entry))
      Own = *Known;
  for (std::string &Tile : *In.mutable_tiles())
    Map->Tiles.push_back(std::move(Tile));
  return Map;
}

static described::Tile parseTile(ArrayRef<std::string> Tiles, unsigned Tile) {
  described::Tile Parsed;
  if (!Parsed.ParseFromString(Tiles[Tile % Tiles.size()]))
    Parsed.Clear();
  return Parsed;
}

std::vector<GraphMap::Storage> GraphMap::getStorage(unsigned Tile) const {
  std::vector<Storage> Found;
  const described::Tile Own = parseTile(Tiles, Tile);
  for (const described::Storage &S : Own.storage()) {
    if (S.variable() >= Variables.size())
      continue;
    const Variable &V = Variables[S.variable()];
    uint64_t Address = S.address();
    for (int I = 0; I + 1 < S.bounds_size(); I += 2) {
      Storage Next{S.variable(), S.bounds(I), S.bounds(I + 1),
                   uint32_t(Address)};
      Address += (Next.End - Next.Begin) * getSize(V.Element);
      if (Next.Begin >= Next.End || Next.End > V.Count ||
          Address > LargestOffset)
        break;
      Found.push_back(Next);
    }
  }
  return Found;
}

static bool readField(const described::Field &In, const VertexField &Field,
                      PlacedField &Out) {
  Out.Table = In.table();
  // A vertex finds its inputs as others have left them.
  Out.IsGiven = Field.Direction == FieldDirection::Constant;
  for (int I = 0; I + 1 < In.rows_size(); I += 2)
    Out.Rows.push_back({In.rows(I), In.rows(I + 1)});
  return (Field.hasTable() || Out.Rows.size() == 1) &&
         all_of(In.rows(), [](uint32_t N) { return N <= LargestOffset; });
}

std::vector<GraphMap::Vertex> GraphMap::getVertices(unsigned Tile) const {
  std::vector<Vertex> Found;
  const described::Tile Own = parseTile(Tiles, Tile);
  for (const described::Vertex &V : Own.vertices()) {
    if (V.class_index() >= Classes.size() || !Classes[V.class_index()] ||
        V.set() >= Sets.size() || V.source() >= Sources.size())
      continue;
    const VertexClass &Class = *Classes[V.class_index()];
    Vertex New{{Class, V.state(), {}, {{Own.begin(), Own.end() - Own.begin()}}},
               V.set(),
               Sources[V.source()],
               {}};
    bool IsSound = size_t(V.fields_size()) == Class.Fields.size();
    for (auto [In, Field] : zip(V.fields(), Class.Fields)) {
      IsSound &= readField(In, Field, New.Placed.Fields.emplace_back()) &&
                 all_of(In.variables(), [&](uint32_t Index) {
                   return Index < Variables.size();
                 });
      New.Edges.push_back({{In.variables().begin(), In.variables().end()},
                           In.begin(),
                           In.end()});
    }
    if (IsSound)
      Found.push_back(std::move(New));
  }
  return Found;
}

Extent GraphMap::getData(unsigned Tile) const {
  const described::Tile Own = parseTile(Tiles, Tile);
  return {Own.begin(), std::max(Own.begin(), Own.end()) - Own.begin()};
}

const VertexClass *GraphMap::findClass(StringRef Name) const {
  auto Found = find_if(Classes, [&](const std::optional<VertexClass> &Class) {
    return Class && Class->Name == Name;
  });
  return Found == Classes.end() ? nullptr : &**Found;
}

std::string GraphMap::namePhase(uint32_t Phase) const {
  return Places[findPlace(Phase)].Label;
}

std::string GraphMap::nameVariable(unsigned Index) const {
  const std::string &Name = Variables[Index].Name;
  return Name.empty() ? "#" + utostr(Index) : Name;
}

std::string GraphMap::nameElement(unsigned Variable, uint64_t Index) const {
  std::string Subscripts;
  for (uint64_t Size : reverse(Variables[Variable].Shape)) {
    Subscripts.insert(0, "[" + utostr(Index % Size) + "]");
    Index /= Size;
  }
  return nameVariable(Variable) + Subscripts;
}

std::string GraphMap::nameBytes(unsigned Tile, uint32_t Begin,
                                uint32_t End) const {
  for (const Storage &S : getStorage(Tile)) {
    unsigned Size = getSize(Variables[S.Variable].Element);
    uint64_t First = (Begin - S.Address) / Size,
             Last = (End - 1 - S.Address) / Size;
    if (Begin >= S.Address && Last < S.End - S.Begin)
      return First == Last ? nameElement(S.Variable, S.Begin + First)
                           : nameVariable(S.Variable);
  }
  return "";
}

/// Such as `m[2][0:4]`, or `m[0][3] to m[1][2]` if no subscripts give it.
std::string GraphMap::nameRange(unsigned Variable, uint64_t Begin,
                                uint64_t End) const {
  std::string Name = nameVariable(Variable);
  uint64_t Stride = Variables[Variable].Count;
  if (Begin >= End || End > Stride)
    return Name;
  for (uint64_t Size : Variables[Variable].Shape) {
    if (End - Begin == Stride)
      break;
    Stride /= Size;
    uint64_t First = Begin / Stride % Size, Last = (End - 1) / Stride % Size;
    if (First == Last)
      Name += "[" + utostr(First) + "]";
    else if (Begin % Stride || End % Stride)
      return nameElement(Variable, Begin) + " to " +
             nameElement(Variable, End - 1);
    else
      return Name + "[" + utostr(First) + ":" + utostr(Last + 1) + "]";
  }
  return Name;
}

std::string GraphMap::describeEdges(const Vertex &V, bool WithSlices) const {
  constexpr size_t MostNamed = 3;
  std::vector<std::string> Edges;
  for (auto [Field, E] : zip(V.Placed.Class.Fields, V.Edges)) {
    std::vector<std::string> Names;
    for (unsigned Index : ArrayRef(E.Variables).take_front(MostNamed))
      Names.push_back(WithSlices ? nameRange(Index, E.Begin, E.End)
                                 : nameVariable(Index));
    if (E.Variables.size() > MostNamed)
      Names.push_back("more");
    if (!Names.empty())
      Edges.push_back(printable(Field.Name) + " = " + join(Names, " and "));
  }
  return join(Edges, ", ");
}
