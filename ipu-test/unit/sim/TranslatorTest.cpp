//===-- TranslatorTest.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Running ahead and translating change nothing. The reference is the
// interpreter, slot by slot.

#include "ipu/sim/jit/Translator.h"
#include "ipu-test/unit/sim/HazardGenerator.h"
#include "ipu/sim/debug/Breaks.h"
#include "ipu/sim/debug/Watches.h"
#include "llvm/Support/xxhash.h"
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

using namespace ipu;
using namespace ipu::sim;
using namespace ipu::test;
using namespace llvm;
using Engine = Simulator::Engine;

static const Architecture &getArch() {
  return Architecture::get(ArchKind::IPU21);
}

namespace {
class Machine {
public:
  Machine(std::shared_ptr<const Image> Program, const Words &Input, Engine Kind,
          jit::Translator *Jit = nullptr)
      : T(std::make_shared<SharedImage>(getArch(), std::move(Program)), 0, {},
          Kind, Jit) {
    for (auto [Index, Word] : enumerate(Input))
      T.Mem.writeWord(Data + 4 * Index, Word);
    T.Debug.Registers[tdi::DBG_RBRK] = 0;
  }

  /// Resumes what has stopped, and runs up to the next stop.
  void run(uint64_t Cycles) {
    for (const Context &C : T.Contexts)
      if (C.Stop)
        T.Debug.PassAt[C.Id] = C.PC;
    // The supervisor's own trap is its end.
    const bool HasEnded = T.getSupervisor().Stop.Type == Exception::PBRK0 &&
                          !(T.Debug.Held & Tile::SupervisorMask);
    T.clearExceptions(HasEnded ? Tile::AllWorkers : AllContexts);
    T.NewExceptions = 0;
    T.Budget = Cycles;
    T.run();
  }

  std::vector<uint64_t> getState() const {
    std::vector<uint64_t> State = {T.Cycle, T.Retired, T.Live, T.Excepted};
    for (const Context &C : T.Contexts) {
      State.insert(State.end(), C.Regs.begin(), &C.Regs[Context::Sink]);
      for (unsigned Index :
           {wcsr::PC, wcsr::WSR, wcsr::REPEAT_COUNT, wcsr::FP_STS, wcsr::FP_CTL,
            wcsr::PRNG_0_0, wcsr::PRNG_1_1, wcsr::TAS})
        State.push_back(C.isWorker() ? T.readRegister(C, Index) : C.PC);
      State.push_back(xxh3_64bits(C.Stop.Cause));
      State.push_back(C.WatchHit.value_or(-1));
    }
    for (uint32_t Page :
         {test::Entry, Kernel, Data, Data + 0x1000, Data + 0x8000})
      State.push_back(xxh3_64bits(ArrayRef(T.Mem.getBytes(Page), PageSize)));
    State.push_back(T.Branches.outcomes().size());
    const TileProfile P = T.Profile.getProfile(T.Cycle, 0, false);
    for (auto [PC, Cycles] : P.Samples)
      State.push_back(PC + (uint64_t(Cycles) << 32));
    for (const TileProfile::Stack &S : P.Stacks)
      State.insert(State.end(), {S.Caller, S.Site, S.Entry, S.Calls});
    for (const TileProfile::Run &R : P.Runs)
      State.insert(State.end(), {R.Stack, R.Begin, R.End, R.Issues, R.Ticks});
    return State;
  }

  Tile T;
};
} // namespace

/// Runs the program of \p Seed both ways, with random stops. Odd seeds count
/// their instructions. Returns the cycle at which the two first differ.
static std::optional<uint64_t> findDifference(uint64_t Seed, Engine Kind,
                                              jit::Translator *Jit) {
  HazardGenerator G(Seed);
  std::shared_ptr<const Image> Program = G.program();
  Words Input = G.data();
  Machine Wanted(Program, Input, Engine::Sim), Got(Program, Input, Kind, Jit);
  if (Seed % 2)
    for (Machine *M : {&Wanted, &Got})
      M->T.Profile.count(0);
  for (unsigned Round = 0; Round != 60; ++Round) {
    if (Round % 8 == 7) {
      SmallVector<uint32_t> Breaks(G.below(2), inKernel(G.below(40)));
      std::vector<Simulator::Watch> Watches(
          G.below(2), {Data + 4 * G.below(200), 4, bool(G.below(2)), true});
      for (Machine *M : {&Wanted, &Got}) {
        setBreaks(M->T, Breaks);
        setWatches(M->T, Watches);
      }
    }
    uint64_t Cycles = G.below(4000);
    Wanted.run(Cycles);
    Got.run(Cycles);
    if (Got.getState() != Wanted.getState())
      return Wanted.T.Cycle;
  }
  return std::nullopt;
}

RC_GTEST_PROP(RunAhead, GivesTheResultOfSlotBySlot, (uint64_t Seed)) {
  RC_ASSERT(!findDifference(Seed, Engine::IpuModel, nullptr));
}

