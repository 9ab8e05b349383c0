//===-- SimulatorImpl.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_POD_SIMULATORIMPL_H
#define IPU_SIM_POD_SIMULATORIMPL_H

#include "ipu/sim/core/Tile.h"
#include "ipu/sim/exchange/Barriers.h"
#include "ipu/sim/exchange/ForeignLogs.h"
#include "ipu/sim/history/DeviceHistory.h"
#include "ipu/sim/jit/Translator.h"
#include "ipu/sim/pod/HostPipes.h"
#include "ipu/sim/pod/Round.h"
#include "ipu/sim/pod/Simulator.h"
#include "ipu/sim/pod/Warnings.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/ThreadPool.h"

namespace ipu {

namespace sim::meeting {
class Report;
} // namespace sim::meeting

class Simulator::Impl final : public sim::DeviceHistory::Owner {
public:
  explicit Impl(const Options &O);

  class IPUPort : public Port {
  public:
    IPUPort(Impl &Device, unsigned IPU) : Device(Device), IPU(IPU) {}
    uint32_t read(uint32_t Offset) override;
    void write(uint32_t Offset, uint32_t Value) override;

  private:
    std::optional<unsigned> getTile(uint32_t Offset) const;

    Impl &Device;
    unsigned IPU;
  };

  /// What all ranks know after a meeting. Each is true if it is so of any.
  struct Minutes {
    /// One is in the middle of a round, so nothing has been done.
    bool IsPaused = false;
    /// Words or a barrier may have let tiles go.
    bool HasMoved = false;
    bool IsListening = false, HasExceptions = false, MayWarn = false;
  };

  // Simulator.cpp
  /// A tile that was never used reads as Blank, and is made when first changed.
  /// Those of other ranks are never used.
  const sim::Tile &view(unsigned N) const {
    return Tiles[N] ? *Tiles[N] : Blank;
  }
  sim::Tile &use(unsigned N);
  void reset(unsigned N, std::shared_ptr<const sim::SharedImage> Shared);
  std::shared_ptr<const sim::SharedImage>
  share(std::shared_ptr<const Image> Source);
  std::unique_ptr<sim::Tile> makeFresh(unsigned N) override {
    return makeTile(N, Tiles[N]->Mem.share());
  }

  // Advance.cpp
  void update(unsigned N) override;
  void shareOut(size_t Count, llvm::function_ref<void(size_t)> Work) override;
  /// Passes the effects of updates on to the other tiles of their IPUs.
  void propagate();
  /// Runs until no tile of any rank can, or one has come to \p Deadline.
  void run(Clock::time_point Deadline);
  /// Takes in what the tiles have done in the round, finished or not.
  void endRound();

  // Meeting.cpp
  /// Passes those effects on to other IPUs, and sets Latest. It is collective.
  void meet();
  void forgetForeignWords() override;
  std::vector<unsigned> findLateSenders(unsigned IPU, uint64_t Until);

  const Architecture &Arch;
  const unsigned TilesPerIPU;
  Ranks &Team;
  const Shares Deal;
  const Engine Kind;
  /// Null if the tiles only interpret.
  const std::unique_ptr<sim::jit::Translator> Jit;
  const bool MovesRuns, TakesSamples;
  std::vector<IPUPort> Ports;
  std::vector<std::unique_ptr<sim::Tile>> Tiles;
  const std::shared_ptr<const sim::SharedImage> NoProgram;
  const sim::Tile Blank;
  llvm::DenseMap<const Image *, std::weak_ptr<const sim::SharedImage>> Programs;

  sim::Barriers Sync{Tiles, TilesPerIPU};
  llvm::BitVector Runnable = makeMask(), Excepted = makeMask(),
                  Stalled = makeMask();
  /// The tiles that count their instructions, in every program.
  llvm::BitVector Counting = makeMask();
  uint64_t Epoch = 0, EpochCycles = 0;
  Minutes Latest;
  bool HasReleased = false;

  sim::Warnings Notes{Tiles, Team, Deal};
  sim::DeviceHistory Hist{*this, Tiles, Team};
  sim::HostPipes Pipes{*this, Hist, Tiles};

private:
  llvm::BitVector makeMask() const { return llvm::BitVector(Tiles.size()); }
  auto getOwnIPUs() const {
    return llvm::seq(Deal.getFirstIPU(Team.index()),
                     Deal.getFirstIPU(Team.index() + 1));
  }
  std::unique_ptr<sim::Tile>
  makeTile(unsigned N, std::shared_ptr<const sim::SharedImage> Shared);

  /// Returns false if there is none to run, or it is unfinished at \p Deadline.
  bool runRound(Clock::time_point Deadline);
  void storeLateWords();
  void release(llvm::ArrayRef<unsigned> Members,
               const sim::Barriers::Standing &All);

  void forEachForeignSender(
      unsigned IPU, uint64_t Until,
      llvm::function_ref<void(const sim::Tile &, sim::ForeignSender)> Visit);
  std::vector<sim::meeting::Report> writeReports();
  bool tradeWords(llvm::ArrayRef<sim::meeting::Report> Asked,
                  llvm::ArrayRef<sim::meeting::Report> ToAnswer);
  bool releaseDevice(llvm::ArrayRef<sim::meeting::Report> Reports);

  /// Outside run(), it is one that has paused.
  std::optional<sim::Round> Current;
  /// The tiles whose rounds have left them listening.
  llvm::BitVector Listening = makeMask();
  unsigned Threads;
  std::optional<llvm::DefaultThreadPool> Pool;
  uint64_t LastRoundWork = 0;

  /// By IPU.
  std::vector<sim::ForeignLogs> Foreign;
  llvm::BitVector ListensAbroad = makeMask();
  /// Whether any tile has changed since the last meeting.
  bool HasNews = false;
};

} // namespace ipu

#endif // IPU_SIM_POD_SIMULATORIMPL_H
