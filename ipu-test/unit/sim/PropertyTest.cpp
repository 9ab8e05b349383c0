//===-- PropertyTest.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Properties of random programs.

#include "ipu-test/unit/sim/Rig.h"
#include <gtest/gtest.h>
#include <random>
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace ipu::test;
using namespace llvm;
using Engine = Simulator::Engine;

namespace {
/// Writes programs that end, raise nothing and do not race. Random instructions
/// use $m0-$m7; $m8 counts loops and $m9 points to the context's own memory.
class Generator {
public:
  explicit Generator(uint64_t Seed) : Random(Seed) {}

  unsigned below(unsigned Limit) { return Random() % Limit; }

  const InstructionForm &anyForm() {
    return getInstructionForms()[below(getInstructionForms().size())];
  }

  uint32_t anyInstruction() {
    const InstructionForm &Form = anyForm();
    return Form.Match | (Random() & ~Form.Mask & ~BundleBit);
  }

  std::shared_ptr<const Image> program() {
    Words ForWorkers = {OR_mmz(9, 13, 0), LD32_mmmz(0, 9, Zero, 0),
                        UPUT_za(wcsr::PRNG_SEED - UpperRegisterBase, 0)};
    for (unsigned I = 0; I != 4; ++I) {
      addLoop(ForWorkers, Kernel, InstructionForm::Worker);
      addRepeat(ForWorkers);
    }
    ForWorkers.push_back(EXITPOS_m(below(8)));

    Words Code = {SETZI_mz(9, Data + 6 * 256), LD32_mmmz(0, 9, Zero, 0),
                  SETZI_mz(10, Kernel), SETZI_mz(11, Data)};
    for (unsigned Phase = 0; Phase != 3; ++Phase) {
      Code.push_back(SETZI_mz(8, Data - Entry));
      if (unsigned Count = below(7))
        for (unsigned N = 0; N != Count; ++N)
          Code.push_back(RUN_mmz(10, 8, 64 * N));
      else
        Code.push_back(RUNALL_mmz(10, 11, 64));
      addLoop(Code, Entry, InstructionForm::Supervisor);
      Code.push_back(SYNC_z(2 + below(3)));
      // Uses a worker's result.
      Code.push_back(LD32_mmmz(below(8), 11, Zero, below(64)));
    }
    return Rig::link(Code, ForWorkers);
  }

private:
  uint32_t arithmetic(Lane Wanted, unsigned Context) {
    for (;;) {
      const InstructionForm &Form = anyForm();
      if (Form.Lane != Wanted || !Form.is(Context) ||
          !Form.is(InstructionForm::Coissue) ||
          Form.is(InstructionForm::Control | InstructionForm::System |
                  InstructionForm::Load | InstructionForm::Store) ||
          Form.Op == Opcode::TRAP_z || Form.Op == Opcode::F32SISOV2SLIC_papz)
        continue;
      Words Operands;
      for (const OperandInfo &Operand : Form.Operands)
        if (unsigned Count = Operand.numRegisters())
          Operands.push_back(below(8) / Count * Count);
        else // Most auxiliary constants are modes.
          Operands.push_back(Wanted == Lane::Aux ? 0
                                                 : Operand.extract(Random()));
      return encode(Form.Op, Operands);
    }
  }

  uint32_t mainInstruction(unsigned Context) {
    switch (below(6)) {
    case 0:
      return LD32_mmmz(below(8), 9, Zero, below(64));
    case 1:
      return Context == InstructionForm::Worker && below(2)
                 ? ST64_pmmz(2 * below(4), 9, Zero, below(32))
                 : ST32_mmmz(below(8), 9, Zero, below(64));
    default:
      return arithmetic(Lane::Main, Context);
    }
  }

  void addBundle(Words &Code) {
    Code.push_back(paired(mainInstruction(InstructionForm::Worker)));
    Code.push_back(paired(arithmetic(Lane::Aux, InstructionForm::Worker)));
  }

  /// Its length depends on data, so contexts and tiles drift apart.
  void addLoop(Words &Code, uint32_t Base, unsigned Context) {
    Code.push_back(AND_mmz(8, below(8), 63));
    uint32_t Top = Base + 4 * Code.size();
    for (unsigned I = below(12); I; --I)
      if (below(20) == 0)
        Code.push_back(GET_mz(below(8), scsr::SCOUNT_L));
      else if (Context == InstructionForm::Supervisor || below(2))
        Code.push_back(mainInstruction(Context));
      else if (below(4))
        addBundle(Code);
      else
        Code.push_back(LD64_pmmz(2 * below(4), 9, Zero, below(32)));
    Code.push_back(BRNZDEC_mt(8, Top));
  }

