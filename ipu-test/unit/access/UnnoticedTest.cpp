//===-- UnnoticedTest.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A simulated program cannot tell that it is being debugged.

#include "ipu-test/unit/sim/Rig.h"
#include "ipu/access/ChipRun.h"
#include "ipu/access/History.h"
#include "ipu/access/control/LocalDevice.h"
#include "ipu/image/CodeStructure.h"
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace ipu::test;
using llvm::cantFail;

namespace {

constexpr unsigned NumTiles = 2, DataSize = 128;
constexpr uint32_t Inbox = Data + 64, Clock = Data + 72, Scratch = Data + 256;
constexpr RegisterId PC{RegisterId::Control, scsr::PC};

/// Each stirs a word at its vertex base, which they may share, with the time.
const Words Workers = {GET_mz(2, wcsr::COUNT_L),
                       SETZI_mz(4, 2),
                       /*2*/ LD32_mmmz(1, mreg::VertexBase, Zero, 0),
                       MUL_mms(1, 1, 3),
                       ADD_mmm(1, 1, 2),
                       ST32_mmmz(1, mreg::VertexBase, Zero, 0),
                       BRNZDEC_mt(4, inKernel(2)),
                       RPT_zz(9, 2),
                       /*8*/ paired(LD32_mmmz(3, mreg::VertexBase, Zero, 1)),
                       paired(FNop),
                       paired(ADD_mmm(3, 3, 2)),
                       paired(FNop),
                       paired(ST32_mmmz(3, mreg::VertexBase, Zero, 1)),
                       paired(FNop)};

enum Function {
  Pure = 41,
  Launches = 46,
  Meets = 51,
  Sends = 54,
  Faults = 58,
  LaunchesFault = 61,
  Aborts = 65
};

/// \p Stride is the words between the workers' vertex bases.
Words makeSupervisor(unsigned Stride) {
  return {
      SETZI_mz(7, 2), GET_mz(6, scsr::TILE_ID), SETZI_mz(5, 1),
      XOR_mmm(6, 6, 5),
      /*4*/ SETZI_mz(0, Kernel), SETZI_mz(1, Data), RUNALL_mmz(0, 1, Stride),
      SYNC_z(SyncZone::LOCAL),
      // One worker runs beside the supervisor.
      SETZI_mz(2, Data + 48 - Entry), RUN_mmz(0, 2, 0), SETZI_mz(2, 9),
      /*11*/ BRNZDEC_mt(2, inEntry(11)), DELAY_z(60), SYNC_z(SyncZone::LOCAL),
      // The tiles swap two words.
      /*14*/ GET_mz(4, scsr::INCOMING_MUX), PUT_zm(scsr::INCOMING_MUX, 6),
      SETZI_mz(0, Inbox), PUT_zm(scsr::INCOMING_BASE, 0),
      PUT_zm(scsr::OUTGOING_BASE, 1), SYNC_z(SyncZone::INTERNAL), DELAY_z(79),
      SEND_zzz(1, 0, 3), DELAY_z(169), PUT_zm(scsr::INCOMING_MUX, 4),
      // Later rounds run an overlay: one instruction in place of another.
      /*24*/ SETZI_mz(2, inEntry(27)), LD32_mmmz(3, 2, Zero, 1),
      GET_mz(5, scsr::SCOUNT_L),
      /*27*/ ADD_mms(5, 5, 1), ADD_mms(5, 5, 20), ST32_mmmz(3, 2, Zero, 0),
      // It prints what it got, and the time.
      /*30*/ SETZI_mz(2, Clock), ST32_mmmz(5, 2, Zero, 0),
      SETZI_mz(0, SystemCall::Write), SETZI_mz(1, 1), SETZI_mz(2, Inbox),
      SETZI_mz(3, 12), TRAP_z(SystemCallTrap), BRNZDEC_mt(7, inEntry(4)),
      SETZI_mz(1, 0), SETZI_mz(0, SystemCall::Exit), TRAP_z(SystemCallTrap),
      /*Pure*/ SETZI_mz(0, 6), SETZI_mz(1, Scratch), ST32_mmmz(0, 1, Zero, 0),
      BRNZDEC_mt(0, inEntry(43)), BRI_t(Entry),
      /*Launches*/ SETZI_mz(0, Kernel), SETZI_mz(1, Scratch), RUN_mmz(0, 1, 0),
      SYNC_z(SyncZone::LOCAL), BRI_t(Entry),
      /*Meets*/ SETZI_mz(0, Data), ST32_mmmz(0, 0, Zero, 0),
      SYNC_z(SyncZone::INTERNAL),
      /*Sends*/ SETZI_mz(0, Data), PUT_zm(scsr::OUTGOING_BASE, 0),
      PUT_zm(scsr::INCOMING_MUX, Zero), SEND_zzz(1, 0, 3),
      /*Faults*/ SETZI_mz(0, Data), ST32_mmmz(0, 0, Zero, 0),
      LD32_mmmz(0, Zero, Zero, 0),
      /*LaunchesFault*/ SETZI_mz(0, inEntry(Faults)), SETZI_mz(1, Scratch),
      RUN_mmz(0, 1, 0), SYNC_z(SyncZone::LOCAL),
      /*Aborts*/ SETZI_mz(1, 0), SETZI_mz(0, SystemCall::Abort),
      TRAP_z(SystemCallTrap)};
}

unsigned pick(unsigned Limit) {
  return *rc::gen::resize(100, rc::gen::inRange(0u, Limit));
}

/// `$m1 & Mask`.
Condition hasLowBits(unsigned Mask) {
  using Step = Condition::Step;
  return cantFail(
      Condition::create({{Step::Register, {}, {RegisterId::Main, 1}},
                         {Step::Constant, {{}, Mask}},
                         {Step::Apply, {}, {}, Operator::BitAnd}}));
}

struct Debugged : ChipRun {
  /// Only Sim promises the outcome of a race.
  static std::unique_ptr<Device> open(bool IsModel) {
    DeviceSpec Spec = cantFail(
        DeviceSpec::parse(IsModel ? "IpuModel21:tiles=2" : "Sim21:tiles=2"));
    Spec.EpochCycles = 97;
    return cantFail(Device::open(Spec));
  }
  Debugged(std::unique_ptr<Device> Opened, bool Races)
      : ChipRun(*Opened), Owned(std::move(Opened)),
        Program(Rig::link(makeSupervisor(Races ? 0 : 2), Workers)) {
    cantFail(Dev.history()->setHistoryBudget(1 << 26));
    cantFail(Dev.load(All, Program, {}));
  }
  explicit Debugged(bool IsModel) : Debugged(open(IsModel), !IsModel) {}

