//===-- Dispatcher.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_JIT_DISPATCHER_H
#define IPU_SIM_JIT_DISPATCHER_H

#include "llvm/ADT/SmallVector.h"
#include <cstdint>

namespace ipu::sim {

struct Context;
class Memory;
class Tile;

namespace jit {

struct EntryPoint;
class Trace;
struct Translation;
class Translator;

/// One tile's way into the translations that its device shares. It runs those
/// that match the tile's code, and interprets the rest.
class Dispatcher {
public:
  explicit Dispatcher(Translator *Shared) : Shared(Shared) {}

  explicit operator bool() const { return Shared; }

  /// As Tile::runStretch.
  uint64_t run(Tile &T, Context &C, uint64_t Fuel);

private:
  void followCode(const Memory &Mem);
  uint64_t runTranslated(Tile &T, Context &C, uint64_t Fuel);
  uint64_t rest(Tile &T, Context &C, uint64_t Fuel);
  const EntryPoint *find(Tile &T, const Context &C);
  bool judge(Memory &Mem, const Translation &Code);
  uint64_t record(Tile &T, Context &C, uint64_t Fuel, Trace &Sample);
  uint64_t recordIfDue(Tile &T, Context &C, uint64_t Fuel);

  enum Verdict : uint8_t { Unknown, Matches, Differs };

  Translator *Shared;
  /// By the number of a translation, for this version of the tile's code.
  llvm::SmallVector<Verdict, 0> Verdicts;
  uint64_t CodeVersion = 0;
  /// How many instructions those took to compare.
  uint64_t Compared = 0;

  // These count in the time that it takes to interpret an instruction.

  /// What translations have saved of late, less what looking for them has cost.
  int64_t Balance = 0;
  /// How long to only interpret, since the balance has become a debt.
  uint64_t Rest = 0;
  /// The work that a translation might have saved, and Shared has not taken.
  uint64_t Heat = 0;
};

} // namespace jit
} // namespace ipu::sim

#endif // IPU_SIM_JIT_DISPATCHER_H
