//===-- CheckReport.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_REPORT_CHECKREPORT_H
#define IPU_ANALYSIS_REPORT_CHECKREPORT_H

// The checkers' findings in a programmer's terms: names and source lines.

#include "ipu/access/Device.h"
#include "ipu/access/Findings.h"
#include "ipu/analysis/unwind/Unwinder.h"
#include "llvm/Support/JSON.h"

namespace ipu {

/// Fails, saying why, unless \p Dev is simulated.
llvm::Error checkHasCheckers(Device &Dev);

/// The findings on some tiles, with equal ones together.
class CheckReport {
public:
  struct Note {
    std::string Text;
    /// From the user's innermost function outward. It may be empty.
    std::vector<SourceLocation> Frames;
    /// The library function that the first frame had called, if any.
    std::string Inside;
  };
  struct Entry {
    TileSet Tiles;
    CheckKind Kind;
    std::string Problem;
    /// As on the first of Tiles.
    std::vector<Note> Notes;
  };
  /// What an enabled checker cannot do.
  struct Limit {
    TileSet Tiles;
    CheckKind Kind;
    std::string Text;
  };

  /// It covers the checkers in the mask \p Kinds.
  static llvm::Expected<CheckReport> gather(Device &Dev,
                                            UnwinderCache &Unwinders,
                                            const TileSet &Tiles,
                                            unsigned Kinds = AllChecks);

  const TileSet &getEnabled(CheckKind Kind) const {
    return Enabled[unsigned(Kind)];
  }
  llvm::ArrayRef<Limit> limits() const { return Limits; }
  /// By when the lowest tile with each made it.
  llvm::ArrayRef<Entry> findings() const { return Entries; }

  /// Prints at most \p Most findings, and then a count.
  void printFindings(llvm::raw_ostream &OS, size_t Most = SIZE_MAX) const;
  llvm::json::Object toJSON() const;

private:
  unsigned Kinds = 0;
  std::array<TileSet, CheckKinds.size()> Enabled;
  std::vector<Limit> Limits;
  std::vector<Entry> Entries;
};

/// All that is known of the finding for which a context of \p Tile has stopped,
/// in one line.
std::string describeFinding(Device &Dev, UnwinderCache &Unwinders,
                            unsigned Tile, const ContextStatus &Status);

} // namespace ipu

#endif // IPU_ANALYSIS_REPORT_CHECKREPORT_H