  void addRepeat(Words &Code) {
    Code.push_back(AND_mmz(8, below(8), 15));
    if (Code.size() % 2 == 0)
      Code.push_back(Nop);
    unsigned Size = below(4);
    Code.push_back(RPT_mz(8, Size));
    for (unsigned I = 0; I <= Size; ++I)
      addBundle(Code);
  }

  std::mt19937_64 Random;
};
} // namespace

/// Everything that the program of \p Seed leaves behind. With \p Steps, every
/// instruction takes the careful path and none runs in a burst.
static Words runRaceFree(uint64_t Seed, Engine Kind, unsigned Threads,
                         uint64_t Epoch, bool Steps = false) {
  // Enough work for the simulator to share it among threads.
  Rig R(4, 2, Kind, Threads);
  Generator G(Seed);
  auto Program = G.program();
  for (unsigned Tile = 0; Tile != R.Sim->getNumTiles(); ++Tile) {
    R.on(Tile).load(Program);
    Words Input(7 * 64);
    for (uint32_t &Word : Input)
      Word = G.below(~0u);
    R.setMemory(Data, Input);
    R.resume();
    R.write(tdi::DBG_RBRK, Steps ? AllContexts & ~1 : 0);
  }
  while (R.Sim->canProgress()) {
    R.Sim->beginEpoch(Epoch);
    for (std::vector<unsigned> Stopped; !(Stopped = R.Sim->advance()).empty();)
      for (unsigned Tile : Stopped)
        R.on(Tile).write(tdi::DBG_ECLR, AllContexts & ~1);
  }

  Words State;
  for (unsigned Tile = 0; Tile != R.Sim->getNumTiles(); ++Tile) {
    RC_ASSERT(R.on(Tile).read(tdi::CTXT_STS) == 2u);
    append_range(State, R.memory(Data, 7 * 64));
    State.insert(State.end(), {uint32_t(R.cycles()),
                               uint32_t(R.Sim->getCounters(Tile).Instructions),
                               R.get(Supervisor, scsr::SSR)});
    for (unsigned Context = 0; Context != NumContexts; ++Context)
      State.push_back(R.m(Context, Seed % 8));
  }
  return State;
}

RC_GTEST_PROP(Property, NeitherEngineNorThreadsNorEpochsChangeAResult,
              (uint64_t Seed)) {
  uint64_t Epoch = *rc::gen::inRange(50, 5000);
  Words Wanted = runRaceFree(Seed, Engine::Sim, 1, 1 << 20);
  RC_ASSERT(runRaceFree(Seed, Engine::Sim, 3, 20 * Epoch) == Wanted);
  RC_ASSERT(runRaceFree(Seed, Engine::IpuModel, 1, Epoch) == Wanted);
  RC_ASSERT(runRaceFree(Seed, Engine::IpuModel, 3, 1 << 20) == Wanted);
}

RC_GTEST_PROP(Property, SteppingChangesNoResult, (uint64_t Seed)) {
  RC_ASSERT(runRaceFree(Seed, Engine::Sim, 1, 1 << 20, /*Steps=*/true) ==
            runRaceFree(Seed, Engine::Sim, 1, 1 << 20));
}

// Faults end most random programs early, so this reloads and injects as well.
RC_GTEST_PROP(Property, RandomWordsOnlyStopTheirTile, (uint64_t Seed)) {
  Generator G(Seed);
  Rig R(2, 1, Engine(Seed % 2));
  auto Scramble = [&](unsigned Context) {
    Words Code;
    for (unsigned N = 0; N != NumWritableMain; ++N)
      Code.push_back(SETZI_mz(
          N, G.below(2) ? G.below(64) : (Entry + G.below(0xa0000)) & ~15));
    while (Code.size() != 64)
      if (uint32_t Word = G.anyInstruction(); G.below(50) == 0)
        Code.push_back(G.below(~0u));
      else if (decode(Word) && decode(Word)->Form->is(Context))
        Code.push_back(G.below(30) ? Word : paired(Word));
    return Code;
  };
  for (unsigned Round = 0; Round != 20; ++Round) {
    R.on(Round % 2).start(G.below(2) ? RunAll
                                     : Scramble(InstructionForm::Supervisor),
                          Scramble(InstructionForm::Worker));
    for (unsigned I = 0; I != 10; ++I) {
      R.advance(G.below(500));
      R.write(G.below(16), G.below(~0u));
      R.inject(G.below(8), G.anyInstruction());
    }
    for (unsigned Context = 0; Context != NumContexts; ++Context)
      if (R.state(Context) == ContextState::ExceptedFault)
        RC_ASSERT(!R.cause(Context).empty());
  }
}
