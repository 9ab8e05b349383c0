//===-- DeviceHistory.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_HISTORY_DEVICEHISTORY_H
#define IPU_SIM_HISTORY_DEVICEHISTORY_H

// The history of a simulated device: a journal for each tile, and snapshots to
// replay them from.
//
// A tile that is sent back is replaced by a replayed copy. From there it can
// only follow its journal, until that ends or the future is dropped.

#include "ipu/access/Ranks.h"
#include "ipu/sim/check/Checks.h"
#include "ipu/sim/history/Edits.h"
#include "ipu/sim/history/Journal.h"
#include "ipu/sim/history/Snapshots.h"
#include "ipu/sim/pod/Simulator.h"
#include <atomic>
#include <functional>

namespace ipu::sim {

class DeviceHistory {
public:
  /// What it needs of the simulator.
  class Owner {
  public:
    /// Must follow anything that may change whether or how a tile waits.
    virtual void update(unsigned Number) = 0;
    /// Calls \p Work with each number below \p Count, on any threads.
    virtual void shareOut(size_t Count,
                          llvm::function_ref<void(size_t)> Work) = 0;
    /// A tile like \p Number as it was loaded.
    virtual std::unique_ptr<Tile> makeFresh(unsigned Number) = 0;
    /// Must follow a change to what any tile of any rank has sent.
    virtual void forgetForeignWords() = 0;

  protected:
    ~Owner() = default;
  };

  using Listener = std::function<bool(const HistoryEvent &)>;

  DeviceHistory(Owner &Device, std::vector<std::unique_ptr<Tile>> &Tiles,
                Ranks &Team);
  ~DeviceHistory();

  /// Tells the other ranks all that they must know of this one's history. It is
  /// collective, as is each call that concerns more than one tile.
  void agree();

  /// \name Recording
  /// @{

  /// The memory for history; 0 records none. No tile may be in the past then.
  void setBudget(uint64_t Bytes);
  bool isRecording() const { return Budget; }
  uint64_t getBytes() const;
  /// Takes a snapshot now, which otherwise happens as often as is worthwhile.
  void takeSnapshots();

  /// Must precede each resume, and each change that the user makes.
  void beginPhase();
  /// Records the net effect of a function that the tile has run for the
  /// debugger, which is otherwise no part of its story.
  void addCall(unsigned Number, Tile &Before,
               llvm::ArrayRef<Simulator::OldWord> Changed);
  /// Must precede a store with which the debugger replaces a word of code, or
  /// puts it back.
  void borrow(unsigned Number, uint32_t Address, PatchedWord New);
  /// Puts a worker in the loop from \p First to \p End, or else out of any.
  void setLoop(unsigned Number, unsigned Context, LoopPosition Where,
               uint32_t First, uint32_t End);

  /// @}
  /// \name Looking back, which needs a recording and moves nothing
  /// @{

  Position getPosition(unsigned Number);
  Position getStart(unsigned Number);
  /// Takes each search back by one stretch, with the probe of the same index.
  /// If that takes long, it leaves some but the first where they are.
  void search(llvm::MutableArrayRef<HistorySearch> Searches,
              llvm::ArrayRef<Probe> Probes);
  /// The tile as it was. It lasts until the next call.
  const Tile &peek(unsigned Number, const Position &Where);
  /// The `$m` registers of \p Context there, and then its `$a` registers.
  void peekRegisters(unsigned Number, const Position &Where, unsigned Context,
                     llvm::MutableArrayRef<uint32_t> Values);
  void peekMemory(unsigned Number, const Position &Where, uint32_t Address,
                  llvm::MutableArrayRef<uint8_t> Bytes);
  /// Makes countProfiles leave out the tile's past. Returns false unless the
  /// tile is being recorded.
  bool resetProfile(unsigned Number);
  /// Replays those of the tiles that have to be counted, and can be. Calls
  /// \p Take, on any thread, with the index of each and with its copy.
  void countProfiles(llvm::ArrayRef<unsigned> Numbers, bool Exact,
                     llvm::function_ref<void(size_t, const Tile &)> Take);

  /// @}
  /// \name Moving
  /// @{

  bool isInHistory(unsigned Number) const;
  bool isAnyInHistory() const;
  LoopPosition getLoop(unsigned Number, unsigned Context) const;

  /// Puts one tile anywhere in its history. The others may lag behind. It is
  /// collective.
  void moveTo(unsigned Number, const Position &Where);
  /// Brings the tiles that lag back to the moment of the one that went
  /// furthest, and returns them. With \p Lead, they are brought to its moment
  /// too.
  std::vector<unsigned> catchUp(std::optional<unsigned> Lead = std::nullopt);

