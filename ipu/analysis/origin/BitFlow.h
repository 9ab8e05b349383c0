//===-- BitFlow.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Tells a move from a computation, bit by bit.
//
// A tile stores nothing less than a word, so a byte travels by shifts, masks
// and merges. Those are the same instructions that compute. A bit counts as
// moved if all that it has met on the way is constants that leave it alone:
//
//   ld32 $m3, ...           the old word
//   xor  $m5, $m3, $m1      $m1 has the new byte
//   and  $m5, $m5, 0xff
//   xor  $m3, $m3, $m5      bits 0-7 are those of $m1, and the rest are loaded

#ifndef IPU_ANALYSIS_ORIGIN_BITFLOW_H
#define IPU_ANALYSIS_ORIGIN_BITFLOW_H

#include "ipu/analysis/origin/RegisterHistory.h"

namespace ipu::origin {

/// Neighbouring bits of the value that a write has left.
struct WrittenBits {
  const RegisterWrite *By;
  BitField Bits;
};

class BitFlow {
public:
  explicit BitFlow(RegisterHistory &Registers) : Registers(Registers) {}

  /// Goes back through moves, to the write that loaded or made \p Wanted. A
  /// byte or half that has been widened is followed without what was added.
  WrittenBits findMaker(WrittenBits Wanted);

  /// The load that one bit has come from, and the bit of memory that it read.
  std::optional<std::pair<const RegisterWrite *, uint32_t>>
  findLoaded(const RegisterWrite &By, unsigned Index);

  /// Whether all of \p Wanted is spelled out in instructions.
  bool isConstant(WrittenBits Wanted);

private:
  struct Bit {
    const RegisterWrite *By;
    unsigned Index;

    bool isSet() const { return By->Value >> Index & 1; }
    bool operator==(const Bit &Other) const {
      return By == Other.By && Index == Other.Index;
    }
  };
  using Sources = llvm::SmallVector<std::optional<Bit>, 32>;

  /// A word that an instruction reads.
  struct Input {
    /// Not set for a constant.
    std::optional<unsigned> Reg;
    uint32_t Value;
  };
  static Input getInput(const RegisterWrite &W, unsigned Operand,
                        unsigned Word);
  static std::array<Input, 2> getSides(const RegisterWrite &W);
  static std::optional<std::pair<Input, unsigned>>
  findMove(const RegisterWrite &W, unsigned Index);

  uint32_t getFixed(const RegisterWrite &W, unsigned Depth);
  uint32_t getFixed(const RegisterWrite &Reader, Input In, unsigned Depth);
  std::array<uint32_t, 2> getFixedSides(const RegisterWrite &W, unsigned Depth);
  bool isConstant(const RegisterWrite &W, uint32_t Mask, unsigned Depth);

  std::optional<Bit> findPlainSource(Bit B);
  std::optional<Bit> cancelTerms(Bit B);
  std::optional<Bit> findSource(Bit B);
  Bit findRoot(Bit B);
  static std::optional<WrittenBits> join(WrittenBits Wanted,
                                         const Sources &Each);
  static std::optional<WrittenBits> joinLoads(const Sources &Roots);

  RegisterHistory &Registers;
  std::map<std::pair<const RegisterWrite *, unsigned>, uint32_t> Fixed;
};

} // namespace ipu::origin

#endif // IPU_ANALYSIS_ORIGIN_BITFLOW_H
