//===-- Plan.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What each tile of a graph holds and does, before anything has an address.

#ifndef IPU_POPLAR_LOWER_PLAN_H
#define IPU_POPLAR_LOWER_PLAN_H

#include "ipu/arch/Instructions.h"
#include "ipu/poplar/graph/Model.h"
#include "ipu/poplar/lower/VertexState.h"
#include "ipu/runtime/Graph.h"

namespace poplar::core {

/// A number, or an offset in one of a tile's buffers.
struct Word {
  Word(uint32_t Value = 0, unsigned Buffer = None)
      : Value(Value), Buffer(Buffer) {}
  uint32_t Value;
  unsigned Buffer;

  Word operator+(uint32_t Bytes) const { return {Value + Bytes, Buffer}; }
  auto key() const { return std::pair(Buffer, Value); }
  bool operator==(Word Other) const { return key() == Other.key(); }
};

/// Bytes on one tile.
struct Piece {
  unsigned Tile;
  Word At;
  uint64_t Size;
  /// They are the one element there, over and over.
  bool Repeats = false;
};

/// Consecutive elements of a variable on one tile.
struct Segment {
  uint64_t Begin, End;
  unsigned Tile;
  Word At;
};

struct Buffer {
  enum KindType : uint8_t {
    /// The host fills it as the tile starts.
    Table,
    /// The tile's elements of variable Owner.
    Elements,
    /// It lasts only for work Owner.
    Temporary,
  } Kind;
  uint64_t Size;
  unsigned Owner = None;
  uint32_t Alignment = ipu::LeastAlignment;
  /// Whether it must be in the interleaved region, or must not.
  bool IsHigh = false, IsLow = false;
  /// The buffers with which it may share no memory element.
  llvm::SmallVector<unsigned, 0> Apart = {};
  uint32_t Address = 0;
};

/// An instruction of an exchange, which lasts Cycles.
struct ExchangeInstruction {
  ipu::Opcode Op;
  uint32_t Cycles;
  /// A value for the mux, or the address of words.
  Word Operand = {};
};

struct PlannedField {
  /// With their counts of elements.
  llvm::SmallVector<std::pair<Word, uint32_t>, 1> Rows;
  unsigned Table = None;
};

struct PlannedVertex {
  const Vertex *Of;
  unsigned State;
  std::vector<PlannedField> Fields;
};

struct TilePlan {
  /// The tile's part in a step: where its actions or its code start.
  struct Slot {
    unsigned Index;
    bool IsCode;
    size_t Start;
  };

  std::vector<Buffer> Buffers;
  std::vector<Slot> Slots;
  std::vector<Word> Actions;
  /// The actions' operands that are to be the entries of vertices.
  std::vector<std::pair<size_t, const ipu::VertexClass *>> Entries;
  std::vector<ExchangeInstruction> Code;
  std::vector<PlannedVertex> Vertices;
  /// Other tables, by their buffers.
  std::vector<std::pair<unsigned, std::string>> Texts;
  /// What the buffers that hold variables are made of.
  std::vector<std::pair<const Variable *, Segment>> Segments;
  /// Of those buffers.
  uint64_t ElementBytes = 0;
  /// The buffer that says whether its latest vertices all returned true.
  unsigned Status = None;

  uint32_t resolve(Word W) const {
    return W.Value + (W.Buffer == None ? 0 : Buffers[W.Buffer].Address);
  }
};

/// A program's leaves become works, one at a time: each is some steps, in which
/// any tile may have a part.
class Plan {
public:
  /// Throws if anything of the graph has no tile.
  explicit Plan(const Model &Graph);

  const Model &getGraph() const { return Graph; }
  const ipu::Architecture &getArch() const { return Graph.Arch; }
  TilePlan &operator[](unsigned Tile) { return Tiles[Tile]; }
  const TilePlan &operator[](unsigned Tile) const { return Tiles[Tile]; }
  /// The others get no program, and so hold up no barrier.
  llvm::ArrayRef<unsigned> getUsedTiles() const { return Used; }
  unsigned getLead() const { return Used.front(); }
  unsigned countSlots() const { return Slots; }

  /// \name Memory
  /// @{
  Word addBuffer(unsigned Tile, Buffer New);
  Piece addTemporary(unsigned Tile, uint64_t Size);
  /// A variable gets its memory when it is first asked for.
  std::vector<Piece> locate(llvm::ArrayRef<Region> Regions);
  /// Throws a list of what fills the tile, beside \p ImageBytes.
  [[noreturn]] void failOverflow(unsigned Tile, uint64_t ImageBytes) const;

  /// @}
  /// \name The present work
  /// @{
  void beginWork(std::string Name);
  void addStep(GraphOperation Op, uint32_t Value = 0);
  /// Adds an action to the tile's part in the last step, or in a new one.
  void act(unsigned Tile, llvm::ArrayRef<Word> Action);
  /// Starts the tile's part in the last step, which is an exchange.
  std::vector<ExchangeInstruction> &beginCode(unsigned Tile);
  /// Has all tiles meet before the work, unless they do for an exchange.
  void beginWithBarrier();
  std::vector<GraphStep> takeSteps() { return std::exchange(Steps, {}); }
  /// @}

private:
  void store(const Variable &V);

  const Model &Graph;
  std::vector<TilePlan> Tiles;
  std::vector<unsigned> Used;
  /// By variable.
  std::vector<std::vector<Segment>> Storage;
  std::vector<std::string> WorkNames;
  std::vector<GraphStep> Steps;
  unsigned Slots = 0;
};

} // namespace poplar::core

#endif // IPU_POPLAR_LOWER_PLAN_H
