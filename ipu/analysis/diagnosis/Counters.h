//===-- Counters.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Says which turn of its loops a tile was in, in the program's own terms.

#ifndef IPU_ANALYSIS_DIAGNOSIS_COUNTERS_H
#define IPU_ANALYSIS_DIAGNOSIS_COUNTERS_H

#include "ipu/analysis/stepping/HistoryReader.h"
#include "ipu/analysis/values/VariableIndex.h"

namespace ipu::diagnosis {

/// A few integer variables of the user's frames at \p Event, outermost first.
/// They are those of the blocks that the frames are in, and those that differ
/// at
/// \p OtherTurn, which is null or another time that the same instruction ran.
std::vector<std::pair<std::string, int64_t>>
findCounters(History &Hist, unsigned Tile, const Unwinder &Program,
             VariableIndex &Variables, const HistoryEvent &Event,
             const HistoryEvent *OtherTurn);

} // namespace ipu::diagnosis

#endif // IPU_ANALYSIS_DIAGNOSIS_COUNTERS_H
