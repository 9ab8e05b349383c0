//===-- Tile.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CORE_TILE_H
#define IPU_SIM_CORE_TILE_H

#include "ipu/sim/check/Checks.h"
#include "ipu/sim/core/CoreState.h"
#include "ipu/sim/core/RunAhead.h"
#include "ipu/sim/debug/DebugState.h"
#include "ipu/sim/exchange/ExchangeState.h"
#include "ipu/sim/history/HistoryState.h"
#include "ipu/sim/jit/Dispatcher.h"

namespace ipu::sim {

/// One tile's processor, and the state of each of its other jobs. While it runs
/// it touches nothing that another tile may change, so tiles can run on any
/// threads.
class Tile : public CoreState {
public:
  static constexpr unsigned SupervisorMask = 1 << SupervisorContext;
  static constexpr unsigned AllWorkers = AllContexts & ~SupervisorMask;

  /// With \p Jit it runs translations, and so runs ahead on either engine.
  Tile(std::shared_ptr<const SharedImage> Shared, unsigned Id,
       unsigned TilesPerIPU, Simulator::Engine Engine,
       jit::Translator *Jit = nullptr);

  // Time, in Schedule.cpp.

  /// Runs until it has spent Budget, is blocked or has a new exception. With
  /// \p OnlyExchange, it also stops at the end of an exchange.
  void run(bool OnlyExchange = false);
  /// Runs until no active context has a retirement break to take.
  void finishBreaks();
  /// Covers cycles up to \p Limit, for as long as none needs clock()'s checks.
  void burst(uint64_t Limit);
  /// One cycle, with every check.
  void clock(bool WithSupervisor);
  /// Returns false if \p C has taken an exception instead.
  bool issue(Context &C);
  void retire(Context &C);
  void takeSample();
  /// Tells the profile what the program has put in `__ipu_phase`.
  void readPhase();
  /// Must precede \p C issuing anything, if the tile counts its instructions.
  void resumeCounting(const Context &C);

  // The parts of a burst, in Burst.cpp.

  /// These issue up to \p Fuel instructions of \p C, and return what is left.
  uint64_t runStretch(Context &C, uint64_t Fuel);
  uint64_t interpretAll(Context &C, uint64_t Fuel);
  /// This may also return at a branch, or at the start or end of a `rpt` body.
  uint64_t interpret(Context &C, uint64_t Fuel);
  /// Returns whether it has reached \p Limit.
  bool runInTurn(unsigned Ready, uint64_t Limit);

  // Contexts and exceptions.

  bool hasProgram() const { return Mem.getShared().getImage(); }
  ContextState getState(const Context &C) const;
  unsigned getSlotOwner(unsigned Slot) const {
    return Live >> (Slot + 1) & 1 ? Slot + 1 : SupervisorContext;
  }
  /// The contexts that would issue in their slots.
  unsigned getReady() const {
    bool Waits = Syncing || Exchange.Moving.Cycles || Live == AllWorkers;
    return (Live | (Waits ? 0 : SupervisorMask)) & ~Excepted;
  }
  unsigned getActive() const {
    unsigned Ready = getReady();
    // A transfer that is to stop must not use up the slots of held workers.
    bool Moves = Exchange.Moving.Cycles &&
                 (Ready || !Live || !(getBreaking() & SupervisorMask));
    return Ready | (Moves ? SupervisorMask : 0);
  }
  /// The contexts that take a break when they next retire an instruction.
  unsigned getBreaking() const;
  bool hasBreakToTake() const { return getBreaking() & getActive(); }
  bool canProgress() const {
    return !Exchange.Stalled &&
           (History.IsReplaying ? History.IsFollowing && !History.AwaitsBarrier
                                : getActive());
  }
  Position getPosition() const;

  void startWorker(Context &Worker, uint32_t Entry, uint32_t VertexBase);
  void endWorker(Context &Worker, bool Status);
  void takeException(Context &C, Fault F);
  /// Stops \p C with a fault that none of its instructions has raised.
  void fail(Context &C, Fault F);
  void clearExceptions(unsigned Mask);
  /// Executes \p Word in \p C outside of time, and returns its fault.
  Fault inject(Context &C, uint32_t Word);

  // For instructions. One that fails calls raise and changes nothing.

  IPU_SLOW_PATH void raise(Exception Type, std::string Cause = {},
                           FaultKind Kind = FaultKind::Plain);
  Exception getRaised() const { return Pending.Type; }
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
  HistoryState::Access describeStore(uint32_t Address, unsigned Size,
                                     uint64_t Value) const;

  // Control registers, in ControlRegisters.cpp.

  /// \p Index must exist in the register space of \p C.
  uint32_t readRegister(const Context &C, unsigned Index) const;
  /// These return nothing, or false, if they have raised an exception.
  std::optional<uint32_t> get(const Context &C, unsigned Index);
  bool put(Context &C, unsigned Index, uint32_t Value);
  bool checkMux(unsigned Index, uint32_t Value);
  bool putSupervisor(unsigned Index, uint32_t Value);

  /// Within its IPU.
  const unsigned Id;
  DebugState Debug;
  ExchangeState Exchange;
  HistoryState History;
  Checks Checkers;

  // Between the tile and its owner.

  uint64_t Budget = 0;
  /// The epoch that gave the budget.
  uint64_t Epoch = 0;
  /// The contexts whose exceptions the host has not been told of.
  unsigned NewExceptions = 0;
  llvm::SmallVector<llvm::StringRef, 0> Warnings;

private:
  uint64_t repeatQuickly(Context &C, uint64_t Fuel);
  uint64_t interpretPlainly(Context &C, uint64_t Fuel);
  uint64_t interpretAndCount(Context &C, uint64_t Fuel);
  uint64_t runCheckers(Context &C, uint64_t Fuel);
  void runAlone(Context &C, uint64_t Limit);
  void checkRepeatBody(const Op &I);
  bool passInjectedStore(uint32_t Address, uint32_t Word);
  void putWorker(Context &C, unsigned Index, uint32_t Value);

  std::optional<RunAhead> Ahead;
  jit::Dispatcher Translations;
  /// Raised by the instruction in hand.
  Fault Pending;
  bool Rehearsing = false;
};

} // namespace ipu::sim

#endif // IPU_SIM_CORE_TILE_H
