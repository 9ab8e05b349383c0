//===-- ControlTest.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Branches, bundles, loops, contexts and faults.

#include "ipu-test/unit/sim/Rig.h"
#include <gmock/gmock.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;
using testing::HasSubstr;

namespace {
struct Control : testing::Test, Rig {
  void expectFault(unsigned Context, Exception Type, uint32_t PC,
                   const std::string &Cause) {
    SCOPED_TRACE(Cause);
    EXPECT_EQ(state(Context), ContextState::ExceptedFault);
    EXPECT_EQ(exception(Context), Type);
    EXPECT_EQ(pc(Context), PC);
    EXPECT_THAT(cause(Context), HasSubstr(Cause));
  }
};
} // namespace

TEST_F(Control, BranchesAndExitsTestTheSameConditions) {
  struct {
    Encoder Branch, Exit;
    std::array<bool, 3> Holds;
  } Cases[] = {{BRZ_mt, EXITZ_m, {false, true, false}},
               {BRNZ_mt, EXITNZ_m, {true, false, true}},
               {BRNEG_mt, EXITNEG_m, {true, false, false}},
               {BRPOS_mt, EXITPOS_m, {false, true, true}}};
  for (auto [Branch, Exit, Holds] : Cases)
    for (int Value : {-1, 0, 1}) {
      run({ADD_mms(0, Zero, Value), Branch(0, inEntry(3)), TRAP_z(0)});
      EXPECT_EQ(pc(Supervisor), inEntry(2 + Holds[Value + 1]));
      run({SETZI_mz(0, 2), PUT_zm(scsr::CR, 0), RunOne[0], RunOne[1],
           RunOne[2]},
          {ADD_mms(0, Zero, Value), Exit(0)});
      EXPECT_EQ(get(Supervisor, scsr::SSR) & 1, Holds[Value + 1]);
    }
}

TEST_F(Control, CallsAndCountedLoops) {
  run({SETZI_mz(0, 4), CALL_mt(10, inEntry(4) | 1 << 21),
       BRNZDEC_mt(0, inEntry(1)), BRI_t(inEntry(6)), ADD_mmz(1, 1, 1),
       BR_m(10)});
  EXPECT_EQ(pc(Supervisor), inEntry(6));
  EXPECT_EQ(m(Supervisor, 0), 0u);
  EXPECT_EQ(m(Supervisor, 1), 5u);
  EXPECT_EQ(cycles(), 22u);
}

TEST_F(Control, ReadOnlyRegistersDropWrites) {
  run(RunAll, {SETZI_mz(13, 1), SETZI_mz(14, 1), SETZI_mz(15, 1),
               SETZI_az(8, 1), SETZI_az(15, 1)});
  EXPECT_EQ(m(Worker0, 13), Data);
  EXPECT_EQ(m(Worker0, 14) | m(Worker0, 15) | a(Worker0, 8) | a(Worker0, 15),
            0u);
}

TEST_F(Control, ABundleReadsBeforeItWrites) {
  run(RunAll, {SETZI_az(0, 5), paired(ST32_ammz(0, 13, Zero, 0)),
               paired(SETZI_az(0, 6)), paired(LD32_ammz(0, 13, Zero, 0)),
               paired(OR_aaz(1, 0, 0)), paired(CALL_mt(10, inKernel(8))),
               paired(SETZI_az(2, 7)), TRAP_z(0)});
  EXPECT_EQ(a(Worker0, 0), 5u);
  EXPECT_EQ(a(Worker0, 1), 6u);
  EXPECT_EQ(a(Worker0, 2), 7u);
  EXPECT_EQ(m(Worker0, 10), inKernel(7));
  EXPECT_EQ(state(Worker0), ContextState::Inactive);
}

