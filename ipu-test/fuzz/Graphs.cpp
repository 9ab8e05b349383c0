//===-- Graphs.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fuzz.h"
#include "ipu/image/GraphMap.h"
#include "ipu/poplar/engine/HostEnds.h"
#include "ipu/poplar/engine/Printing.h"
#include "ipu/vertex/VertexMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"
#include <poplar/Engine.hpp>

using namespace ipu;
using namespace poplar::core;
namespace stored = poplar::stored;

void fuzz::fuzzGraphMap(llvm::StringRef Input) {
  VertexClass Class;
  Class.Entry = "entry";
  VertexField &Field = Class.Fields.emplace_back();
  Field.Shape = FieldShape::Vector;
  Field.Direction = FieldDirection::Input;
  Field.Element = ElementType::Float;
  auto Parsed = attempt(GraphMap::parse(Input, Class, {}));
  if (!Parsed)
    return;
  const GraphMap &Map = **Parsed;
  for (unsigned N : {0, 1, 2, 3}) {
    Map.namePhase(N);
    for (const GraphMap::Storage &S : Map.getStorage(N)) {
      Map.nameElement(S.Variable, S.End - 1);
      require(!Map.nameBytes(N, S.Address, S.Address + 1).empty(), "an element has no name");
    }
    for (const GraphMap::Vertex &V : Map.getVertices(N)) {
      require(V.Set < Map.sets().size(), "a vertex is in no set");
      VertexMap(V.Placed).describe(V.Placed.State);
      Map.describeEdges(V, /*WithSlices=*/true);
    }
  }
}

/// Does the host's part in \p Step, which trusts the file's sizes.
static void serve(const stored::Graph &Graph, const stored::HostStep &Step) {
  constexpr uint64_t LargestTried = 1 << 12;
  std::vector<Bytes> Reads, Writes;
  for (auto [From, To] : {std::pair(&Step.reads(), &Reads),
                          std::pair(&Step.writes(), &Writes)}) {
    for (const stored::Transfer &Transfer : *From) {
      if (Transfer.size() > LargestTried)
        return;
      To->emplace_back(Transfer.size());
    }
  }
  if (Step.has_print()) {
    printTensor(Step.print(), Reads.front().data());
    return;
  }
  HostEnding End(Graph.endpoints(Step.endpoint()), 1, /*Prefetches=*/false);
  if (End.getRoundSize() > LargestTried)
    return;
  Bytes Buffer(End.getRoundSize());
  End.connectBuffer(Buffer.data(), Buffer.size());
  End.connectFunction(0, [](auto, auto) {});
  End.serve(0, Reads, Writes);
}

/// An odd first byte has the header added here.
void fuzz::fuzzCompiledGraph(llvm::StringRef Input) {
  std::string Header;
  if (takeByte(Input) % 2) {
    llvm::support::ulittle64_t Numbers[2];
    Numbers[0] = Input.size();
    Numbers[1] = llvm::xxh3_64bits(llvm::arrayRefFromStringRef(Input));
    Header = "IPU graph 1\n" +
             std::string(reinterpret_cast<char *>(Numbers), sizeof(Numbers));
  }
  std::stringstream File(Header + Input.str());
  try {
    poplar::Engine E(poplar::Executable::deserialize(File));
    E.listStreams();
    stored::Graph Graph;
    if (Graph.ParseFromArray(Input.data(), Input.size()))
      for (const stored::HostStep &Step : Graph.steps())
        serve(Graph, Step);
    E.printProfileSummary(File);
  } catch (const poplar::poplar_error &) {
    // Any other exception is a fault.
    return;
  }
}
