//===-- WaitGraph.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_DIAGNOSIS_WAITGRAPH_H
#define IPU_ANALYSIS_DIAGNOSIS_WAITGRAPH_H

// Who waits for whom, and who is to blame. A barrier opens when every tile in
// its zone has joined it, or answers it through `sans`.

#include "ipu/analysis/diagnosis/ChipState.h"

namespace ipu::diagnosis {

struct WaitGraph {
  static llvm::Expected<WaitGraph> survey(ChipState &Chip);

  // Each tile that has a program is in one of these.

  TileSet Running, Faulted, Exited;
  /// Stopped for a reason, such as a breakpoint.
  TileSet Paused;
  /// Stopped from outside, in the midst of their work.
  TileSet Interrupted;
  /// Stopped at a receive, for bytes that the host has yet to send.
  TileSet AwaitingHost;
  /// At a barrier. A zone and its master form are one.
  std::map<SyncZone, TileSet> Joined;
  /// Waiting until they have answered the barriers of a `sans`.
  TileSet SittingOut;
  /// Waiting for a sender, or for the host.
  TileSet Receiving;

  /// The tiles' $ANS_DCOUNT, where it is not 0.
  std::map<unsigned, uint32_t> Answers;
  /// The tiles that each barrier lacks.
  std::map<SyncZone, TileSet> Missing;

  /// Those that have joined another zone than their neighbours.
  TileSet Strays;
  /// Those that have exited, and are needed at a barrier.
  TileSet Deserters;
  /// Those that wait for a barrier which the rest have finished without.
  TileSet LeftBehind;
  /// Those that the others have waited for longer than work explains.
  TileSet Overdue;
  /// Those that a debugger keeps from a barrier.
  TileSet Detained;
  /// On a simulator, how long the interrupted ones have run on alone.
  uint64_t Lead = 0;
  /// The tiles that are not suspected, and that suspects can be compared with.
  TileSet Majority;
  /// Whether some barrier will never open.
  bool IsHopeless = false;

  TileSet joined() const;

private:
  llvm::Error sortTiles(ChipState &Chip);
  void findMissing(ChipState &Chip);
  void findStrays(unsigned TilesPerIPU);
  void judgeEnded(ChipState &Chip);
  void judgeStopped(ChipState &Chip);
};

/// The zone of the `sync` at which the supervisor of a held tile is, if any.
std::optional<SyncZone> getSyncZone(ChipState &Chip, unsigned Tile);

/// Reports each of the tiles that were asked for.
llvm::Error reportProgress(ChipState &Chip, const WaitGraph &Waits,
                           TileMonitor Monitor);

} // namespace ipu::diagnosis

#endif // IPU_ANALYSIS_DIAGNOSIS_WAITGRAPH_H