  /// Lets a tile in the past go on as the simulator advances. It counts as
  /// having taken an exception once \p Hear returns false or it is up to date.
  void follow(unsigned Number, Probe Wanted, Listener Hear);
  void pause(unsigned Number);

  /// The tiles in the past that have yet to reach their last traffic with the
  /// host, which could not be had again if the future were dropped.
  std::vector<unsigned> findTrafficAhead() const;
  /// Makes where the tiles are the present. Returns those that were not there.
  std::vector<unsigned> dropFuture();

  /// @}
  /// \name For the simulator
  /// @{
  void willChange(Tile &T, unsigned Context);
  void flush() { Edits.flush(); }
  void willReplace(unsigned Number);
  void didLoad(unsigned Number);
  /// Starts history afresh if that is due. It waits until here, since a program
  /// is loaded a tile at a time.
  void prepare();
  /// Must follow a call that has moved bytes to or from the host.
  void noteHostTraffic(unsigned Number);
  /// Must follow a run of the tile, or a large write to it, on the same thread.
  void noteGrowth(unsigned Number);
  /// Whether no more tiles should run until makeRoom(). Any thread may ask.
  bool isFull() const { return Budget && Growth > Room; }
  void makeRoom();
  /// Between epochs, with the time for which tiles have run since the last.
  void didRun(double Seconds);
  /// For a tile in the past, in place of Tile::run.
  void run(unsigned Number);
  /// Returns false if the barrier is new to the tile, and has yet to be passed.
  bool passBarrier(unsigned Number);
  /// @}

private:
  struct Track {
    explicit Track(const uint64_t &Phase) : Log(Phase) {}

    Journal Log;
    /// Snapshots left on the way to the place last sought, ever closer to it.
    llvm::SmallVector<Snapshot, 0> Near;
    /// No less than they take, while there are any.
    uint64_t NearBytes = 0;
    /// The offset in Log after the latest traffic with the host.
    uint64_t TrafficEnd = 0;
    Probe Wanted;
    Listener Hear;
    /// Those of the present, which wait for the tile to come back.
    Checks Checkers;
    /// Where its profile was reset.
    std::optional<Position> ProfileStart;
  };

  // DeviceHistory.cpp
  void record(unsigned Number);

  // Budget.cpp
  uint64_t getJournalBytes() const;
  void keepBudget(bool MayMoveStart = true);
  void trimJournals();
  /// As Owner::shareOut, but it stops now and then to keep the budget.
  void shareOutReplays(size_t Count, llvm::function_ref<void(size_t)> Work);

  // Rewind.cpp
  const Snapshot &findSnapshot(unsigned Number,
                               llvm::function_ref<bool(Position)> IsEarly);
  std::unique_ptr<Tile> restore(unsigned Number, const Snapshot &From);
  std::unique_ptr<Tile> seek(unsigned Number, const Position &Bound,
                             size_t Sharers);
  void keepNear(unsigned Number, Tile &T, const Snapshot &Base);
  void search(HistorySearch &Search, const Probe &Wanted, size_t Sharers);
  void moveOwn(unsigned Number, const Position &Where);
  void seal(unsigned Number);
  void replace(unsigned Number, std::unique_ptr<Tile> New);
  std::optional<Moment> findAnsweredBarrier(const Tile &T, unsigned Number);
  Moment getMoment(unsigned Number);
  void goLive(unsigned Number);
  void stopFollowing(unsigned Number);

  // SharedHistory.cpp
  Position keepAboveFloor(unsigned Number, const Position &Where);
  void keepAboveFloor(HistorySearch &Search) const;

  Owner &Device;
  std::vector<std::unique_ptr<Tile>> &Tiles;
  Ranks &Team;
  /// By tile. Null unless it is being recorded.
  std::vector<std::unique_ptr<Track>> Tracks;
  Snapshots Rounds;
  EditTracker Edits;
  uint64_t Budget = 0, Phase = 0;
  /// The most that it can have grown since it was measured, and what it may.
  std::atomic<uint64_t> Growth = 0;
  uint64_t Room = 0;
  /// In seconds of running.
  double Time = 0, NextRound = 0;
  /// How often history has started afresh, and how often it should have.
  unsigned Starts = 0, WantedStarts = 0;
  /// What that becomes if a tile is replaced: more, once tiles have met at a
  /// barrier.
  unsigned StartsIfReplaced = 0;
  /// The moment to which the other tiles have yet to be brought.
  std::optional<Moment> Lag;
  /// No tile goes back further, since those of some rank could not.
  std::optional<Moment> Floor;
  bool HasStartMoved = false;
  std::unique_ptr<Tile> Peeked;
  unsigned PeekedNumber = 0;
};

} // namespace ipu::sim

#endif // IPU_SIM_HISTORY_DEVICEHISTORY_H
