//===-- HazardGenerator.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_UNIT_SIM_HAZARDGENERATOR_H
#define IPU_TEST_UNIT_SIM_HAZARDGENERATOR_H

#include "ipu-test/unit/sim/Core.h"
#include "ipu-test/unit/sim/Rig.h"
#include <random>

namespace ipu::test {

/// Writes loops that race, fault now and then, meet special floats and rewrite
/// their own code. Random instructions use $m0-$m7. $m8 counts turns, $m9
/// points to the context's own data, $m10 is the link and $m11 is scratch.
class HazardGenerator {
public:
  static constexpr unsigned WordsPerContext = 64;

  explicit HazardGenerator(uint64_t Seed) : Random(Seed) {}

  unsigned below(unsigned Limit) { return Random() % Limit; }

  /// Six workers, or fewer beside a supervisor, each in a loop of random parts.
  std::shared_ptr<const Image> program();
  /// One worker, whose loop uses \p Form on fresh data.
  std::shared_ptr<const Image> programWith(const InstructionForm &Form);
  /// What belongs at Data.
  Words data();

  /// Whether the form can stand anywhere in a loop of \p Context.
  static bool isPlain(const InstructionForm &Form, unsigned Context);

private:
  uint32_t here() const { return Base + 4 * Code.size(); }
  Words beginCode(uint32_t Address, unsigned Context);
  const InstructionForm &anyForm(Lane Wanted, bool Accesses);
  /// Adds what it takes for the instruction not to fault, and returns it.
  uint32_t prepare(const InstructionForm &Form);
  uint32_t arithmetic(Lane Wanted) { return prepare(anyForm(Wanted, false)); }

  void addLoop(unsigned Turns, llvm::function_ref<void()> AddBody);
  void addPart();
  void addBundle(uint32_t Main);
  void addRepeat();
  /// Runs what \p AddBody adds about once in \p Period times, a power of 2.
  void addSometimes(unsigned Period, llvm::function_ref<void()> AddBody);
  void addCall();
  void addTightLoop();
  void addStraightLine();
  void addFrame();
  void addRewrite();

  std::mt19937_64 Random;
  Core Scratch;
  Words Code;
  uint32_t Base = 0;
  /// InstructionForm::Worker or Supervisor.
  unsigned Mode = 0;
};

} // namespace ipu::test

#endif // IPU_TEST_UNIT_SIM_HAZARDGENERATOR_H
