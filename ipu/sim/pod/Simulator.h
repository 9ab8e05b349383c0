//===-- Simulator.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_POD_SIMULATOR_H
#define IPU_SIM_POD_SIMULATOR_H

#include "ipu/access/JitMode.h"
#include "ipu/access/TileProfile.h"
#include "ipu/arch/FaultKind.h"
#include "ipu/arch/LoopPosition.h"
#include "ipu/arch/Machine.h"
#include "ipu/arch/Port.h"
#include "ipu/image/Image.h"
#include "llvm/Support/Error.h"
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ipu {

class Ranks;

namespace sim {
class Checks;
class DeviceHistory;
class HostPipes;
struct CallStart;
} // namespace sim

/// A device of simulated IPUs. Debugging goes through getPort; the rest is
/// what a boot loader or only a simulator can do.
///
/// Tiles are numbered across IPUs, and a tile argument must be below
/// getNumTiles(). Calls, those to the ports included, must not overlap.
///
/// Time passes only in advance(), with one exception. A context that is active
/// with its DBG_RBRK.EN bit set runs before the next TDI read of its tile,
/// together with the tile's other active contexts, until it retires one
/// instruction (or its whole `rpt` loop), excepts or blocks.
///
/// One IPU affects another only in advance() and settle(). So ranks can share a
/// device, each with a Simulator that is given only its own tiles. All of them
/// must then make the calls that are marked as collective.
class Simulator {
public:
  using Clock = std::chrono::steady_clock;

  /// How the interpreter orders a tile's contexts. Neither this nor JitMode
  /// changes any result, cycle count or stop.
  enum class Engine : uint8_t {
    /// Slot by slot.
    Sim,
    /// For long stretches wherever that makes no difference, as translated code
    /// does on both.
    IpuModel,
  };

  struct Options {
    const Architecture *Arch = nullptr;
    unsigned IPUs = 1;
    unsigned TilesPerIPU = 1;
    /// Host threads, or 0 for one on each core. Results never depend on it.
    unsigned Threads = 0;
    Simulator::Engine Engine = Simulator::Engine::Sim;
    JitMode Jit = JitMode::Off;
    /// Whether an exchange may move many words at once. No result depends on
    /// it.
    bool MovesRuns = true;
    /// Whether tiles that do not count their instructions sample them.
    bool TakesSamples = true;
    /// Those who share the device, if any. Results never depend on it.
    Ranks *Team = nullptr;
  };

  struct Counters {
    uint64_t Cycles = 0;
    /// A bundle counts as two.
    uint64_t Instructions = 0;
  };

  /// Bytes of tile memory, and the accesses to them that stop a context.
  struct Watch {
    uint32_t Address = 0;
    uint32_t Size = 0;
    bool Reads = false;
    bool Writes = false;
  };

  /// A word of tile memory, as it was before something changed it.
  struct OldWord {
    uint32_t Address, Word;
  };

  /// Fails if a count is out of range. No tile has a program at first.
  static llvm::Expected<std::unique_ptr<Simulator>> create(const Options &);
  ~Simulator();

  const Architecture &getArchitecture() const;
  unsigned getNumIPUs() const;
  unsigned getTilesPerIPU() const;
  unsigned getNumTiles() const { return getNumIPUs() * getTilesPerIPU(); }

  /// The configuration BAR of \p IPU: its tiles' TDI and its SoC registers.
  Port &getPort(unsigned IPU);

  /// Must precede loading or unloading any tiles. It is collective.
  void willReplaceTiles();
  /// Resets \p Tile and gives it \p Program. The supervisor is left at the
  /// entry point with RBRK taken and its DBG_RBRK.EN bit set. Fails, changing
  /// nothing, if this architecture cannot run the program.
  llvm::Error load(unsigned Tile, std::shared_ptr<const Image> Program);
  /// Resets \p Tile and leaves it with no program: it holds up no barrier, and
  /// its supervisor stays in RBRK.
  void unload(unsigned Tile);

  /// These fail, changing nothing, unless every byte is in tile memory.
  llvm::Error readMemory(unsigned Tile, uint32_t Address,
                         llvm::MutableArrayRef<uint8_t> Bytes) const;
  llvm::Error writeMemory(unsigned Tile, uint32_t Address,
                          llvm::ArrayRef<uint8_t> Bytes);

  /// Replaces the watches of \p Tile, and forgets their hits. A watched access
  /// goes ahead, and its context takes a retirement break. A word from the
  /// exchange counts as a store by the supervisor. Injected instructions
  /// trigger no watch.
  void setWatches(unsigned Tile, std::vector<Watch> Watches);
  /// The index of the watch for which \p Context is stopped, only once.
  std::optional<unsigned> takeWatchHit(unsigned Tile, unsigned Context);

  /// The iteration in which \p Context made the access of its last hit.
  LoopPosition getLoopAtWatchHit(unsigned Tile, unsigned Context) const;

  /// \name Debugging that the program cannot notice
  /// None of this changes code or takes a cycle, as the chip's own means do.
  /// @{

  /// Replaces the breakpoints of \p Tile, before which a context takes PBRK0.
  /// From the first call, these and retirement breaks stop a worker even in a
  /// `rpt` body, and it can go on from there.
  void setBreaks(unsigned Tile, llvm::ArrayRef<uint32_t> Addresses);
  /// Stops the contexts of \p Tile in its present cycle. It leaves those that
  /// wait, or have a retirement break to take.
  void hold(unsigned Tile);
  /// Whether one of those two has stopped \p Context, and not its own `trap`.
  bool isHeld(unsigned Tile, unsigned Context) const;
  /// Lets the next instruction of \p Context past any break but a data break.
  void pass(unsigned Tile, unsigned Context);
  /// Withdraws that leave, and returns whether it was still unused.
  bool takePass(unsigned Tile, unsigned Context);

  /// Between these \p Tile runs outside of time, and takes BOS instead of
  /// sending or answering barriers. No context may be active at either.
  void beginCall(unsigned Tile);
  /// Returns the words of memory that have changed.
  std::vector<OldWord> endCall(unsigned Tile);

  /// \p Caller must be held. Only calls may run before undoCall, which takes
  /// back all that they have done but for their stores, even a fault.
  std::shared_ptr<const sim::CallStart> getCallStart(unsigned Tile,
                                                     unsigned Caller) const;
  void undoCall(unsigned Tile, const sim::CallStart &Start);

  /// @}

  /// Runs the checkers in the mask \p Kinds on \p Tile, until its next load.
  void enableChecks(unsigned Tile, unsigned Kinds);
  sim::Checks &getChecks(unsigned Tile);

  /// Gives every tile a budget of \p Cycles, in place of what it had left.
  void beginEpoch(uint64_t Cycles);
  /// Runs tiles, releasing barriers on the way, until each has spent its
  /// budget, is blocked or has taken a new exception. Returns the last kind in
  /// rising order, including tiles whose exceptions came since the previous
  /// call and are still uncleared. The epoch is over when none is returned;
  /// until then each call carries on with the budget that tiles have left.
  ///
  /// At \p Deadline it returns none, and isPaused(). Going on from there gives
  /// the same results as if it had not. It is collective.
  std::vector<unsigned>
  advance(Clock::time_point Deadline = Clock::time_point::max());
  bool isPaused() const;
  /// Whether advance() has just returned a tile, on any rank.
  bool hasExceptions() const;
  /// Lets other IPUs see what has been done to tiles, and runs none. It is
  /// collective.
  void settle();

  /// The history of the tiles, which is not recorded until it has a budget.
  sim::DeviceHistory &getHistory();
  sim::HostPipes &getHostPipes();

  /// Whether a barrier or an exchange has let any tile go since the last call.
  bool takeReleases();

  /// Whether, given time but no help from the debugger, any tile would run.
  bool canProgress() const;
  /// Whether \p Tile would run without waiting for any other tile to run.
  bool canProgress(unsigned Tile) const;

  /// The zone of the `sync` in which the supervisor of \p Tile is blocked.
  std::optional<SyncZone> getWaitingZone(unsigned Tile) const;
  /// The tiles that hold up the barrier for which \p Tile waits, in rising
  /// order. That includes itself while its workers are live. For a tile that
  /// waits in an exchange, the sender that has not yet come far enough.
  std::vector<unsigned> getMissingTiles(unsigned Tile) const;
  /// Must precede that, for the sake of other ranks' tiles. It is collective.
  void shareStances();

  /// `$CWEI_n_m` is at 4n + m. No instruction reads these back.
  llvm::ArrayRef<uint64_t> getWeights(unsigned Tile) const;

  /// Since the tile was loaded.
  Counters getCounters(unsigned Tile) const;
  /// What the tile has recorded as it ran.
  TileProfile getProfile(unsigned Tile, bool WithSpans) const;
  /// The same, or else the counts that a replay gives. It is collective.
  std::vector<TileProfile> getProfiles(llvm::ArrayRef<unsigned> Tiles,
                                       ProfileRequest Request);
  /// Without history, the tile then counts as it runs, whatever it is loaded
  /// with later.
  void resetProfile(unsigned Tile);

  /// For each of \p Tiles, the ways that its supervisor has gone and that none
  /// of \p Others with its program has, by when it first did. It is collective.
  std::vector<std::vector<BranchOutcome>>
  getDivergences(llvm::ArrayRef<unsigned> Tiles,
                 llvm::ArrayRef<unsigned> Others) const;

  /// Why \p Context is stopped for good, in one line and without the name of
  /// the exception. Empty if it is not.
  std::string getFaultCause(unsigned Tile, unsigned Context) const;
  FaultKind getFaultKind(unsigned Tile, unsigned Context) const;
  /// Stops \p Context with the fault \p Type, as failing hardware would.
  void injectFault(unsigned Tile, unsigned Context, Exception Type);

  /// How many regions of code have been translated so far.
  unsigned getNumTranslations() const;

  /// What the user should know about the run so far. Each comes only once.
  /// It is collective, and gives them to the first rank.
  std::vector<std::string> takeWarnings();

private:
  class Impl;
  explicit Simulator(std::unique_ptr<Impl> Self);
  std::unique_ptr<Impl> Self;
};

} // namespace ipu

#endif // IPU_SIM_POD_SIMULATOR_H
