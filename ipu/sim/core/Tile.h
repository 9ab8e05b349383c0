//===-- Tile.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CORE_TILE_H
#define IPU_SIM_CORE_TILE_H

#include "ipu/sim/check/Checks.h"
#include "ipu/sim/core/Memory.h"
#include "ipu/sim/core/Recorder.h"
#include "ipu/sim/exchange/Exchange.h"
#include "ipu/sim/history/Journal.h"
#include "ipu/sim/pod/Simulator.h"

namespace ipu::sim {

/// A supervisor instruction that lasts several cycles.
struct Transfer {
  uint32_t Cycles = 0;
  /// The instruction's size in bytes.
  uint8_t Size = 4;
  /// Whether each cycle sends an item, as $EXCHANGE_CTL says.
  bool Sends = false;
  /// The index and value of a register to write in the last cycle.
  std::optional<std::pair<unsigned, uint32_t>> FinalWrite;
};

/// A store that has merged a part of a word with the rest.
struct NarrowStore : WordAccess {
  uint8_t Context = 0;
};

/// One tile's processor. While it runs it touches nothing that another tile
/// may change, so tiles can run on any threads.
class Tile {
public:
  /// \p Peers are the tiles of the IPU, null where never used.
  Tile(std::shared_ptr<const SharedImage> Shared, unsigned Id,
       llvm::ArrayRef<std::unique_ptr<Tile>> Peers, Simulator::Engine Engine);

  // Running.

  /// Runs until it has spent Budget, is blocked or has a new exception.
  void run();
  /// Runs until no active context has a retirement break to take.
  void finishBreaks();
  bool hasBreakToTake() const { return getBreaking() & getActive(); }
  bool canProgress() const {
    return !Stalled &&
           (IsReplaying ? IsFollowing && !AwaitsBarrier : getActive());
  }
  /// Executes \p Word in \p C outside of time, and returns its fault.
  Fault inject(Context &C, uint32_t Word);

  // Contexts and exceptions. Sets of contexts are masks.

  bool hasProgram() const { return Mem.getShared().getImage(); }
  Context &getSupervisor() { return Contexts[SupervisorContext]; }
  ContextState getState(const Context &C) const;
  unsigned getLiveWorkers() const { return Live; }
  unsigned getExcepted() const { return Excepted; }
  /// Whether no other context can run until \p C starts one or ends.
  bool runsAlone(const Context &C) const {
    return !Live || (Live == C.mask() && Syncing);
  }
  bool hadWorkersIn(uint64_t When) const { return Live || When < WorkersEnd; }
  void startWorker(Context &Worker, uint32_t Entry, uint32_t VertexBase);
  void endWorker(Context &Worker, bool Status);
  void takeException(Context &C, Fault F);
  void clearExceptions(unsigned Mask);
  void setWatches(std::vector<Simulator::Watch> List);
  const std::vector<Simulator::Watch> &getWatches() const { return Watches; }

  // Debugging that takes no time, in Debugging.cpp.

  /// Stops \p C where it is, so that it can go on even in a `rpt` body.
  void hold(Context &C, Exception Type);
  /// Holds those that could issue.
  void holdReady(unsigned Mask);
  void holdAll();
  /// The sender that the supervisor waited for has caught up.
  void endStall();
  void setBreaks(llvm::ArrayRef<uint32_t> Addresses);
  bool isPassing(const Context &C) const { return Stops.PassAt[C.Id] == C.PC; }
  void beginCall();
  /// Returns the tile as it was at beginCall.
  std::shared_ptr<Tile> endCall();

  // For instructions. One that fails calls raise and changes nothing.

  void raise(Exception Type, std::string Cause = {});
  void warn(llvm::StringLiteral Message);
  /// Raises whatever \p Run, the main half of a bundle, would, with no effect.
  void rehearse(Context &C, const Op *I, Handler Run);
  /// Each returns false if it has raised an exception.
  bool checkAccess(const char *Kind, uint32_t Address, unsigned Size);
  IPU_SLOW_PATH bool checkTarget(const char *Kind, uint32_t Address);
  IPU_SLOW_PATH bool checkStore(Context &C, uint32_t Address, unsigned Size);
  /// The accesses that Memory's quick paths turned down. These return null, or
  /// false, if it has not been done, which in a burst needs no exception.
  IPU_SLOW_PATH const uint8_t *load(uint32_t Address, unsigned Size);
  IPU_SLOW_PATH bool store(Context &C, uint32_t Address, unsigned Size,
                           uint64_t Value);

  // Control registers.