TEST_F(Control, AFaultInEitherHalfUndoesABundle) {
  run(RunOne, {paired(LD32_mmmz(0, Zero, Zero, 0)), paired(SETZI_az(0, 6))});
  expectFault(Worker0, Exception::INVALID_ADDR, Kernel, "load from 0x0");
  EXPECT_EQ(a(Worker0, 0), 0u);

  run(RunAll, {SETZI_az(0, 1), UPUT_za(2, 0), paired(ST32_ammz(0, 13, Zero, 0)),
               paired(F32DIV_aaa(1, 15, 15))});
  expectFault(Worker0, Exception::FP, inKernel(2), "invalid operation");
  EXPECT_EQ(memory(Data, 1), Words{0});
}

TEST_F(Control, RepeatRunsItsBody) {
  for (unsigned Count : {0, 1, 5000}) {
    run(RunOne,
        {SETZI_mz(0, Count), RPT_mz(0, 1), paired(SETZI_mz(0, 9)), paired(FNop),
         paired(ADD_mmz(1, 1, 1)), paired(FNop), ADD_mmz(2, 2, 1)});
    EXPECT_EQ(m(Worker0, 1), Count);
    EXPECT_EQ(m(Worker0, 2), 1u);
    EXPECT_EQ(get(Worker0, wcsr::REPEAT_COUNT), 0u);
    EXPECT_EQ(get(Worker0, wcsr::REPEAT_FIRST), inKernel(2));
    EXPECT_EQ(get(Worker0, wcsr::REPEAT_END), inKernel(6));
    EXPECT_EQ(Sim->getCounters(0).Instructions, 3 + 4 + 4 * Count);
  }
}

TEST_F(Control, RepeatRefusesABadBody) {
  run(RunOne, {RPT_zz(2, 0)});
  expectFault(Worker0, Exception::INVALID_PC, Kernel, "not aligned to 8");
  run(RunOne, {Nop, RPT_zz(2, 1), paired(Nop), paired(FNop), Nop, Nop});
  expectFault(Worker0, Exception::INVALID_INSTR, inKernel(4), "only bundles");
  run(RunOne, {Nop, RPT_zz(2, 0), paired(BRI_t(Kernel)), paired(FNop)});
  expectFault(Worker0, Exception::INVALID_INSTR, inKernel(2), "control or");
  run(RunOne, {SETZI_mz(0, 0x10000), RPT_mz(0, 0)});
  expectFault(Worker0, Exception::INVALID_INSTR, inKernel(1), "16-bit counter");

  run(RunOne, {Nop, RPT_zz(2, 0), TRAP_z(0)});
  expectFault(Worker0, Exception::PBRK0, inKernel(2), "cannot be resumed");
  EXPECT_TRUE(get(Worker0, wcsr::WSR) & 1 << 9);
}

TEST_F(Control, WorkersStartWithTheirBases) {
  run({SETZI_mz(0, 0x1234), PUT_zm(scsr::WORKER1_BASE, 0), SETZI_mz(0, 5),
       PUT_zm(scsr::FP_ICTL, 0), SETZI_mz(0, Kernel), SETZI_mz(1, 0x100),
       RUN_mmz(0, 1, 0), RUN_mmz(0, 1, 2), SYNC_z(2)},
      {UGET_az(0, 2), TRAP_z(1)});
  EXPECT_EQ(exception(Worker1), Exception::PBRK1);
  EXPECT_EQ(m(Worker1, 12), 0x1234u);
  EXPECT_EQ(m(Worker1, 13), 0x4c108u);
  EXPECT_EQ(a(Worker1, 0), 5u);
  EXPECT_EQ(read(tdi::CTXT_STS), 0b101000u);
  EXPECT_EQ(Sim->getWaitingZone(0), SyncZone::LOCAL);
}

TEST_F(Control, RegistersSurviveToTheNextLaunch) {
  Words Twice = RunAll;
  append_range(Twice, RunAll);
  run(Twice, {ADD_mmz(5, 5, 1), GET_mz(6, wcsr::WSR)});
  for (unsigned N = 0; N != NumWorkers; ++N) {
    EXPECT_EQ(m(N + 1, 5), 2u);
    EXPECT_EQ(m(N + 1, 6), N);
    EXPECT_EQ(m(N + 1, 13), Data + 256 * N);
  }
}

