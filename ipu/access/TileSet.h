//===-- TileSet.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_TILESET_H
#define IPU_ACCESS_TILESET_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/iterator.h"
#include "llvm/Support/Error.h"
#include <string>

namespace ipu {

/// A set of tile numbers, counted across IPUs. It is held as ranges, so that a
/// whole device costs no more than one tile.
class TileSet {
  struct Range {
    unsigned Begin, End;
    bool operator==(const Range &R) const {
      return Begin == R.Begin && End == R.End;
    }
  };

public:
  /// Visits the tiles in rising order.
  class iterator
      : public llvm::iterator_facade_base<iterator, std::forward_iterator_tag,
                                          unsigned, int, void, unsigned> {
  public:
    explicit iterator(const Range *R) : R(R) {}
    unsigned operator*() const { return R->Begin + Offset; }
    iterator &operator++() {
      if (R->Begin + ++Offset == R->End)
        *this = iterator(R + 1);
      return *this;
    }
    bool operator==(const iterator &I) const {
      return R == I.R && Offset == I.Offset;
    }

  private:
    const Range *R;
    unsigned Offset = 0;
  };

  TileSet() = default;
  TileSet(unsigned Tile) { insert(Tile); }

  /// The tiles from \p Begin up to, but without, \p End.
  static TileSet range(unsigned Begin, unsigned End);

  /// Reads `7` or `0-3,7`, for a device of \p TileCount tiles.
  static llvm::Expected<TileSet> parse(llvm::StringRef Text,
                                       unsigned TileCount);

  iterator begin() const { return iterator(Ranges.begin()); }
  iterator end() const { return iterator(Ranges.end()); }
  bool empty() const { return Ranges.empty(); }
  unsigned size() const;
  unsigned front() const { return Ranges.front().Begin; }
  bool contains(unsigned Tile) const;

  void insert(unsigned Tile) { add({Tile, Tile + 1}); }
  void erase(unsigned Tile) { remove({Tile, Tile + 1}); }
  TileSet &operator|=(const TileSet &Other);
  TileSet &operator-=(const TileSet &Other);
  friend TileSet operator|(TileSet A, const TileSet &B) { return A |= B; }
  friend TileSet operator-(TileSet A, const TileSet &B) { return A -= B; }
  friend TileSet operator&(const TileSet &A, const TileSet &B) {
    return A - (A - B);
  }
  bool operator==(const TileSet &Other) const { return Ranges == Other.Ranges; }

  /// The form that parse() reads.
  std::string str() const;

  /// `tile 7` or `tiles 0-3,7`, for use in a sentence.
  std::string describe() const;
  /// The same, cut short with `...` if the set is ragged.
  std::string describeBriefly() const;

private:
  void add(Range New);
  void remove(Range Gone);

  /// In rising order, none empty and no two touching.
  llvm::SmallVector<Range, 1> Ranges;
};

} // namespace ipu

#endif // IPU_ACCESS_TILESET_H