  /// \p Index must exist in the register space of \p C.
  uint32_t readRegister(const Context &C, unsigned Index) const;
  /// These return nothing, or false, if they have raised an exception.
  std::optional<uint32_t> get(const Context &C, unsigned Index);
  bool put(Context &C, unsigned Index, uint32_t Value);
  bool checkMux(unsigned Index, uint32_t Value);
  bool putSupervisor(unsigned Index, uint32_t Value);

  // Sync and exchange.

  void beginSync(SyncZone Zone) {
    Syncing = Zone;
    if (isBarrier(Zone))
      SyncedExternally = Zone != SyncZone::INTERNAL;
    WaitBegan = Cycle;
  }
  std::optional<SyncZone> getSyncZone() const { return Syncing; }
  /// The cycle of the supervisor's last instruction, if it waits in a `sync`
  /// or has given all its slots to workers.
  std::optional<uint64_t> getWaitStart() const {
    if (!Syncing && Live != AllWorkers)
      return std::nullopt;
    return WaitBegan;
  }
  void beginTransfer(Transfer T);
  /// The supervisor is about to send in the directions of \p Control.
  void noteSend(unsigned Control);
  void answerBarriers(uint32_t Count);
  /// What the tile brings to a barrier: a cycle, and its $SSR.LC.
  std::pair<uint64_t, bool> getArrival() const;
  /// A barrier that it joined or answered ends in \p When. The median tile
  /// came to it in the cycle \p Typical.
  void passBarrier(uint64_t When, bool Consensus, uint64_t Typical);
  /// Shows other tiles what it has sent. No tile may be running.
  void publish();
  const SendLog *getPeerLog(unsigned Peer) const {
    return Peer < Peers.size() && Peers[Peer] ? &Peers[Peer]->Sent : nullptr;
  }
  /// Stores a word from the exchange, which the supervisor's watches see.
  void receive(const Arrival &New);
  /// The fault of an exchange that uses \p Size bytes at \p Address while the
  /// supervisor fetches from the same bank. \p What says how it uses them.
  Fault findFetchClash(const llvm::Twine &What, uint32_t Address,
                       uint32_t Size) const;
  void failReceive(Fault F, ReceiveError Code);
  /// Stops \p C with a fault that none of its instructions has raised.
  void fail(Context &C, Fault F);
  /// The tile that has yet to send the next word that this one needs.
  std::optional<unsigned> getAwaitedSender() const;

  // History.

  Position getPosition() const;
  /// What a call can change of which contexts run.
  auto getRunState() { return std::tie(Live, Syncing); }
  /// Whether it is in the past, with all its contexts as good as stopped.
  bool isPaused() const { return IsReplaying && !IsFollowing; }

  Memory Mem;
  const Architecture &Arch;
  /// Within its IPU.
  const unsigned Id;
  std::array<Context, NumContexts> Contexts;
  /// The supervisor's registers by index, where they are plain storage.
  std::array<uint32_t, scsr::EXCHANGE_ADJ + 1> Csr{};
  std::array<uint64_t, 64> Weights{};
  /// The TDI's own registers, by index.
  std::array<uint32_t, tdi::TDI_CTL + 1> Debug{};
  SendLog Sent;
  Receiver Input;
  BranchLog Branches;
  Profiler Profile;
  Checks Checkers;
  /// The latest that were made while other contexts ran, by their addresses.
  std::array<NarrowStore, 32> NarrowStores;
  unsigned getNarrowStoreIndex(uint32_t Address) const {
    return Address / 4 % NarrowStores.size();
  }

  uint64_t Cycle = 0;
  uint64_t Retired = 0;
  uint64_t Budget = 0;
  /// The epoch that gave the budget.
  uint64_t Epoch = 0;
  /// The contexts whose exceptions the host has not been told of.
  unsigned NewExceptions = 0;
  /// Waits for a sender. Whoever owns the tile clears this.
  bool Stalled = false;
  bool InBurst = false;
  llvm::SmallVector<llvm::StringRef, 0> Warnings;
  /// Since its owner last looked: whether it has sent words that must be meant
  /// for someone, and the tiles from which it has received any.
  bool HasAddressedWords = false;
  llvm::SmallVector<unsigned, 0> Senders;
  /// What programs have added to the cycle counter.
  uint64_t CounterOffset = 0;

  struct DebugStops {
    /// The breakpoints, in rising order.
    llvm::SmallVector<uint32_t, 0> Breaks;
    /// By context, where its next instruction ignores breaks, or 0.
    std::array<uint32_t, NumContexts> PassAt{};
    /// The contexts whose exceptions came from hold().
    unsigned Held = 0;
    /// Whether a retirement break is taken in a `rpt` body, unlike on a chip.
    bool InLoops = false;
  } Stops;
  /// Set while it runs a function for the debugger.
  std::shared_ptr<Tile> BeforeCall;

