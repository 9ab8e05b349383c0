//===-- Profile.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PROFILE_PROFILE_H
#define IPU_ANALYSIS_PROFILE_PROFILE_H

// Where the cycles of many tiles went, from what a simulator has recorded.

#include "ipu/analysis/unwind/StackGroups.h"
#include "llvm/Support/JSON.h"

namespace ipu {

/// Gives a phase of a tile's program its name, or else an empty string.
using PhaseNamer = std::function<std::string(uint32_t Phase)>;

struct ProfileOptions {
  /// Count each instruction, even if that means replaying a long run. Where the
  /// device cannot, the profile is sampled.
  bool Exact = false;
  /// A mask of the contexts whose code to take.
  unsigned Contexts = AllContexts;
  PhaseNamer NamePhase;
};

class Profile {
public:
  /// Fails unless \p Dev is simulated.
  static llvm::Expected<Profile> gather(Device &Dev, UnwinderCache &Unwinders,
                                        const TileSet &Tiles,
                                        TileMonitor Monitor,
                                        const ProfileOptions &Options = {});

  /// Unless \p InFull, it has only the first rows of each table.
  void print(llvm::raw_ostream &OS, bool InFull) const;
  llvm::json::Object toJSON() const;

  /// The tree of call stacks. Fails, with the reason, if it was sampled.
  llvm::Expected<llvm::json::Object> callersToJSON() const;
  /// As `ipu profile --function`, for the \p Most costliest functions.
  llvm::json::Object functionsToJSON(size_t Most) const;

private:
  struct Place {
    SourceLocation Location;
    double Cycles;
  };
  /// Tiles with equal totals.
  struct Group {
    TileSet Tiles;
    TileProfile Each;
  };

  void printPlaces(llvm::ArrayRef<Place> Places, const char *Title, size_t Most,
                   llvm::raw_ostream &OS) const;
  void printGroups(size_t Most, llvm::raw_ostream &OS) const;
  const Group *findAwaited() const;

  TileSet Tiles;
  /// The sum over the tiles.
  TileProfile Total;
  uint64_t Longest = 0;
  double Sampled = 0;
  /// The costliest come first.
  std::vector<Place> Functions, Lines;
  std::vector<Group> Groups;
};

/// Fails, with the reason, on a device that keeps no profile.
llvm::Error checkCanProfile(Device &Dev);

/// Each tile's spans. Beyond \p MostSpans in all, tracks are cut short. Fails,
/// with the reason, on a device that keeps none, such as a core file.
llvm::Expected<llvm::json::Object>
timelineToJSON(Device &Dev, UnwinderCache &Unwinders, const TileSet &Tiles,
               size_t MostSpans, const PhaseNamer &NamePhase = {});

/// Has the tiles count exactly, from now on. Call it before a run whose profile
/// will be wanted.
llvm::Error resetProfile(Device &Dev, const TileSet &Tiles);

/// Writes a track of compute, sync and exchange for each tile, in the JSON
/// format of Chrome's traces, which Perfetto opens. A microsecond is a cycle.
llvm::Error writeTrace(Device &Dev, const TileSet &Tiles,
                       llvm::raw_ostream &OS);

/// What every profile says about itself.
constexpr llvm::StringLiteral ProfileCaveat =
    "Simulated cycles ignore the supervisor's stalls, so its code takes longer "
    "on a chip.";

} // namespace ipu

#endif // IPU_ANALYSIS_PROFILE_PROFILE_H
