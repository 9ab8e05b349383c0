//===-- Context.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CORE_CONTEXT_H
#define IPU_SIM_CORE_CONTEXT_H

#include "ipu/arch/FaultKind.h"
#include "ipu/arch/LoopPosition.h"
#include "ipu/arch/Machine.h"
#include "ipu/arch/Registers.h"
#include "llvm/ADT/STLExtras.h"
#include <array>
#include <string>

namespace ipu::sim {

struct Fault {
  Exception Type = Exception::NONE;
  std::string Cause;
  FaultKind Kind = FaultKind::Plain;

  explicit operator bool() const { return Type != Exception::NONE; }
};

/// A xoroshiro128aox generator.
struct RandomState {
  uint64_t S0 = 0, S1 = 0;
};

/// What a write to $PRNG_SEED leaves.
inline RandomState getSeededState(uint32_t Seed) {
  uint64_t S0 = uint64_t(~Seed) << 32 | Seed;
  return {S0, llvm::rotl(S0, 13)};
}

/// What an auxiliary instruction can change besides its destination. It is
/// small, so that a bundle can copy it in case its main instruction fails.
struct FloatState {
  /// The first even accumulators, which are all that most instructions use.
  std::array<float, 4> FirstAccumulators{};
  RandomState Random;
  uint32_t Status = 0;
  uint32_t Control = 0;
  uint32_t TAS = 0;
  uint8_t QuarterFormat = 0;
  uint8_t QuarterScale = 0;
  /// Which of Context::Banks is current.
  bool Bank = false;
};

/// The accumulators of a worker: two chains through 16 units.
struct AccumulatorFile {
  static constexpr unsigned UnitsPerSet = 8;
  std::array<float, 2 * UnitsPerSet> Even{}, Odd{};
};

/// A word that an instruction has loaded or stored.
struct WordAccess {
  uint32_t Address = 0, Word = 0, PC = 0;
};

/// The registers of the supervisor or of one worker.
struct Context {
  // Places in Regs, after the $m registers.
  static constexpr unsigned FirstAux = RegistersPerFile;
  /// Takes the writes to registers that drop them.
  static constexpr unsigned Sink = FirstAux + RegistersPerFile;
  /// Holds a bundle's auxiliary result while its main instruction runs.
  static constexpr unsigned Staging = Sink + 4;

  /// The places that keep what is written to them, a bit for each.
  static constexpr uint32_t WritablePlaces =
      ((1 << NumWritableMain) - 1) | ((1 << NumWritableAux) - 1) << FirstAux;
  /// Those that always read 0.
  static constexpr uint32_t ZeroPlaces =
      ~(WritablePlaces | 1 << mreg::VertexBase | 1 << mreg::WorkerBase);

  alignas(16) std::array<uint32_t, Staging + 2> Regs{};
  uint32_t RepeatCount = 0;
  FloatState Float;
  // Translated code keeps what comes before here in the host's registers.
  uint32_t PC = 0;
  uint32_t RepeatFirst = 0, RepeatEnd = 0;
  /// What RepeatCount began as.
  uint32_t RepeatTotal = 0;
  uint8_t Id = 0;
  uint8_t BreakChannel = 0;
  /// Set by a taken branch that ends a run.
  bool Jumped = false;
  /// Took its exception inside a `rpt` body.
  bool ExceptedInRepeat = false;

  // For the guards.
  /// Whether a frame has ever ended just at StackFloor.
  bool HasFilledStack = false;
  /// A bit for each of MergeLoads whose store has yet to come.
  uint8_t OpenMerges = 0;
  /// The lowest address of its stack, or 0.
  int32_t StackFloor = 0;
  /// The latest loads of a merge: outside the store routines, and in them.
  std::array<WordAccess, 2> MergeLoads;
  /// Its latest merging stores while other contexts ran, by their addresses.
  std::array<WordAccess, 4> NarrowStores;

  /// The other accumulators. An instruction writes to the bank that is not
  /// current, so that putting Float back undoes it.
  std::array<AccumulatorFile, 2> Banks;
  /// The exception that has stopped it, if any.
  Fault Stop;
  /// The first watch that it has triggered since it last stopped.
  std::optional<unsigned> WatchHit;
  LoopPosition LoopAtWatchHit;

  bool isWorker() const { return Id != SupervisorContext; }
  unsigned mask() const { return 1u << Id; }
  bool isUnrecoverable() const {
    return isFault(Stop.Type) || ExceptedInRepeat;
  }

  void noteNarrowStore(const WordAccess &New) {
    NarrowStores[New.Address / 4 % NarrowStores.size()] = New;
  }

  AccumulatorFile getAccumulators() const {
    AccumulatorFile All = Banks[Float.Bank];
    llvm::copy(Float.FirstAccumulators, All.Even.begin());
    return All;
  }
  void setAccumulators(const AccumulatorFile &All) {
    Float.Bank = !Float.Bank;
    Banks[Float.Bank] = All;
    std::copy_n(All.Even.begin(), Float.FirstAccumulators.size(),
                Float.FirstAccumulators.begin());
  }

  LoopPosition getLoop() const {
    if (!RepeatCount)
      return {};
    return {RepeatTotal - RepeatCount + 1, RepeatTotal};
  }

  /// To be called when a bundle of a `rpt` body has retired.
  void continueRepeat() {
    if (PC == RepeatEnd)
      PC = endTurn(RepeatFirst, RepeatEnd);
  }
  /// Counts a turn of the body from \p First to \p End. Returns the next PC.
  uint32_t endTurn(uint32_t First, uint32_t End) {
    return --RepeatCount ? First : End;
  }
};

} // namespace ipu::sim

#endif // IPU_SIM_CORE_CONTEXT_H
