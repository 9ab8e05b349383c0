//===-- PackedAddresses.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_PACKEDADDRESSES_H
#define IPU_ARCH_PACKEDADDRESSES_H

#include "ipu/arch/Registers.h"
#include "llvm/Support/MathExtras.h"
#include <array>

namespace ipu {

/// The three 21-bit addresses in a register pair.
class PackedAddresses {
public:
  using Word = uint32_t;
  enum Which { FirstLoad, SecondLoad, Store };

  PackedAddresses() = default;
  PackedAddresses(Word Low, Word High) : Words{Low, High} {}

  Word get(Which W) const {
    if (W != Store)
      return Address.get(Words[W]);
    return StoreLow.get(Words[0]) | StoreHigh.get(Words[1]) << StoreLow.Width;
  }

  void set(Which W, Word Value) {
    if (W != Store)
      return replace(Words[W], Address, Value);
    replace(Words[0], StoreLow, Value);
    replace(Words[1], StoreHigh, Value >> StoreLow.Width);
  }

private:
  static void replace(Word &In, BitField Field, Word Value) {
    In = (In & ~Field.mask()) | Field.make(Value);
  }

  static constexpr BitField Address{0, 21}, StoreLow{21, 11}, StoreHigh{21, 10};
  std::array<Word, 2> Words;
};

/// In accesses: 1 for a \p Choice of 0, and else one of the three 10-bit
/// strides in \p Strides.
constexpr int32_t getPackedStride(uint32_t Strides, unsigned Choice) {
  return Choice ? llvm::SignExtend32<10>(Strides >> 10 * (Choice - 1)) : 1;
}

} // namespace ipu

#endif // IPU_ARCH_PACKEDADDRESSES_H
