//===-- TileProfile.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_TILEPROFILE_H
#define IPU_ACCESS_TILEPROFILE_H

// What the simulator remembers of a tile's run, beyond the tile's own state.

#include <cstdint>
#include <utility>
#include <vector>

namespace ipu {

/// One way of a supervisor's conditional branch. A `sans` counts as a branch
/// that is not taken.
struct BranchOutcome {
  uint32_t PC;
  bool Taken;

  bool operator<(const BranchOutcome &Other) const {
    return std::pair(PC, Taken) < std::pair(Other.PC, Other.Taken);
  }
};

/// Where a tile's cycles went. All but the samples are exact.
struct TileProfile {
  /// Cycles that were not spent computing.
  struct Span {
    enum SpanKind : uint8_t {
      Sync,
      /// The little or no waiting of a tile that came well after most others.
      LateSync,
      Exchange,
    };

    uint64_t Begin, End;
    SpanKind Kind;
  };
  struct Sample {
    uint32_t PC;
    /// An estimate. Contexts that run together share the cycles.
    double Cycles;
  };

  uint64_t Cycles = 0;
  uint64_t SyncCycles = 0;
  uint64_t ExchangeCycles = 0;
  /// The sum over all cycles of the number of live workers.
  uint64_t WorkerCycles = 0;
  /// How long the typical tile waited at the barriers to which this came late.
  uint64_t AwaitedCycles = 0;
  /// By address.
  std::vector<Sample> Samples;
  /// In order. They tell the whole story up to the cycle SpansEnd.
  std::vector<Span> Spans;
  uint64_t SpansEnd = 0;

  uint64_t computeCycles() const {
    return Cycles - SyncCycles - ExchangeCycles;
  }
};

} // namespace ipu

#endif // IPU_ACCESS_TILEPROFILE_H
