//===-- Translator.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_JIT_TRANSLATOR_H
#define IPU_SIM_JIT_TRANSLATOR_H

#include "ipu/sim/jit/Compiler.h"
#include "ipu/sim/jit/FormRegions.h"
#include <atomic>
#include <future>
#include <mutex>

namespace ipu::sim::jit {

struct Translation;

/// A way into a translation.
struct EntryPoint {
  Place Where;
  /// Among those of Owner.
  unsigned Index;
  const Translation *Owner;
  /// An earlier one with the same PC.
  const EntryPoint *Older;
};

struct Translation {
  Region Source;
  RegionCode Run = nullptr;
  /// Counts from 0.
  unsigned Number = 0;
  std::vector<EntryPoint> Entries = {};
};

/// Decides what to translate, and keeps the translations of a device. They are
/// of code, and not of an image, so any tile that has that code can use them.
///
/// It works in rounds. Once tiles have interpreted enough, they record a trace,
/// whose new regions are then compiled on another thread. Any thread may make
/// any call.
class Translator {
public:
  /// If \p IsEager, it translates all that runs, and tiles wait for that.
  Translator(const Architecture &Arch, bool IsEager);
  ~Translator();

  unsigned getCount() const { return Count.load(std::memory_order_acquire); }
  /// The latest entry at \p PC, which is executable. Needs a getCount() first
  /// that is not 0.
  const EntryPoint *getEntries(uint32_t PC) const {
    return Index->Entries[getWord(PC)].load(std::memory_order_acquire);
  }
  /// Likewise, how many instructions lead from \p PC to an entry if no branch
  /// is taken, or 0. It is only a hint, since tiles may have other code there.
  unsigned getLead(uint32_t PC) const {
    return Index->Leads[getWord(PC)].load(std::memory_order_relaxed);
  }

  /// Takes over \p Heat, a count of interpreted instructions, unless it is too
  /// small to be worth the contention. Returns whether it has.
  bool takeHeat(uint64_t &Heat) {
    if (Heat < Tuned.HeatBatch)
      return false;
    addHeat(std::exchange(Heat, 0));
    return true;
  }

  bool isRecording() const {
    return Stage.load(std::memory_order_relaxed) == Recording;
  }
  /// Has \p Extend add up to so many steps to the trace, unless another thread
  /// is doing that.
  void record(llvm::function_ref<void(Trace &, uint64_t Steps)> Extend);

  /// Why it has given up translating, only once.
  std::optional<std::string> takeFailure();

private:
  enum StageKind { Counting, Recording, Compiling, Finished };
  struct Tuning {
    /// The heat that starts the first round, and one after a fruitful round.
    uint64_t FirstHeat, LaterHeat;
    uint64_t HeatBatch;
    uint64_t TraceLength;
    Thresholds Wanted;
    std::launch Launch;
  };
  static const Tuning InBackground, Eagerly;

  static constexpr size_t NumWords = NumCodePages * CodePageSize / 4;
  static size_t getWord(uint32_t PC) { return (PC - LowestAddress) / 4; }
  struct ByWord {
    std::array<std::atomic<const EntryPoint *>, NumWords> Entries;
    std::array<std::atomic<uint8_t>, NumWords> Leads;
  };

  void addHeat(uint64_t More);
  void endRecording();
  void compileTrace();
  llvm::Error translate(Region R);
  void addLeads(const Translation &New);

  const Architecture &Arch;
  const Tuning &Tuned;
  std::atomic<StageKind> Stage = Counting;
  std::atomic<unsigned> Count = 0;
  std::unique_ptr<ByWord> Index;

  /// Guards the next group, which is the job's alone while Compiling.
  alignas(64) std::mutex Mutex;
  uint64_t Heat = 0, WantedHeat;
  Trace Sample;
  std::optional<std::string> Failure;

  std::unique_ptr<Compiler> Backend;
  std::vector<std::unique_ptr<Translation>> Translations;
  std::atomic<bool> IsCancelled = false;
  std::future<void> Job;
};

} // namespace ipu::sim::jit

#endif // IPU_SIM_JIT_TRANSLATOR_H
