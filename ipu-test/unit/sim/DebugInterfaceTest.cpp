//===-- DebugInterfaceTest.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The TDI, the break channels and the simulator's own watches.

#include "ipu-test/unit/sim/Rig.h"
#include <gmock/gmock.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;

namespace {
struct TDI : testing::Test, Rig {};
// The bits of TDI_STS.
constexpr uint32_t CNQ = 1, INV = 2, DBLE = 4;
} // namespace

/// Stores 0, 1, 2, ... to the ten words at the vertex base, in a `rpt` loop.
static const Words Fill = {Nop,
                           RPT_zz(10, 1),
                           paired(ST32STEP_mmms(0, 13, 1, 1)),
                           paired(FNop),
                           paired(ADD_mmz(0, 0, 1)),
                           paired(FNop),
                           Nop};

TEST_F(TDI, ALoadedTileWaitsAtItsEntry) {
  load(link({}));
  EXPECT_EQ(Sim->getPort(0).read(0x30000), 2u);
  EXPECT_EQ(Sim->getPort(0).read(0x30004), 0x40000001u);
  EXPECT_EQ(exception(Supervisor), Exception::RBRK);
  EXPECT_EQ(pc(Supervisor), Entry);
  EXPECT_FALSE(Sim->canProgress());
}

TEST_F(TDI, ATileWithNoProgramStaysStopped) {
  resume();
  EXPECT_EQ(state(Supervisor), ContextState::ExceptedDebug);
  run({SETZI_mz(1, 1)});
  Sim->unload(0);
  EXPECT_EQ(m(Supervisor, 1), 0u);
}

TEST_F(TDI, RegistersKeepOnlyTheirFields) {
  const uint32_t Wanted[16] = {2, 0xc000007f, 0xffffc, 0, 7, 0x2f, 0, 0,
                               0, 0,          0,       0, 3, 0,    0, 0};
  for (unsigned Index = 0; Index != 16; ++Index) {
    if (Index != tdi::DBG_IEXEC)
      write(Index, ~0u);
    // DBG_DATA mirrors the PC of context 7, which does not exist.
    EXPECT_EQ(read(Index), Wanted[Index]) << Index;
  }
}

TEST_F(TDI, MovesMemoryThroughAnInactiveWorker) {
  start({BRI_t(Entry)});
  setMemory(Data, {42});
  write(tdi::DBG_DATA, Data);
  EXPECT_EQ(inject(Worker1, 0x41010070), 0u);
  EXPECT_EQ(inject(Worker1, 0x01f01000), 0u);
  EXPECT_EQ(m(Worker1, 0), 42u);
  inject(Worker1, SETZI_mz(0, 43));
  EXPECT_EQ(inject(Worker1, 0x4f10f000), 0u);
  EXPECT_EQ(memory(Data, 1), Words{43});
  EXPECT_EQ(state(Worker1), ContextState::Inactive);
  EXPECT_EQ(cycles(), 0u);
}

TEST_F(TDI, RefusesAContextThatIsNotQuiescent) {
  run(RunOne, {BRI_t(Kernel)});
  inject(Worker1, Nop);
  EXPECT_EQ(inject(Worker0, FNop), CNQ);
  EXPECT_EQ(read(tdi::DBG_IEXEC), Nop);

  // A flag that is left set blocks later injections.
  write(tdi::TDI_CLR, INV | DBLE);
  write(tdi::DBG_IOWNER, Worker1);
  write(tdi::DBG_IEXEC, SETZI_mz(0, 1));
  EXPECT_EQ(m(Worker1, 0), 0u);

  // A waiting supervisor needs its break bit.
  EXPECT_EQ(inject(Supervisor, Nop), CNQ);
  write(tdi::DBG_RBRK, 1);
  EXPECT_EQ(state(Supervisor), ContextState::Inactive);
  EXPECT_EQ(pc(Supervisor), inEntry(2));
}

TEST_F(TDI, RefusesWhatCannotBeInjected) {
  load(link({}));
  for (uint32_t Word :
       {SYNC_z(2), TRAP_z(0), RUN_mmz(0, 0, 0), RUNALL_mmz(0, 0, 0), SANS_z(0),
        DELAY_z(0), DELAYPIC_zzz(0, 0, 0), DELAYXPIC_zzz(0, 0, 0),
        SEND_zzz(0, 0, 0), SENDOFF_zzz(0, 0, 0), SENDPIC_zzz(0, 0, 0)})
    EXPECT_EQ(inject(Supervisor, Word), INV) << Word;
  for (uint32_t Word : {EXITZ_m(0), EXITNZ_m(0), EXITPOS_m(0), EXITNEG_m(0),
                        RPT_mz(0, 0), RPT_zz(1, 0), paired(Nop)})
    EXPECT_EQ(inject(Worker0, Word), INV) << Word;
  EXPECT_EQ(inject(7, Nop), INV);
}

TEST_F(TDI, AnInjectedFaultIsRealUnlessTheContextIsStopped) {
  run({});
  uint32_t BadLoad = LD32_mmmz(0, Zero, Zero, 0);
  EXPECT_EQ(inject(Supervisor, BadLoad), DBLE);
  EXPECT_EQ(get(Supervisor, scsr::SSR), 0x20u);
  EXPECT_EQ(inject(Worker0, BadLoad), 0u);
  EXPECT_EQ(state(Worker0), ContextState::ExceptedFault);
}

TEST_F(TDI, OnlyABranchMovesThePC) {
  run({Nop});
  put(scsr::PC, Entry);
  resume();
  advance();
  EXPECT_EQ(exception(Supervisor), Exception::PBRK0);
  EXPECT_EQ(pc(Supervisor), inEntry(1));
  inject(Supervisor, BRI_t(Kernel));
  write(tdi::DBG_ECSR, 1);
  EXPECT_EQ(read(tdi::DBG_DATA), Kernel);
}