TEST_F(Control, AWorkerIssuesEverySixthCycle) {
  run(RunAll, {GET_mz(0, wcsr::COUNT_L), Nop, Nop, GET_mz(1, wcsr::COUNT_L)});
  for (unsigned N = 0; N != NumWorkers; ++N) {
    // `runall` is in cycle 2.
    EXPECT_EQ(m(N + 1, 0), N < 3 ? N + 6 : N);
    EXPECT_EQ(m(N + 1, 1) - m(N + 1, 0), 18u);
  }
}

TEST_F(Control, TheSupervisorHasTheOtherSlots) {
  start({RunOne[0], RunOne[1], ADD_mmz(1, 1, 1), BRI_t(inEntry(2))},
        {ADD_mmz(1, 1, 1), BRI_t(Kernel)});
  advance(2 + 1200);
  EXPECT_EQ(Sim->getCounters(0).Instructions, 1202u);
  write(tdi::DBG_RBRK, AllContexts);
  EXPECT_EQ(read(tdi::CTXT_STS), 0b1010u);
  EXPECT_NEAR(m(Supervisor, 1), 500, 1);
  EXPECT_NEAR(m(Worker0, 1), 100, 1);
}

TEST_F(Control, BadLaunches) {
  run({RunOne[0], RunOne[1], RUNALL_mmz(0, Zero, 0)}, {BRI_t(Kernel)});
  expectFault(Supervisor, Exception::INVALID_OP, inEntry(2), "runall while");
  expectFault(Worker0, Exception::INVALID_OP, Kernel, "executed runall");
  EXPECT_TRUE(get(Supervisor, scsr::SSR) & 8);

  run({RUN_mmz(Zero, Zero, 0)});
  expectFault(Supervisor, Exception::INVALID_PC, Entry, "worker entry 0x0");
  run({RunOne[0], SETZI_mz(1, 2), RUNALL_mmz(0, 1, 0)});
  expectFault(Supervisor, Exception::INVALID_OP, inEntry(2), "vertex base 0x2");
  run({RunOne[0], RunOne[1], PUT_zm(scsr::WORKER0_BASE, 0)}, {BRI_t(Kernel)});
  expectFault(Supervisor, Exception::INVALID_OP, inEntry(2), "cannot change");
}

TEST_F(Control, BadInstructions) {
  auto Check = [&](unsigned Context, const Words &Code, Exception Type,
                   const char *Cause) {
    Context == Supervisor ? run(Code) : run(RunOne, Code);
    expectFault(Context, Type, Context == Supervisor ? Entry : Kernel, Cause);
  };
  constexpr Exception Instr = Exception::INVALID_INSTR;
  Check(Supervisor, {0x50000f00}, Instr, "0x50000f00 is not an instruction");
  Check(Supervisor, {FNop}, Instr, "only a worker can execute this setzi");
  Check(Supervisor, {paired(Nop), paired(FNop)}, Instr, "execute a bundle");
  Check(Worker0, {SYNC_z(2)}, Instr, "only the supervisor can execute sync");
  Check(Worker0, {paired(FNop), paired(Nop)}, Instr, "needs a main and then");
  Check(Worker0, {paired(LD32_ammz(0, 13, Zero, 0)), paired(SETZI_az(0, 1))},
        Instr, "write the same register");
  Check(Supervisor, {SYNC_z(8)}, Exception::INVALID_OP, "no sync zone 8");
  Check(Worker0, {GET_mz(0, scsr::CTXT_STS)}, Exception::INVALID_OP,
        "a worker has no control register 0x72");
  Check(Supervisor, {BRI_t(Data)}, Exception::INVALID_PC,
        "branch target 0x90000 is outside executable memory");
}

