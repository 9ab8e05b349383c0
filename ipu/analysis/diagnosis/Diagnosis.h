//===-- Diagnosis.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_DIAGNOSIS_DIAGNOSIS_H
#define IPU_ANALYSIS_DIAGNOSIS_DIAGNOSIS_H

// Why a program hangs or has faulted, and which tiles to look at. Registers and
// memory are all that it needs; a simulator can add where a tile went astray.

#include "ipu/access/HistoryEvents.h"
#include "ipu/analysis/unwind/StackGroups.h"
#include "llvm/Support/JSON.h"

namespace ipu {

/// Where several apply, the last wins.
enum class Verdict { Exited, Stopped, Running, Hang, Fault };

/// One thing that is true of some tiles.
struct Finding {
  TileSet Tiles;
  /// A word for scripts, such as `early-return`.
  llvm::StringRef Kind;
  Verdict Implies = Verdict::Stopped;
  bool IsSuspect = false;
  /// Whether the tiles are no suspects, and have joined a barrier.
  bool IsAtBarrier = false;
  /// The contexts that it is about, or 0 for whole tiles.
  unsigned Contexts = 0;
  /// What the tiles did, to follow their name: `returned early at a.c:22`.
  std::string Deed;
  std::string Message;
  /// What to try next.
  std::string Advice;

  // The rest is of the lowest tile.

  std::vector<std::string> Details;
  /// Where to look in the user's code. It may be null.
  const SourceLocation *Place = nullptr;
  std::vector<SourceFrame> Frames;
  /// Owns the locations.
  std::shared_ptr<const Unwinder> Program;
};

/// Where a tile's sequence of barriers left that of the others for good.
struct WrongStep {
  enum StepKind {
    /// The others went to a barrier, and it did not.
    Missed,
    /// It went to one, and the others did not.
    Extra,
    /// It went to one of another zone, or to an exchange in place of none.
    Other,
  };

  StepKind Kind = Missed;
  unsigned Tile = 0;
  /// One of the tiles that it was compared with.
  unsigned Peer = 0;
  /// The branch or call after which their ways parted, and its place.
  HistoryEvent Fork;
  SourceFrame ForkPlace = {};
  /// Whether that is a call or a jump through a register.
  bool IsIndirect = false;
  /// The barrier's `sync`, or the call to it, in the function that has the
  /// fork.
  SourceFrame Barrier = {};
  bool IsExchange = false;
  /// How many barriers had been passed before the fork.
  unsigned Passed = 0;
  /// The variables that tell which turn of a loop it was, with their values.
  std::vector<std::pair<std::string, int64_t>> Counters;
  /// Owns the locations.
  std::shared_ptr<const Unwinder> Program;

  /// Such as `missed the exchange at a.c:7`.
  std::string describeDeed() const;
};

struct Diagnosis {
  Verdict Result = Verdict::Exited;
  TileSet Suspects;
  /// The whole in one sentence.
  std::string Summary;
  /// The suspects come first.
  std::vector<Finding> Findings;
  std::optional<WrongStep> FirstWrongStep;
  /// Whether that would have been looked for, had history been recorded.
  bool WantsHistory = false;

  /// Unless \p InFull, it leaves out what would not fit a screen.
  void print(llvm::raw_ostream &OS, bool InFull = false) const;
  llvm::json::Object toJSON() const;
};

struct DiagnosisRequest {
  /// The tiles to report on. The others are examined too, since they may be
  /// what these wait for.
  TileSet Tiles;
  /// Whether the program has been stopped for taking too long.
  bool OutOfTime = false;
  /// Lets a debugger take away the stops that did not count.
  std::function<void(unsigned Tile, TileStatus &)> Amend = nullptr;
};

/// Changes nothing on the device.
llvm::Expected<Diagnosis> diagnose(Device &Dev, UnwinderCache &Unwinders,
                                   const DiagnosisRequest &Request,
                                   TileMonitor Monitor);

} // namespace ipu

#endif // IPU_ANALYSIS_DIAGNOSIS_DIAGNOSIS_H
