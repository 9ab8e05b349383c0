//===-- Reports.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A graph as text, for other tools to read or draw.

#include "ipu/poplar/graph/Model.h"
#include "ipu/support/Printable.h"
#include "llvm/Support/GraphWriter.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_os_ostream.h"

using namespace poplar;
using namespace poplar::core;

/// Visits each variable that a field of \p V is connected to.
static void visitEdges(
    const Vertex &V,
    llvm::function_ref<void(const ipu::VertexField &, const Region &)> Visit) {
  for (auto [Field, Given] : llvm::zip(V.Class->Fields, V.Fields))
    for (const Tensor &Row : Given.Rows)
      if (Row.valid())
        for (const Region &R : Row.getView().getRegions())
          Visit(Field, R);
}

static void writeContext(llvm::json::OStream &J, const DebugContext &Context) {
  J.attribute("name", ipu::printable(Context.getPathName()));
  J.attribute("source", ipu::printable(describe(Context.getSourceLocation())));
}

static void writeVariable(llvm::json::OStream &J, const Variable &V) {
  writeContext(J, V.Context);
  J.attribute("type", describe(V.Element));
  J.attribute("shape", llvm::json::Array(V.Shape));
  J.attributeArray("mapping", [&] {
    V.Tiles.visit(0, V.Count, [&](uint64_t Begin, uint64_t End, unsigned Tile) {
      if (Tile != None)
        J.value({Begin, End, Tile});
    });
  });
}

static void writeVertex(llvm::json::OStream &J, const Vertex &V) {
  writeContext(J, {V.Class->Name, V.Where});
  J.attribute("compute_set", V.Set);
  if (V.Tile != None)
    J.attribute("tile", V.Tile);
  J.attributeArray("edges", [&] {
    visitEdges(V, [&](const ipu::VertexField &Field, const Region &R) {
      J.value({Field.Name, R.Of->Id.Index, R.Begin, R.end()});
    });
  });
}

void Graph::serialize(std::ostream &Stream, SerializationFormat) const {
  llvm::raw_os_ostream OS(Stream);
  llvm::json::OStream J(OS);
  J.object([&] {
    J.attributeArray("variables", [&] {
      for (const auto &V : Contents->Variables)
        J.object([&] { writeVariable(J, *V); });
    });
    J.attributeArray("compute_sets", [&] {
      for (const VertexSet &Set : Contents->Sets)
        J.object([&] { writeContext(J, Set.Context); });
    });
    J.attributeArray("vertices", [&] {
      for (const Vertex &V : Contents->Vertices)
        J.object([&] { writeVertex(J, V); });
    });
  });
}

static void writeDot(const Model &Contents, std::ostream &OS, bool ByVertex) {
  auto Node = [&](char Kind, size_t Index, const std::string &Label) {
    OS << "  " << Kind << Index << " [label=\""
       << llvm::DOT::EscapeString(ipu::printable(Label))
       << (Kind == 't' ? "\"];\n" : "\", shape=box];\n");
  };
  OS << "digraph {\n";
  for (const auto &V : Contents.Variables)
    Node('t', V->Id.Index, V->describe());
  if (!ByVertex)
    for (auto [Index, Set] : llvm::enumerate(Contents.Sets))
      Node('n', Index, describe("compute set", Set.Context));

  // Whether it is written, the variable, and the node.
  std::set<std::tuple<bool, unsigned, size_t>> Edges;
  for (auto [Index, V] : llvm::enumerate(Contents.Vertices)) {
    if (ByVertex)
      Node('n', Index, V.Class->Name);
    size_t Own = ByVertex ? Index : V.Set;
    visitEdges(V, [&](const ipu::VertexField &Field, const Region &R) {
      if (Field.Direction != ipu::FieldDirection::Output)
        Edges.emplace(false, R.Of->Id.Index, Own);
      if (Field.Direction != ipu::FieldDirection::Input)
        Edges.emplace(true, R.Of->Id.Index, Own);
    });
  }
  for (auto [IsWritten, Variable, Own] : Edges)
    OS << llvm::formatv(IsWritten ? "  n{1} -> t{0};\n" : "  t{0} -> n{1};\n",
                        Variable, Own)
              .str();
  OS << "}\n";
}

void Graph::outputComputeGraph(std::ostream &OS,
                               ArrayRef<program::Program>) const {
  writeDot(*Contents, OS, /*ByVertex=*/false);
}

void Graph::outputVertexGraph(std::ostream &OS,
                              ArrayRef<program::Program>) const {
  writeDot(*Contents, OS, /*ByVertex=*/true);
}