TEST_F(Control, RunningOffTheEndOfCodeFaults) {
  start({BRI_t(0x7fffc)});
  setMemory(0x7fffc, {Nop});
  advance();
  expectFault(Supervisor, Exception::INVALID_PC, 0x80000, "next instruction");
}

TEST_F(Control, OtherContextsOutliveAFault) {
  run(RunAll, {GET_mz(0, wcsr::WSR), BRZ_mt(0, 0)});
  EXPECT_EQ(read(tdi::CTXT_STS), 0b1100u);
  EXPECT_FALSE(Sim->canProgress());
  resume();
  EXPECT_EQ(state(Worker0), ContextState::ExceptedFault);
}

TEST_F(Control, HardwareErrorsShowInTheStatus) {
  start({});
  Sim->injectFault(0, Supervisor, Exception::MEMERR);
  EXPECT_EQ(Sim->advance(), std::vector<unsigned>{0});
  EXPECT_EQ(read(tdi::CTXT_STS), 0x80000003u);
  EXPECT_EQ(exception(Supervisor), Exception::MEMERR);
}

TEST_F(Control, TheCycleCounterCanBeSet) {
  run({ADD_mms(0, Zero, -2), PUT_zm(scsr::SCOUNT_L, 0), DELAY_z(9),
       GET_mz(0, scsr::SCOUNT_L), GET_mz(1, scsr::SCOUNT_U)});
  EXPECT_EQ(m(Supervisor, 0), 9u);
  EXPECT_EQ(m(Supervisor, 1), 1u);
}

TEST(Code, AWriteChangesOnlyItsOwnTile) {
  Rig R(2);
  // Copies the word at Data over the instruction after next.
  auto Program = Rig::link({SETZI_mz(0, Data), LD32_mmmz(1, 0, Zero, 0),
                            SETZI_mz(0, inEntry(5)), BRZ_mt(1, inEntry(5)),
                            ST32_mmmz(1, 0, Zero, 0), SETZI_mz(2, 1)});
  for (unsigned Tile : {0, 1}) {
    R.on(Tile).load(Program);
    R.resume();
  }
  R.on(0).setMemory(Data, {SETZI_mz(2, 7)});
  R.advance();
  EXPECT_EQ(R.on(0).m(Supervisor, 2), 7u);
  EXPECT_EQ(R.on(1).m(Supervisor, 2), 1u);
}

TEST(Code, ABundleCanBePatchedAcrossAnyBoundary) {
  for (unsigned Offset : {4, 1020, 4092}) {
    Words Code(Offset / 4, Nop);
    Code.insert(Code.end(), {paired(Nop), paired(SETZI_az(0, 1)), TRAP_z(0)});
    Rig R;
    R.run(RunOne, Code);
    EXPECT_EQ(R.a(Worker0, 0), 1u);
    R.setMemory(Kernel + Offset + 4, {paired(SETZI_az(0, 2))});
    R.inject(Worker0, BRI_t(Kernel));
    R.resume();
    R.advance();
    EXPECT_EQ(R.a(Worker0, 0), 2u);
  }
}

TEST(Device, ChecksItsSizeAndItsPrograms) {
  const Architecture *Mk1 = &Architecture::get(ArchKind::IPU1);
  EXPECT_EQ(toString(Simulator::create({Mk1, 65, 1}).takeError()),
            "a device has 1 to 64 IPUs, not 65");
  EXPECT_EQ(toString(Simulator::create({Mk1, 1, 1217}).takeError()),
            "an ipu1 has 1 to 1216 tiles, not 1217");
  auto Sim = cantFail(Simulator::create({Mk1, 1, 1}));
  EXPECT_EQ(toString(Sim->load(0, Rig::link({}))),
            "a.elf is built for ipu21 and cannot run on ipu1");
  EXPECT_THAT(toString(Sim->writeMemory(0, 0x7ffff, {1, 2})),
              HasSubstr("2-byte access at 0x7ffff is outside tile memory"));
}
