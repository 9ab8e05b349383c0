//===-- Trails.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Compares the landmarks that two tiles have passed, as history has them.
//
// The trails are read side by side. Where they part, the one that is further
// behind in the code is read on, until they meet again. If the tiles have by
// then been to different numbers of barriers, and that is never made up for,
// the parting was a wrong step.

#ifndef IPU_ANALYSIS_DIAGNOSIS_TRAILS_H
#define IPU_ANALYSIS_DIAGNOSIS_TRAILS_H

#include "ipu/analysis/diagnosis/Diagnosis.h"
#include "ipu/analysis/diagnosis/Landmarks.h"
#include "ipu/analysis/stepping/HistoryReader.h"

namespace ipu::diagnosis {

struct Trail {
  struct Visit {
    HistoryEvent Event;
    /// How many barriers the tile had been to.
    unsigned Barriers;
  };

  unsigned Tile = 0;
  bool HasExited = false;
  /// Whether it has done so by returning from `main`.
  bool HasReturned = false;
  /// Earliest first.
  std::vector<Visit> Visits = {};
  /// The last may be one at which the tile still waits.
  std::vector<HistoryEvent> Barriers = {};

  /// Leaves it empty if history lacks its start, if it is too long, or if the
  /// tile has sat barriers out.
  llvm::Error read(History &Hist, const Landmarks &Code,
                   HistoryEvents::Check CanGoOn);
};

struct Parting {
  WrongStep::StepKind Kind;
  /// The index of the tile's visit after which it went its own way.
  size_t Fork;
  /// The barrier that it is about, which is the peer's if it was Missed.
  HistoryEvent Barrier;
  /// How many more barriers the tile went to there.
  int Surplus;
};

std::optional<Parting> findParting(History &Hist, const Landmarks &Code,
                                   const Trail &Own, const Trail &Peer);

} // namespace ipu::diagnosis

#endif // IPU_ANALYSIS_DIAGNOSIS_TRAILS_H
