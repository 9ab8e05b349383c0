//===-- LineMerger.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_REPORT_LINEMERGER_H
#define IPU_ANALYSIS_REPORT_LINEMERGER_H

#include "ipu/access/TileSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>
#include <map>
#include <vector>

namespace ipu {

/// Prints what many tiles write to one stream as whole lines, each behind the
/// tiles that wrote it: `[0-1471] done`. Every tile's lines keep their order.
class LineMerger {
public:
  using Clock = std::chrono::steady_clock;

  /// With \p Fold, tiles that write an equal line share it.
  explicit LineMerger(bool Fold) : Fold(Fold) {}

  void add(unsigned Tile, llvm::StringRef Bytes,
           Clock::time_point Now = Clock::now());

  /// Treats unfinished lines as whole.
  void endLines();

  /// Prints and forgets the whole lines. Only those held at once are folded.
  void print(llvm::raw_ostream &OS) { print(OS, Clock::time_point::max()); }

  /// Whether a line has waited as long as a reader can, or they fill it.
  bool isOverdue(Clock::time_point Now = Clock::now()) const;
  /// As print, but unless it is full it keeps the newest lines, which other
  /// tiles may be about to write.
  void printOlder(llvm::raw_ostream &OS, Clock::time_point Now = Clock::now());

  /// Roughly the memory that the whole lines take.
  size_t heldBytes() const { return HeldBytes; }
  bool isFull() const { return HeldBytes > 16 << 20; }

private:
  struct Line {
    llvm::StringRef Text;
    Clock::time_point FirstWritten;
    unsigned Writers = 0;
    /// The writers whose earlier lines are all printed.
    TileSet Ready;
    unsigned ReadyCount = 0;
  };
  struct TileLines {
    std::vector<unsigned> Lines;
    size_t Printed = 0;
    /// How often the tile has written each text, by the text's first line.
    std::map<unsigned, unsigned> Repeats;
  };

  void addLine(unsigned Tile, llvm::StringRef Text, Clock::time_point When);
  void print(llvm::raw_ostream &OS, Clock::time_point Newest);
  void forgetPrinted();

  bool Fold;
  std::map<unsigned, std::string> Unfinished;
  std::map<unsigned, TileLines> Tiles;
  std::vector<Line> Lines;
  /// For each text, the lines for its first, second... use by a tile.
  llvm::StringMap<std::vector<unsigned>> Uses;
  size_t HeldBytes = 0;
  Clock::time_point HeldSince;
};

} // namespace ipu

#endif // IPU_ANALYSIS_REPORT_LINEMERGER_H
