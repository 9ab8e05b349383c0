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

/// Some of a tile's cycles, by what it did in them.
struct Activity {
  uint64_t Cycles = 0;
  uint64_t SyncCycles = 0;
  uint64_t ExchangeCycles = 0;
  /// The sum over all cycles of the number of live workers.
  uint64_t WorkerCycles = 0;

  uint64_t computeCycles() const {
    return Cycles - SyncCycles - ExchangeCycles;
  }

  /// Adds \p More, without its first part \p Before.
  void add(const Activity &More, const Activity &Before) {
    Cycles += More.Cycles - Before.Cycles;
    SyncCycles += More.SyncCycles - Before.SyncCycles;
    ExchangeCycles += More.ExchangeCycles - Before.ExchangeCycles;
    WorkerCycles += More.WorkerCycles - Before.WorkerCycles;
  }
  void add(const Activity &More) { add(More, Activity()); }
};

struct ProfileRequest {
  /// Only a timeline needs them.
  bool WithSpans = false;
  /// Count the instructions, even if that means replaying a long run. A short
  /// one is counted in any case. Without history, only a tile whose profile has
  /// been reset can be.
  bool Exact = false;
};

/// Where a tile's cycles went. All but the samples are exact.
struct TileProfile : Activity {
  struct Span {
    enum SpanKind : uint8_t {
      Sync,
      /// The little or no waiting of a tile that came well after most others.
      LateSync,
      Exchange,
      /// Only a counted profile has these. A gap between spans is compute too.
      Compute,
    };
    static constexpr int32_t NoPeer = -1, SeveralPeers = -2;

    uint64_t Begin, End;
    SpanKind Kind;
    uint32_t Phase = 0;

    // The rest is known only in a counted profile.
    /// Where the supervisor was, or the start of the busiest function.
    uint32_t Stack = 0, PC = 0;
    /// The tile from which it received.
    int32_t Peer = NoPeer;
    uint32_t BytesReceived = 0, BytesSent = 0;
  };

  struct Sample {
    uint32_t PC;
    /// An estimate. Contexts that run together share the cycles.
    double Cycles;
  };

  /// A chain of calls in one context. Recursion leads back to the same stack.
  struct Stack {
    /// An earlier stack, or 0 for where the context started.
    uint32_t Caller = 0;
    /// The addresses of the call, if there is one, and of the function.
    uint32_t Site = 0, Entry = 0;
    uint32_t Context = 0;
    /// How often it was called or launched.
    uint64_t Calls = 0;
  };
  /// Deeper calls count as a part of their caller.
  static constexpr unsigned DeepestStack = 200;

  /// Instructions in a row, each of which has these counts on one stack.
  struct Run {
    uint32_t Stack;
    uint32_t Begin, End;
    uint64_t Issues;
    /// Contexts that run together share the cycles.
    uint64_t Ticks;
  };
  /// Any number of workers can share a round of slots in whole ticks.
  static constexpr unsigned TicksPerCycle = 10;

  /// The cycle in which the profile was reset.
  uint64_t Begin = 0;
  /// How long the typical tile waited at the barriers to which this came late.
  uint64_t AwaitedCycles = 0;
  /// By the value of `__ipu_phase`, without 0.
  std::vector<std::pair<uint32_t, Activity>> Phases;
  /// By address. A counted profile has none.
  std::vector<Sample> Samples;
  /// In order. They tell the whole story up to the cycle SpansEnd.
  std::vector<Span> Spans;
  uint64_t SpansEnd = 0;

  /// The first stands for none. It is there if the profile is counted.
  std::vector<Stack> Stacks;
  /// By stack, and then by address.
  std::vector<Run> Runs;
  /// The bytes that it has received, by the number of the tile that sent them.
  std::vector<std::pair<uint32_t, uint64_t>> Received;

  bool isCounted() const { return !Stacks.empty(); }
};

} // namespace ipu

#endif // IPU_ACCESS_TILEPROFILE_H
