//===-- Profile.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PROFILE_PROFILE_H
#define IPU_ANALYSIS_PROFILE_PROFILE_H

// Where the cycles of many tiles went, from what a simulator has recorded.

#include "ipu/analysis/profile/CallTree.h"
#include "ipu/analysis/profile/FunctionProfile.h"
#include "ipu/analysis/profile/Timeline.h"

namespace ipu {

struct ProfileOptions {
  /// Count each instruction, even if that means replaying a long run. Where the
  /// device cannot, the profile is sampled.
  bool Exact = false;
  /// A mask of the contexts whose code to take. Samples are of them all.
  unsigned Contexts = AllContexts;
  /// Sees each tile's profile first, and may take parts of it away.
  std::function<void(unsigned Tile, TileProfile &)> Inspect = nullptr;
};

class Profile {
public:
  /// Fails unless \p Dev is simulated.
  static llvm::Expected<Profile> gather(Device &Dev, UnwinderCache &Unwinders,
                                        const TileSet &Tiles,
                                        TileMonitor Monitor,
                                        const ProfileOptions &Options = {});

  /// Fails, with the reason, if it was sampled.
  llvm::Error checkExact() const;

  /// Unless \p InFull, it has only the first rows of each table.
  void print(llvm::raw_ostream &OS, bool InFull) const;
  /// Says so if it does not cover the whole run.
  void printBeginning(llvm::raw_ostream &OS) const;
  llvm::json::Object toJSON() const;

  /// Those for which the others have waited longest, if that was long.
  TileSet getAwaitedTiles() const {
    const Group *Awaited = findAwaited();
    return Awaited ? Awaited->Tiles : TileSet();
  }

  /// These fail as checkExact does.
  llvm::Expected<CallTree> getCallers() const;
  llvm::Expected<llvm::json::Object> callersToJSON() const;
  /// The costliest come first. They refer to this object.
  llvm::Expected<std::vector<FunctionProfile>>
  getFunctions(llvm::StringRef Name) const;

  /// As `ipu profile --function`, for the \p Most costliest functions. There
  /// are none if it was sampled.
  llvm::json::Object functionsToJSON(size_t Most) const;

private:
  struct Place {
    SourceLocation Location;
    double Cycles;
  };
  /// Tiles with equal totals.
  struct Group {
    TileSet Tiles;
    Activity Each;
    uint64_t AwaitedCycles;
  };
  struct Phase {
    std::string Name;
    TileSet Tiles;
    Activity Total;
    uint64_t Longest = 0;
  };
  struct Flow {
    unsigned From, To;
    uint64_t Bytes;
  };

  void addTotals(unsigned Tile, const Image *Program, const TileProfile &One);
  void rankPlaces();
  void advise();
  std::optional<Advice> adviseOnWorkers() const;
  const Group *findAwaited() const;

  void printPlaces(llvm::ArrayRef<Place> Places, const char *Title, size_t Most,
                   llvm::raw_ostream &OS) const;
  void printPhases(size_t Most, llvm::raw_ostream &OS) const;
  void printGroups(size_t Most, llvm::raw_ostream &OS) const;

  TileSet Tiles;
  /// The sum over the tiles.
  Activity Total;
  uint64_t Longest = 0, Begin = 0;
  /// Why it is not exact, or empty.
  std::string WhySampled;
  bool HasAllContexts = true;

  std::vector<ProgramCosts> Programs;
  double CodeCycles = 0;
  /// The costliest come first.
  std::vector<Place> Functions, Lines;
  std::vector<Group> Groups;
  std::vector<Advice> Hints;
  std::map<uint32_t, Phase> Phases;
  std::vector<Flow> Traffic;
  std::map<std::array<uint64_t, 5>, size_t> GroupIndices;
};

/// Of the slots in which a tile was computing, those with no worker.
inline uint64_t getIdleSlots(const Activity &A) {
  return A.computeCycles() -
         std::min(A.computeCycles(), A.WorkerCycles / NumWorkers);
}

inline double getIdleShare(const Activity &A) {
  return share(getIdleSlots(A), A.computeCycles());
}

} // namespace ipu

#endif // IPU_ANALYSIS_PROFILE_PROFILE_H