// The reference looks at the PC in every cycle of a tile that counts nothing.
RC_GTEST_PROP(InstructionCounter, CountsEachIssue, (uint64_t Seed)) {
  HazardGenerator G(Seed);
  std::shared_ptr<const Image> Program = G.program();
  Words Input = G.data();
  Machine Plain(Program, Input, Engine::Sim);
  Machine Counting(Program, Input, Engine::IpuModel);
  Counting.T.Profile.count(0);
  for (unsigned Round = 0; Round != 4; ++Round)
    Counting.run(G.below(2000));

  // By worker and word.
  std::map<std::pair<unsigned, uint32_t>, uint64_t> Wanted, Got;
  while (Plain.T.Cycle < Counting.T.Cycle) {
    const uint64_t Cycle = Plain.T.Cycle, Retired = Plain.T.Retired;
    const Context &C = Plain.T.Contexts[Plain.T.getSlotOwner(Cycle % 6)];
    const uint32_t PC = C.PC;
    const bool Issues = C.isWorker() && !C.isUnrecoverable();
    Plain.run(1);
    if (Issues && Plain.T.Retired != Retired)
      ++Wanted[{C.Id, PC}];
  }
  const TileProfile P = Counting.T.Profile.getProfile(0, 0, false);
  for (const TileProfile::Run &R : P.Runs)
    for (uint32_t PC = R.Begin; PC != R.End; PC += 4)
      if (unsigned Id = P.Stacks[R.Stack].Context)
        Got[{Id, PC}] += R.Issues;
  // The second word of a bundle has the count of the first.
  for (auto [Where, Count] : std::map(Wanted))
    if (startsBundle(Plain.T.Mem.readWord(Where.second)))
      Wanted[{Where.first, Where.second + 4}] += Count;
  RC_ASSERT(Got == Wanted);
}

// Compiling takes too long for a hundred programs. IPU_SEEDS asks for more.
TEST(Translator, GivesTheResultOfTheInterpreter) {
  const char *Asked = std::getenv("IPU_SEEDS");
  const int Seeds = Asked ? std::atoi(Asked) : 16;
  int Untranslated = 0;
  for (int Seed = 0; Seed != Seeds; ++Seed) {
    jit::Translator Jit(getArch(), /*IsEager=*/true);
    EXPECT_EQ(findDifference(Seed, Engine::Sim, &Jit), std::nullopt) << Seed;
    EXPECT_EQ(Jit.takeFailure(), std::nullopt);
    Untranslated += !Jit.getCount();
  }
  // A rare program ends before a trace is full.
  EXPECT_LE(Untranslated, Seeds / 20);
}

TEST(Translator, GivesTheResultOfEachForm) {
  HazardGenerator G(1);
  for (const InstructionForm &Form : getInstructionForms()) {
    if (!HazardGenerator::isPlain(Form, InstructionForm::Worker))
      continue;
    std::shared_ptr<const Image> Program = G.programWith(Form);
    jit::Translator Jit(getArch(), /*IsEager=*/true);
    // The second time, all of it runs translated.
    for (unsigned Time = 0; Time != 2; ++Time) {
      Words Input = G.data();
      Machine Wanted(Program, Input, Engine::Sim);
      Machine Got(Program, Input, Engine::Sim, &Jit);
      // Profile samples would cut such a short run into pieces.
      for (Machine *M : {&Wanted, &Got})
        M->T.Profile.sample(M->T.Cycle = 1 << 30, {});
      for (Wanted.run(0); Wanted.T.getActive();) {
        Wanted.run(300);
        Got.run(300);
        ASSERT_EQ(Got.getState(), Wanted.getState()) << Form.Mnemonic.str();
      }
    }
    ASSERT_EQ(Jit.takeFailure(), std::nullopt) << Form.Mnemonic.str();
    ASSERT_GT(Jit.getCount(), 0u) << Form.Mnemonic.str();
  }
}

TEST(Translator, IsSharedByTheTilesThatHaveTheCode) {
  auto Count = [](unsigned Step, unsigned Unused) {
    return Rig::link(
        {SETZI_mz(1, 4999), ADD_mmz(0, 0, Step), BRNZDEC_mt(1, inEntry(1))},
        {SETZI_mz(0, Unused)});
  };
  jit::Translator Jit(getArch(), /*IsEager=*/true);
  auto Run = [&](std::shared_ptr<const Image> Program) {
    Machine M(std::move(Program), {}, Engine::Sim, &Jit);
    M.run(100000);
    return M.T.getSupervisor().Regs[0];
  };
  EXPECT_EQ(Run(Count(1, 0)), 5000u);
  EXPECT_EQ(Jit.getCount(), 1u);
  EXPECT_EQ(Run(Count(1, 7)), 5000u);
  EXPECT_EQ(Jit.getCount(), 1u);
  EXPECT_EQ(Run(Count(3, 0)), 15000u);
  EXPECT_EQ(Jit.getCount(), 2u);
}