  TileSet takeStops() override {
    DeviceEvents Events = Dev.takeEvents();
    for (const TileOutput &Write : Events.Output)
      Output[Write.Tile] += Write.Bytes;
    return Events.Stopped;
  }
  bool cancelled() override { return EpochsLeft-- == 0; }

  Result go(const TileSet &Tiles, unsigned Epochs = ~0u, RunPlan Plan = {}) {
    EpochsLeft = Epochs;
    return cantFail(run(Tiles, Plan, /*SettleCycles=*/0));
  }
  TileStatus status(unsigned Tile) { return cantFail(Dev.status(Tile))[0]; }

  /// Calls as LLDB does, and gives the call up unless it returns. At times
  /// it vanishes instead.
  void call(unsigned Tile, unsigned Context, Function Callee) {
    std::vector<std::pair<RegisterId, uint32_t>> Saved = {{PC, 0}};
    for (uint16_t M = 0; M != 8; ++M)
      Saved.push_back({{RegisterId::Main, M}, 0});
    if (Context != Supervisor)
      Saved.push_back({{RegisterId::Loop, RegisterId::Position}, 0});
    for (auto &[Reg, Value] : Saved)
      Value = cantFail(Dev.readRegister(Tile, Context, Reg))[0];

    cantFail(Dev.addBreak(Tile, Entry, BreakKind::Trap));
    cantFail(Dev.beginCall(Tile, Context));
    cantFail(Dev.writeRegister(Tile, Context, PC, inEntry(Callee)));
    RunPlan Plan;
    Plan.IsCall = true;
    ContextStatus Caller;
    do {
      go(Tile, ~0u, Plan);
      Caller = status(Tile).Contexts[Context];
      if (!pick(8))
        return static_cast<LocalDevice &>(Dev).abandon(Tile);
    } while (Caller.Reason != StopReason::Stall &&
             status(Tile).State != TileState::Faulted &&
             (Caller.PC != Entry || Caller.State == ContextState::Inactive));
    if (Callee != Launches)
      RC_ASSERT((Caller.PC == Entry) == (Callee == Pure));
    cantFail(Dev.endCall(Tile, Context, /*Undo=*/Caller.PC != Entry));
    for (auto [Reg, Value] : Saved)
      cantFail(Dev.writeRegister(Tile, Context, Reg, Value));
    cantFail(Dev.removeBreak(Tile, Entry, BreakKind::Trap));
  }