TEST_F(TDI, StepsAnInstructionABundleOrAWholeLoop) {
  Words Code = Fill;
  Code.insert(Code.end(), {paired(Nop), paired(FNop)});
  start(RunAll, Code);
  write(tdi::DBG_RBRK, 1 << Worker0);
  advance();
  for (unsigned Next : {1, 6, 7, 9}) {
    EXPECT_EQ(state(Worker0), ContextState::ExceptedDebug);
    EXPECT_EQ(exception(Worker0), Exception::RBRK);
    EXPECT_EQ(pc(Worker0), inKernel(Next));
    write(tdi::DBG_ECLR, 1 << Worker0);
  }
  EXPECT_EQ(state(Worker0), ContextState::Inactive);
}

TEST_F(TDI, ARetirementBreakCanMatchOneVertex) {
  start(RunAll, {Nop});
  write(tdi::DBG_RBRK_VERT, Data + 256);
  write(tdi::DBG_RBRK, 0x8000007e);
  advance();
  EXPECT_EQ(read(tdi::CTXT_STS), 2u << 2 * Worker1);
}

TEST_F(TDI, InstructionBreak) {
  load(link(RunAll, {Nop, SETZI_mz(0, 1)}));
  put(scsr::DBG_IBRK0_PC, inKernel(1));
  put(scsr::DBG_IBRK0_VERT, Data + 256);
  put(scsr::DBG_IBRK0_CTL, 0b110);
  put(scsr::DBG_CTL, 1);
  resume();
  advance();
  EXPECT_EQ(read(tdi::CTXT_STS), 2u << 2 * Worker1);
  EXPECT_EQ(exception(Worker1), Exception::IBRK);
  EXPECT_EQ(pc(Worker1), inKernel(1));
  EXPECT_EQ(m(Worker1, 0), 0u);

  write(tdi::DBG_RBRK, 1);
  put(scsr::DBG_CTL, 0);
  resume();
  advance();
  EXPECT_EQ(m(Worker1, 0), 1u);
  EXPECT_EQ(exception(Supervisor), Exception::PBRK0);
}

TEST_F(TDI, DataBreakComesBeforeTheStore) {
  load(link({SETZI_mz(0, Data), ST32_mmmz(0, 0, Zero, 0),
             LD32_mmmz(1, 0, Zero, 1), ST32_mmmz(0, 0, Zero, 2),
             ST32_mmmz(0, 0, Zero, 1)}));
  put(scsr::DBG_DBRK0_BASE, Data + 7);
  put(scsr::DBG_DBRK0_SIDA, 1);
  put(scsr::DBG_DBRK0_CTL, 0x3f8002);
  put(scsr::DBG_CTL, 2);
  resume();
  advance();
  EXPECT_EQ(exception(Supervisor), Exception::DBRK);
  EXPECT_EQ(pc(Supervisor), inEntry(4));
  EXPECT_EQ(get(Supervisor, scsr::DBG_BRK_ID), 1u);
  EXPECT_EQ(memory(Data, 3), (Words{Data, 0, Data}));
  EXPECT_EQ(inject(Supervisor, ST32_mmmz(0, 0, Zero, 1)), 0u);
  EXPECT_EQ(memory(Data + 4, 1), Words{Data});
}

TEST_F(TDI, BreakOnSync) {
  start({Nop, SYNC_z(3)});
  write(tdi::DBG_ECSR, 1 << 5);
  advance();
  EXPECT_EQ(exception(Supervisor), Exception::BOS);
  EXPECT_EQ(pc(Supervisor), inEntry(1));
}

TEST_F(TDI, AWatchStopsAfterItsAccess) {
  start({SETZI_mz(0, Data), ST32_mmmz(0, 0, Zero, 0), LD32_mmmz(1, 0, Zero, 1),
         LD32_mmmz(1, 0, Zero, 0), ST32_mmmz(0, 0, Zero, 1)});
  Sim->setWatches(0, {{Data + 7, 1, false, true}, {Data, 4, true, false}});
  advance();
  EXPECT_EQ(exception(Supervisor), Exception::RBRK);
  EXPECT_EQ(pc(Supervisor), inEntry(4));
  EXPECT_EQ(m(Supervisor, 1), Data);
  EXPECT_EQ(Sim->takeWatchHit(0, Supervisor), 1u);

  inject(Supervisor, LD32_mmmz(1, 0, Zero, 0));
  EXPECT_EQ(Sim->takeWatchHit(0, Supervisor), std::nullopt);
  resume();
  advance();
  EXPECT_EQ(Sim->takeWatchHit(0, Supervisor), 0u);
  EXPECT_EQ(memory(Data + 4, 1), Words{Data});
}

TEST(Watch, WaitsForTheEndOfALoopAndChangesNoTiming) {
  for (auto Engine : {Simulator::Engine::Sim, Simulator::Engine::IpuModel}) {
    Rig R(1, 1, Engine);
    R.start(RunAll, Fill);
    R.Sim->setWatches(0, {{Data + 256 + 12, 8, true, true}});
    R.Sim->beginEpoch(1000);
    ASSERT_EQ(R.Sim->advance().size(), 1u);
    EXPECT_EQ(R.state(Worker1), ContextState::ExceptedDebug);
    EXPECT_EQ(R.pc(Worker1), inKernel(6));
    EXPECT_EQ(R.Sim->takeWatchHit(0, Worker1), 0u);
    R.resume();
    R.advance();
    uint64_t Watched = R.cycles();
    R.run(RunAll, Fill);
    EXPECT_EQ(R.cycles(), Watched);
  }
}
