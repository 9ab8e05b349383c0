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

struct Diagnosis {
  Verdict Result = Verdict::Exited;
  TileSet Suspects;
  /// The whole in one sentence.
  std::string Summary;
  /// The suspects come first.
  std::vector<Finding> Findings;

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