  /// Null unless it is being recorded, and so is in the present.
  Journal *Log = nullptr;
  Bookmark Mark;
  PatchedWords Patched;
  /// In the past it runs only through Replay, while it follows its journal.
  bool IsReplaying = false, IsFollowing = false, AwaitsBarrier = false;
  /// The journal says that the instruction in hand raised an exception.
  bool RepeatsRaise = false;
  Arrival AwaitedWord;

  struct Access {
    uint32_t Address = 0;
    uint8_t Size = 0;
    /// A bit for each byte that gets a new value.
    uint8_t Changed = 0;
  };

private:
  friend class Replay;

  static constexpr unsigned SupervisorMask = 1 << SupervisorContext;
  static constexpr unsigned AllWorkers = AllContexts & ~SupervisorMask;

  /// The contexts that would issue in their slots.
  unsigned getReady() const {
    bool Waits = Syncing || Moving.Cycles || Live == AllWorkers;
    return (Live | (Waits ? 0 : SupervisorMask)) & ~Excepted;
  }
  unsigned getActive() const {
    unsigned Ready = getReady();
    // A transfer that is to stop must not use up the slots of held workers.
    bool Moves =
        Moving.Cycles && (Ready || !Live || !(getBreaking() & SupervisorMask));
    return Ready | (Moves ? SupervisorMask : 0);
  }
  unsigned getBreaking() const;
  Context &getSlotOwner(unsigned Slot);
  /// By slot; null where the owner is not among \p Ready.
  std::array<Context *, NumWorkers> getSlotOwners(unsigned Ready);
  bool isChannelOn(unsigned Channel) const {
    return (Csr[scsr::DBG_CTL] >> Channel & 1) && !IsReplaying;
  }
  bool matchesInstructionBreak(const Context &C) const;
  bool isAtBreak(const Context &C) const;
  void holdHere(Context &C);
  void endPass(const Context &C);
  void checkCallStaysOnTile(const Op &I);
  void updateGuards();
  std::optional<unsigned> findWatch(uint32_t Address, unsigned Size,
                                    bool IsStore) const;
  bool passWatches(uint32_t Address, unsigned Size, bool IsStore);

  Access describeStore(uint32_t Address, unsigned Size, uint64_t Value) const;
  bool passInjectedStore(uint32_t Address, uint32_t Word);

  bool isRepeatable(uint32_t Address) const;
  uint64_t repeatQuickly(Context &C, uint64_t Fuel);
  uint64_t issueQuickly(Context &C, uint64_t Fuel);
  uint64_t runStretch(Context &C, uint64_t Fuel);
  void runAlone(Context &C, uint64_t Limit);
  void runInTurn(unsigned Ready, uint64_t Limit);
  void runAhead(unsigned Ready, uint64_t Limit);
  void burst(uint64_t Limit);
  void takeSample();

  void clock(bool WithSupervisor);
  bool issue(Context &C);
  void checkRepeatBody(const Op &I);
  void retire(Context &C);
  void continueTransfer();
  void pollSync();
  void finishSync();

  void putWorker(Context &C, unsigned Index, uint32_t Value);

  static constexpr unsigned InstructionChannel = 0, DataChannel = 1;

  llvm::ArrayRef<std::unique_ptr<Tile>> Peers;
  const Simulator::Engine Engine;
  /// Workers with a thread, stopped or not.
  unsigned Live = 0;
  unsigned Excepted = 0;
  /// The first cycle after the latest exit of a worker.
  uint64_t WorkersEnd = 0;
  std::optional<SyncZone> Syncing;
  /// Whether its latest barrier was one for traffic with the outside.
  bool SyncedExternally = false;
  uint64_t WaitBegan = 0;
  Transfer Moving;
  /// The cycle of the latest `sans` or answered barrier, and LC at the `sans`.
  uint64_t AnswerCycle = 0;
  bool Answer = false;
  /// The supervisor has faulted or asked to exit, and so will send no more.
  bool HasEnded = false;
  /// Raised by the instruction in hand.
  Fault Pending;
  std::optional<unsigned> PendingWatch;
  std::vector<Simulator::Watch> Watches;
  /// The latest that took the slow path, as all to a watched page do.
  Access LastLoad, LastStore;
  bool Injecting = false, Rehearsing = false;
};

} // namespace ipu::sim

#endif // IPU_SIM_CORE_TILE_H
