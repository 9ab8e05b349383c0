//===-- MemoryLayout.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_MEMORYLAYOUT_H
#define IPU_ANALYSIS_VALUES_MEMORYLAYOUT_H

#include "ipu/access/TileSet.h"
#include "ipu/image/Image.h"
#include "ipu/image/RuntimeLayout.h"
#include "ipu/vertex/VertexMap.h"
#include <map>

namespace ipu {

/// What a program keeps where in a tile's memory.
class MemoryLayout {
public:
  struct Area {
    enum AreaKind { Code, Data, Heap, Stack, Free };

    AreaKind Kind;
    /// Such as `.text` or `stack of worker 3`.
    std::string Name;
    uint32_t Begin, End;
    /// Whose stack it is.
    unsigned Context = 0;
    /// Whether it is the scratch above a stack.
    bool IsScratch = false;

    uint32_t size() const { return End - Begin; }
  };

  /// The tiles of a graph differ: it covers the data of all \p Tiles, and has
  /// the names of the first. \p Running is the vertex to name addresses after.
  explicit MemoryLayout(const Image &Program, const TileSet &Tiles = {},
                        const PlacedVertex *Running = nullptr);

  /// By address. They cover the whole memory.
  llvm::ArrayRef<Area> areas() const { return Areas; }

  /// Null unless the linker has laid one out.
  const Area *findStack(unsigned Context) const;

  /// Such as `heat+8`, if a symbol or a part of the vertex gives it a name.
  std::optional<std::string> findName(uint32_t Address) const;
  /// Such as `heat+8`, `12 bytes past the end of heat` or `in the heap`. Empty
  /// outside tile memory.
  std::string describe(uint32_t Address) const;

  /// The variable that holds \p Address, if its symbol has a size.
  std::optional<Area> findVariable(uint32_t Address) const;
  /// The variables whose symbols have a size, and the parts of the vertex.
  std::vector<Area> listVariables() const;

  /// The address of the word in which the runtime keeps the end of what it has
  /// taken from the heap.
  std::optional<uint32_t> findHeapEnd() const;

  /// The part of the running vertex at or next to \p Address, or null.
  const VertexMap::Piece *findPiece(uint32_t Address) const {
    return Vertex ? Vertex->findNearest(Address) : nullptr;
  }

private:
  /// Null outside tile memory.
  const Area *findArea(uint32_t Address) const;

  struct Symbol {
    std::string Name;
    uint32_t Size;
    bool IsFunction;
  };

  void readFile(const llvm::object::ELFObjectFileBase &File);
  void addRuntimeAreas(const RuntimeLayout &Runtime);
  void addGraphData(const TileSet &Tiles);
  void fillGaps(const Architecture &Arch);

  std::vector<Area> Areas;
  std::map<uint32_t, Symbol> Symbols;
  std::unique_ptr<const VertexMap> Vertex;
  /// It belongs to the image.
  const GraphMap *Graph = nullptr;
  unsigned Tile = 0;
};

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_MEMORYLAYOUT_H
