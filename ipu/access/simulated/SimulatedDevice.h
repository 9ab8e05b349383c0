//===-- SimulatedDevice.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_SIMULATED_SIMULATEDDEVICE_H
#define IPU_ACCESS_SIMULATED_SIMULATEDDEVICE_H

#include "ipu/access/History.h"
#include "ipu/access/control/LocalDevice.h"
#include "ipu/sim/pod/Simulator.h"

namespace ipu {

class SimulatedTile;

/// Sim, IpuModel, and OfflineIpu, which is one of them that never resumes.
class SimulatedDevice final : public LocalDevice,
                              private Simulation,
                              private History {
public:
  static llvm::Expected<std::unique_ptr<LocalDevice>>
  open(const DeviceSpec &Spec, Ranks &Team = Ranks::alone());

  SimulatedDevice(DeviceSpec Spec, std::unique_ptr<Simulator> Sim,
                  Ranks &Team = Ranks::alone())
      : LocalDevice(std::move(Spec), Team), Sim(std::move(Sim)),
        WantedChecks(spec().tileCount()) {}

  Simulation *simulation() override { return this; }
  History *history() override { return this; }

  llvm::Error load(const TileSet &Tiles, std::shared_ptr<const Image> Program,
                   std::vector<std::string> Arguments) override;
  llvm::Error unload(const TileSet &Tiles) override;
  llvm::Expected<bool> advance() override { return advanceAhead(1); }
  /// A caller that does not count epochs gets a long one in slices, so that it
  /// can show output and be interrupted. Stops are reported only at the end of
  /// their epoch, so the slices change no result.
  llvm::Expected<bool> advanceAhead(uint64_t Epochs) override;
  void setHost(std::shared_ptr<Host> New) override;
  llvm::Error deliver(std::vector<HostMessage> Messages) override;
  llvm::Error interrupt(const TileSet &Tiles) override;
  DeviceEvents takeEvents() override;
  void letGo(const TileSet &Tiles) override;
  void abandon(const TileSet &Tiles) override;

private:
  Counts counts(const TileSet &Tiles) override;
  std::vector<Barrier> barriers(const TileSet &Tiles) override;
  llvm::Expected<std::vector<TileProfile>>
  profiles(const TileSet &Tiles, ProfileRequest Request) override;
  llvm::Error resetProfiles(const TileSet &Tiles) override;
  llvm::Expected<std::vector<std::vector<BranchOutcome>>>
  divergences(const TileSet &Tiles, const TileSet &Others) override;
  llvm::Error changeChecks(const TileSet &Tiles, CheckChange Change) override;
  llvm::Expected<std::vector<TileChecks>> checks(const TileSet &Tiles) override;

  Port &port(unsigned Ipu) override { return Sim->getPort(Ipu); }
  TileState stateWithoutControl(unsigned) override { return TileState::Idle; }
  /// Several IPUs look for those together, as they settle.
  bool mayHaveReleased() override {
    return spec().IPUs == 1 && Sim->takeReleases();
  }

  void clear(const TileSet &Tiles);
  void applyChecks(unsigned Tile);

  // SimulatedTime.cpp
  /// What one call runs of an epoch.
  struct Slice {
    bool MayEnd;
    Simulator::Clock::time_point Deadline;
    size_t OutputBytes = 0;
  };

  uint64_t planEpoch(bool IsOpenEnded);
  llvm::Expected<bool> serveWave(Slice &Now);
  /// Returns whether it has come to the end of the epoch.
  llvm::Expected<bool> runEpoch(bool MayPause);
  /// These two return whether any tile may go further.
  llvm::Expected<bool> runTiles(uint64_t Epochs);
  llvm::Expected<bool> handleStalls();
  llvm::Error handleWaits(const TileSet &Tiles, bool MayAnyRun);
  void stampOutput();
  void endTurn();
  bool wakeHeldTiles();
  void settle();
  void didChange(bool IsEdit = false) override;

  // SimulatedHistory.cpp
  llvm::Error setHistoryBudget(uint64_t Bytes) override;
  llvm::Expected<std::vector<Position>>
  positions(const TileSet &Tiles) override;
  llvm::Error search(llvm::MutableArrayRef<HistorySearch> Searches,
                     const std::optional<Probe> &Wanted) override;
  llvm::Expected<Registers> readRegistersAt(unsigned Tile, const Position &When,
                                            unsigned Context) override;
  llvm::Expected<std::vector<uint8_t>> readMemoryAt(unsigned Tile,
                                                    const Position &When,
                                                    uint64_t Address,
                                                    uint64_t Size) override;
  llvm::Error rewind(unsigned Tile, const Position &Where,
                     llvm::ArrayRef<HistoryEvent> Hits, bool Together) override;
  void willResume() override;
  void willChange(bool Warn) override;
  llvm::Error checkMayChange() override;
  llvm::Error checkHasHistory(const TileSet &Tiles);
  llvm::Error checkMayRewind(unsigned Tile);
  /// It must have a program.
  SimulatedTile &getTile(unsigned Tile);
  void noteMoves(llvm::ArrayRef<unsigned> Tiles);

  const std::unique_ptr<Simulator> Sim;
  /// By tile, the sum of the changes so far.
  std::vector<CheckChange> WantedChecks;
  /// No tile has been resumed since one was sent back.
  bool IsRewinding = false;
  /// Since a tile was last resumed or stopped.
  uint64_t QuietCycles = 0;
  bool IsInEpoch = false;
  /// Whether a tile has stopped in an epoch that is yet to end.
  bool HoldsStops = false;
  /// The hits that conditions have let pass in this epoch.
  unsigned FalseHits = 0;
  /// The tiles whose exceptions are yet to be looked at, the lowest last.
  std::vector<unsigned> Unserved;
  /// Whether any rank has such tiles.
  bool IsInWave = false;
  /// Counts waves and changes, alike on all ranks.
  uint64_t Turn = 1;
  /// Whether this wave's output has to wait for that of a lower rank.
  bool HoldsOutput = false;
  /// Whether the host may have ended the wait of some tile.
  bool MayHaveWoken = false;

  std::shared_ptr<Host> TheHost;
  /// Keeps the pipes in order when several threads advance. No other call waits
  /// for it.
  std::mutex Serving;
};

} // namespace ipu

#endif // IPU_ACCESS_SIMULATED_SIMULATEDDEVICE_H
