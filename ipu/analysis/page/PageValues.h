//===-- PageValues.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The values on a page: those of the variables in scope, and of the expressions
// that were asked for. Tiles with one value share it, as in `ipu print`.

#ifndef IPU_ANALYSIS_PAGE_PAGEVALUES_H
#define IPU_ANALYSIS_PAGE_PAGEVALUES_H

#include "ipu/analysis/page/Page.h"
#include "ipu/analysis/values/VariablePreview.h"
#include "llvm/ADT/MapVector.h"

namespace ipu {

/// The values that some names have on many tiles.
class ValueTable {
public:
  struct Value {
    /// The reason, if it is an error.
    std::string Text;
    bool IsError = false;
    /// Of the finite numbers, if the tiles are to be coloured by it.
    std::optional<double> Mean = {};
    size_t NaNs = 0, Infinities = 0;

    auto tie() const { return std::tie(Text, IsError, Mean, NaNs, Infinities); }
    bool operator<(const Value &Other) const { return tie() < Other.tie(); }
  };

  /// A name may be added more than once for a tile, as when one hides another.
  void add(llvm::StringRef Name, unsigned Tile, Value New);

  llvm::json::Array toJSON() const;

private:
  struct Row {
    TileSet Tiles;
    std::map<Value, TileSet> Values;
  };
  /// By the name, and by how many of that name come before it.
  using Key = std::pair<std::string, unsigned>;
  llvm::MapVector<Key, Row, std::map<Key, unsigned>> Rows;
};

class PageValues {
public:
  PageValues(Device &Dev, UnwinderCache &Unwinders,
             llvm::ArrayRef<StackGroup> Stacks);

  /// Previews the variables of a tile that is held, unless the page is full.
  void addVariables(unsigned Tile, const TileStatus &Status);

  /// If it fails, the page shows the error too.
  llvm::Error addExpression(const PageRequest &Request, llvm::StringRef Text,
                            unsigned Tile, const TileStatus &Status);

  /// Gives the frames in \p Page their variables, and adds the other values.
  void addTo(llvm::json::Object &Page) const;

private:
  struct KnownProgram {
    explicit KnownProgram(const Image &Code)
        : Index(Code), Globals(listGlobals(Index)) {}
    VariableIndex Index;
    VariableList Globals;
    /// By site and depth of inlining.
    std::map<std::pair<uint32_t, unsigned>, VariableList> Locals;
  };

  KnownProgram &getProgram(unsigned Tile);
  void addPreviews(const VariableList &Variables, const Scope &Where,
                   ValueTable &To);
  void addLocals(unsigned Tile, size_t Stack, uint32_t PC);
  void addFields(unsigned Tile);
  llvm::Expected<PageValue> evaluateQuickly(llvm::StringRef Text, unsigned Tile,
                                            const TileStatus &Status);

  Device &Dev;
  UnwinderCache &Unwinders;
  const llvm::ArrayRef<StackGroup> Stacks;
  /// For each tile, the indices of its stacks.
  std::vector<llvm::SmallVector<unsigned, 2>> StacksOfTiles;
  std::map<std::shared_ptr<const Image>, KnownProgram> Programs;

  /// By stack and frame.
  std::map<std::pair<size_t, size_t>, ValueTable> Locals;
  ValueTable Globals, Fields, Expressions;
  /// Roughly the characters of all previews so far.
  size_t Spent = 0;
  TileSet LeftOut;
};

} // namespace ipu

#endif // IPU_ANALYSIS_PAGE_PAGEVALUES_H
