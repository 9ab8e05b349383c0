//===-- GraphMap.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_IMAGE_GRAPHMAP_H
#define IPU_IMAGE_GRAPHMAP_H

#include "ipu/vertex/PlacedVertex.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace ipu {

/// What the image of a Poplar graph says of it: the names of its tensors,
/// vertices and programs, and where each tile has them. Any thread may use it.
class GraphMap {
public:
  static constexpr llvm::StringLiteral Section = ".colossus.graph";

  /// A Source is a line of the host's program, such as `app.cpp:12`, or empty.
  struct Variable {
    std::string Name, Source;
    ElementType Element;
    std::vector<uint64_t> Shape;
    uint64_t Count;
    bool IsConstant;
  };
  struct ComputeSet {
    std::string Name, Source;
  };
  /// A part of the graph's program. GraphDescription.proto explains each kind.
  struct Place {
    enum KindType { Plain, Loop, Function, Set } Kind;
    unsigned Parent;
    std::string Label, Source;
    unsigned Depth, Number;
  };

  /// Elements that follow each other both in a variable and on a tile.
  struct Storage {
    unsigned Variable;
    uint64_t Begin, End;
    uint32_t Address;
  };
  /// What a field is connected to.
  struct Edge {
    std::vector<unsigned> Variables;
    /// Its elements, if they follow each other in the one variable.
    uint64_t Begin = 0, End = 0;
  };
  struct Vertex {
    PlacedVertex Placed;
    unsigned Set;
    std::string Source;
    /// One for each field.
    std::vector<Edge> Edges;
  };

  /// Addresses in the runtime, which are 0 in an image with no symbols.
  struct Globals {
    uint32_t Phase = 0, Turns = 0, SupervisorVertex = 0, BeginRun = 0;
  };

  /// Gives null for an executable that is no graph's.
  static llvm::Expected<std::unique_ptr<const GraphMap>>
  read(llvm::MemoryBufferRef File);
  /// \p Description is the section's contents.
  static llvm::Expected<std::unique_ptr<const GraphMap>>
  parse(llvm::StringRef Description, llvm::ArrayRef<VertexClass> Classes,
        const Globals &Runtime);

  const Globals &getGlobals() const { return Runtime; }

  llvm::ArrayRef<Variable> variables() const { return Variables; }
  llvm::ArrayRef<ComputeSet> sets() const { return Sets; }
  /// The first is the root, and stands for no place.
  llvm::ArrayRef<Place> places() const { return Places; }
  /// The place of the step that `__ipu_phase` counts.
  unsigned findPlace(uint32_t Phase) const {
    return Phase - 1 < Steps.size() ? Steps[Phase - 1] : 0;
  }
  /// What the tiles do in that step, such as "compute set `blend`".
  std::string namePhase(uint32_t Phase) const;

  /// Replica N has N times this as its first tile.
  unsigned getTilesPerReplica() const { return Tiles.size(); }
  unsigned getReplicas() const { return Replicas; }

  /// Each leaves out whatever is damaged, or is of a class that only other
  /// images have.
  std::vector<Storage> getStorage(unsigned Tile) const;
  std::vector<Vertex> getVertices(unsigned Tile) const;
  /// The bytes that hold the tile's tables, tensors and temporaries.
  Extent getData(unsigned Tile) const;

  /// Null unless this image has a class of that name.
  const VertexClass *findClass(llvm::StringRef Name) const;

  /// Such as `now[2][7]`. A variable with no name is `#` and its number.
  std::string nameElement(unsigned Variable, uint64_t Index) const;
  std::string nameVariable(unsigned Variable) const;
  /// The element that holds these bytes, or else the variable, or nothing.
  std::string nameBytes(unsigned Tile, uint32_t Begin, uint32_t End) const;
  /// Such as `in = now, out = next`: the tensors of each edge.
  /// \p WithSlices makes that `in = now[8:12]`, where it can.
  std::string describeEdges(const Vertex &V, bool WithSlices = false) const;

private:
  std::string nameRange(unsigned Variable, uint64_t Begin, uint64_t End) const;

  std::vector<Variable> Variables;
  std::vector<ComputeSet> Sets;
  std::vector<Place> Places;
  std::vector<unsigned> Steps;
  std::vector<std::string> Sources, Tiles;
  std::vector<std::optional<VertexClass>> Classes;
  unsigned Replicas = 1;
  Globals Runtime;
};

} // namespace ipu

#endif // IPU_IMAGE_GRAPHMAP_H
