//===-- Weights.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_ISA_WEIGHTS_H
#define IPU_SIM_ISA_WEIGHTS_H

#include "ipu/sim/core/Code.h"
#include <array>
#include <cstdint>
#include <memory>

namespace ipu::sim {

/// The weight registers of a tile. Many instructions use one load of weights,
/// so they are also kept as numbers, which a copy does not take with it.
class WeightFile {
public:
  static constexpr unsigned NumUnits = 16, RegistersPerUnit = 4;
  using Registers = std::array<uint64_t, NumUnits * RegistersPerUnit>;

  enum Encoding : uint8_t { None, Single, Half, F152, F143 };
  /// By element and then by unit, so that a vector serves several units.
  struct alignas(32) Numbers {
    double At[RegistersPerUnit * sizeof(uint64_t)][NumUnits];
  };

  WeightFile() = default;
  WeightFile(const WeightFile &Other) : Bits(Other.Bits) {}
  WeightFile &operator=(const WeightFile &Other) {
    edit() = Other.Bits;
    return *this;
  }

  const Registers &get() const { return Bits; }
  Registers &edit() {
    DecodedAs = None;
    return Bits;
  }

  /// Denormal singles are flushed, and a NaN becomes any NaN.
  const Numbers &getNumbers(Encoding As) {
    if (LLVM_UNLIKELY(DecodedAs != As))
      decode(As);
    return *Decoded;
  }

private:
  IPU_SLOW_PATH void decode(Encoding As);

  Registers Bits{};
  Encoding DecodedAs = None;
  std::unique_ptr<Numbers> Decoded;
};

} // namespace ipu::sim

#endif // IPU_SIM_ISA_WEIGHTS_H
