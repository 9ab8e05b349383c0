//===-- FrameCosts.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PAGE_FRAMECOSTS_H
#define IPU_ANALYSIS_PAGE_FRAMECOSTS_H

#include "ipu/analysis/page/SourceFiles.h"

namespace ipu {

/// Each tile's cycles, by the lines that were on its stack. A CallTree has only
/// the sum of all tiles; from this, a page adds up those that are selected.
class FrameCosts {
public:
  /// \p Program must outlive this object.
  void add(unsigned Tile, const Image &Program, const Symbolizer &Symbols,
           const TileProfile &Profile);

  /// There may be no room to keep every tile apart. Those of \p First come
  /// first.
  llvm::json::Object toJSON(llvm::ArrayRef<unsigned> First) const;

  void addSources(SourceFiles &To) const;

private:
  struct Line {
    /// The index of the line that has called this one's function, or -1.
    int Caller;
    SourceLocation Place;
  };
  /// By the index of a line.
  using Amounts = std::vector<std::pair<int, uint64_t>>;

  int descend(int Caller, llvm::ArrayRef<SourceLocation> Frames);

  std::vector<Line> Lines;
  std::map<std::tuple<int, unsigned, std::string, std::string>, int> Indices;
  /// The same by identity, which is quicker.
  llvm::DenseMap<std::pair<int, const SourceLocation *>, int> Known;
  /// The issues of one pass through a run, by program, caller and addresses.
  std::map<std::tuple<const Image *, int, uint32_t, uint32_t>, Amounts> Runs;
  /// The tiles that have spent these ticks each.
  std::map<Amounts, TileSet> Groups;
};

} // namespace ipu

#endif // IPU_ANALYSIS_PAGE_FRAMECOSTS_H