  void meddle() {
    unsigned Tile = pick(NumTiles);
    uint32_t Place = findBreakPlace(
        *Program, pick(2) ? inKernel(pick(15)) : inEntry(pick(Pure + 10)));
    switch (pick(11)) {
    case 0:
      // Only one can be in hardware.
      consumeError(Dev.addBreak(
          Tile, Place, pick(4) ? BreakKind::Trap : BreakKind::Hardware));
      return;
    case 1:
      return cantFail(Dev.removeBreak(All, Place, BreakKind::Trap));
    case 2:
      return cantFail(
          Dev.addWatch(Tile, {++Watches, Data + 4 * pick(20), 4,
                              Watch::Stores(pick(3)), /*OnLoads=*/!pick(3)}));
    case 3:
      return cantFail(Dev.removeWatch(All, pick(Watches + 1)));
    case 4:
    case 5: {
      TileStatus Now = status(Tile);
      for (unsigned C = pick(NumContexts), Left = NumContexts; Left;
           C = (C + 1) % NumContexts, --Left)
        if (Now.State == TileState::Stopped &&
            Now.Contexts[C].State == ContextState::ExceptedDebug)
          return call(Tile, C,
                      C == Supervisor
                          ? *rc::gen::element(Pure, Launches, Meets, Sends,
                                              Faults, LaunchesFault, Aborts)
                          : *rc::gen::element(Pure, Faults, Aborts));
      return;
    }
    case 7:
      return cantFail(Dev.addBreak(Tile, Place, Break(hasLowBits(pick(8)))));
    case 6:
      go(Tile, pick(3));
      return;
    default:
      go(All, pick(3));
    }
  }

  void finish() {
    Result Last;
    for (unsigned Stops = 0; (Last = go(All)).Kind == Result::Stopped;)
      RC_ASSERT(++Stops < 10000u);
    RC_ASSERT(Last.Kind == Result::Ended);
  }
  auto outcome(unsigned Tile) {
    Simulation::Counts Counts = Dev.simulation()->counts(Tile);
    return std::tuple(Counts.Cycles, Counts.Instructions, Output[Tile],
                      cantFail(Dev.readMemory(Tile, Data, DataSize)));
  }

  using ChipRun::Dev;
  std::unique_ptr<Device> Owned;
  const std::shared_ptr<const Image> Program;
  const TileSet All = Dev.tiles();
  std::string Output[NumTiles];
  unsigned EpochsLeft = 0, Watches = 0;
};

} // namespace

RC_GTEST_PROP(Unnoticed, NoBreakWatchOrCallChangesOutputOrCycles,
              (bool IsModel)) {
  Debugged Plain(IsModel), D(IsModel);
  Plain.finish();
  RC_ASSERT(Plain.Output[0].size() == 3u * 12);
  std::vector<Position> Start = cantFail(D.Dev.history()->positions(0));
  for (unsigned Left = pick(150); Left; --Left)
    D.meddle();
  D.finish();
  for (unsigned Tile : D.All)
    RC_ASSERT(D.outcome(Tile) == Plain.outcome(Tile));

  // Nor does a replay of all that.
  cantFail(D.Dev.history()->rewind(0, Start[0], {}, /*Together=*/true));
  D.finish();
  for (unsigned Tile : D.All)
    RC_ASSERT(D.outcome(Tile) == Plain.outcome(Tile));
}

TEST(Unnoticed, NorDoesRunningOneTileAtATime) {
  Debugged Plain(/*IsModel=*/false);
  Plain.finish();
  for (unsigned Together = 0; Together != 16; ++Together)
    for (unsigned Alone = 0; Alone != 4; ++Alone) {
      Debugged D(/*IsModel=*/false);
      D.go(D.All, Together);
      D.go(0, Alone);
      D.go(1, 0);
      D.finish();
      for (unsigned Tile : D.All)
        EXPECT_EQ(D.outcome(Tile), Plain.outcome(Tile))
            << Together << " epochs, then " << Alone;
    }
}
