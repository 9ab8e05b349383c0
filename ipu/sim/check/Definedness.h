//===-- Definedness.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_DEFINEDNESS_H
#define IPU_SIM_CHECK_DEFINEDNESS_H

// Follows, bit by bit, the values that come from memory which was never
// written. Copying one is harmless, so only the Checker says when one matters.

#include "ipu/sim/check/Bits.h"
#include "ipu/sim/check/Shadow.h"
#include "ipu/sim/check/Span.h"

namespace ipu::sim {

class Definedness {
public:
  struct Cell {
    uint32_t Undefined;
    Origin From;
  };

  /// The shadows that an instruction gives to its destination.
  struct Result {
    unsigned Place = Context::Sink, Count = 0;
    std::array<Bits, 2> Words;
  };

  /// \p Written has the words that have a value already.
  explicit Definedness(ShadowBits Written = {}) : Defined(std::move(Written)) {}

  // Memory.

  Cell getWord(uint32_t Address) const {
    return Defined.test(Address) ? Cell() : findWord(Address & ~3);
  }
  void setWord(uint32_t Address, Cell New);
  bool isDefined(uint32_t Address, unsigned Size) const {
    return Defined.test(Address, (Size + 3) / 4);
  }
  /// Returns false if it has to leave that to defineWords.
  bool defineQuickly(uint32_t Address, unsigned Size) {
    return isDefined(Address, Size) || Defined.setQuickly(Address, Size / 4);
  }
  void defineWords(Span Words) { Defined.assign(Words.Begin, Words.End, true); }
  void define(Span Bytes);
  /// Makes whole words undefined. \p First is the origin of the first.
  void poison(Span Words, Origin First);

  // Registers.

  /// The places with undefined bits, as a mask. evaluate() has nothing to do
  /// for an instruction that has none of them.
  uint32_t getTainted(unsigned Context) const {
    const Registers &R = Contexts[Context];
    return R.Tainted | uint32_t(R.AccumulatorsFrom.has_value())
                           << AccumulatorPlace;
  }
  const Bits &getRegister(unsigned Context, unsigned Place) const {
    return Contexts[Context].Regs[Place];
  }
  void setRegister(unsigned Context, unsigned Place, const Bits &New);
  void defineRegister(unsigned Context, unsigned Place) {
    if (Place < Context::Sink && Contexts[Context].Tainted >> Place & 1)
      setRegister(Context, Place, {});
  }
  void defineRegisters(unsigned Context) { Contexts[Context] = {}; }

  // Instructions, once they have retired.

  LLVM_ATTRIBUTE_ALWAYS_INLINE void access(unsigned Context, const Access &A) {
    // Nearly every access has defined words that replace defined words.
    if (!isDefined(A.Address, A.Size) ||
        (uint64_t(getTainted(Context)) >> A.Place &
         ((1 << (A.Size + 3) / 4) - 1)))
      A.IsStore ? store(Context, A) : load(Context, A);
  }

  /// For \p I, which accesses no memory and has read \p Before.
  Result evaluate(Tile &T, unsigned Context, const Operation &O, const Op &I,
                  const RegisterValues &Before);
  void assign(unsigned Context, const Result &R);
  /// Does both for \p I, which \p C is sure to retire next.
  void follow(Tile &T, const Context &C, const Operation &O, const Op &I) {
    assign(C.Id, evaluate(T, C.Id, O, I, C.Regs));
  }

private:
  struct Registers {
    std::array<Bits, std::tuple_size_v<RegisterValues>> Regs;
    uint32_t Tainted = 0;
    /// Zero where defined, and NaN elsewhere.
    AccumulatorFile Accumulators;
    /// Empty while all are defined.
    std::optional<Origin> AccumulatorsFrom;
  };

  Cell findWord(uint32_t Address) const;
  void fill(Span Words, Cell First);
  void load(unsigned Context, const Access &A);
  void store(unsigned Context, const Access &A);

  /// The words that are wholly defined, whatever Cells says.
  ShadowBits Defined;
  /// An origin that counts bytes is kept less its word's address, so that the
  /// words of a frame or an array have one cell.
  ShadowMemory<Cell> Cells;
  std::array<Registers, NumContexts> Contexts;
  uint32_t NumSources = 0;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_DEFINEDNESS_H
