//===-- Detours.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_DIAGNOSIS_DETOURS_H
#define IPU_ANALYSIS_DIAGNOSIS_DETOURS_H

// Finds where a tile parted from the others. A stack cannot tell: by the time
// of a hang, the function that returned early is long gone from it.
//
// A simulator knows which ways of which branches only that tile has taken. Most
// of those are harmless. The one that matters is the first that leaves out a
// barrier which the other way leads to.

#include "ipu/analysis/unwind/Backtrace.h"
#include "ipu/arch/Instructions.h"
#include <set>

namespace ipu::diagnosis {

struct Detour {
  enum DetourKind {
    /// It left a function that had a barrier to come.
    Returned,
    /// It went round a barrier.
    Skipped,
    /// It went to other barriers, or to more.
    Branched,
    /// It executed a `sans`.
    SatOut,
    /// History shows that it missed a barrier, which its branches do not.
    MissedBarrier,
    MissedExchange,
  };

  DetourKind Kind;
  SourceFrame Place;
  /// The call or `sync` that it left out, if it Returned or Skipped.
  SourceFrame Missed{};
  /// How many barriers it SatOut.
  unsigned Count = 0;
  /// Whether it Skipped by ending a loop sooner than the others. A tile that
  /// has missed a barrier in some other way does that too.
  bool EndsLoop = false;

  /// Whether it went round a barrier by a choice of the program's.
  bool isSkip() const { return Kind <= Skipped && !EndsLoop; }
  /// The same for tiles that did the same at the same line.
  std::string getKey() const;
};

class DetourFinder {
public:
  /// Both must outlive it.
  DetourFinder(const Image &Program, const Symbolizer &Symbols);

  /// \p Own is what the tile has done and the others have not. Unless it
  /// \p HasPeers, which run its program, that is all that it has done.
  std::optional<Detour> find(llvm::ArrayRef<BranchOutcome> Own, bool HasPeers);

  /// Those of \p Outcomes that go round a barrier, in order of address.
  std::vector<BranchOutcome> findSkips(llvm::ArrayRef<BranchOutcome> Outcomes);

  /// The program's first `sans`, for when nothing tells whether it has run.
  std::optional<Detour> findAnySans() const;

private:
  /// What can follow an instruction within its function.
  struct Reach {
    /// Each instruction, with the one from which it was first reached.
    std::map<uint32_t, uint32_t> Code;
    /// The instructions that meet a barrier, or call something that may.
    std::set<uint32_t> Barriers;
    bool Returns = false;
  };

  std::optional<Instruction> decodeAt(uint32_t PC) const;
  uint32_t next(uint32_t PC) const;
  SourceFrame locate(uint32_t PC) const;
  Reach explore(uint32_t From, const std::set<uint32_t> &Ends = {},
                const std::set<BranchOutcome> &Closed = {});
  uint32_t getFunctionStart(uint32_t PC) const;
  std::optional<uint32_t> findSkipInRound(uint32_t Branch, uint32_t From,
                                          uint32_t Instead);
  bool isOnlyReachedBy(uint32_t PC, const std::set<BranchOutcome> &Own);
  std::optional<Detour> choose(llvm::ArrayRef<BranchOutcome> Own,
                               bool HasPeers);
  bool mayMeetBarrier(uint32_t Function);
  std::optional<Detour> examine(BranchOutcome Outcome);
  const std::optional<Detour> &lookUp(BranchOutcome Outcome);
  unsigned getLine(uint32_t PC, uint32_t Branch) const;
  std::set<unsigned> getLinesLeftOut(uint32_t Branch, const Reach &Taken,
                                     const Reach &Other) const;
  std::optional<SourceFrame> findReturn(uint32_t Branch, uint32_t From,
                                        const Reach &Taken,
                                        unsigned LastLine) const;

  const Image &Program;
  const Symbolizer &Symbols;
  const std::vector<uint32_t> Functions;
  std::map<uint32_t, bool> MeetsBarrier;
  std::map<std::vector<BranchOutcome>, std::optional<Detour>> Known;
  std::map<BranchOutcome, std::optional<Detour>> Examined;
};

} // namespace ipu::diagnosis

#endif // IPU_ANALYSIS_DIAGNOSIS_DETOURS_H
