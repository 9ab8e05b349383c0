//===-- Core.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_UNIT_SIM_CORE_H
#define IPU_TEST_UNIT_SIM_CORE_H

#include "ipu/sim/core/Tile.h"

namespace ipu::test {

/// The value of an operand of any width.
using Bits = unsigned __int128;

/// Lanes, least significant first.
template <typename Lane> Bits pack(llvm::ArrayRef<Lane> Lanes) {
  Bits Value = 0;
  std::memcpy(&Value, Lanes.data(), Lanes.size() * sizeof(Lane));
  return Value;
}
template <typename Lane> Lane lane(Bits Value, unsigned N) {
  return llvm::bit_cast<std::array<Lane, 16 / sizeof(Lane)>>(Value)[N];
}
constexpr auto words = pack<uint32_t>;
constexpr auto singles = pack<float>;
constexpr auto halfBits = pack<uint16_t>;
/// Rounded by APFloat.
Bits halves(llvm::ArrayRef<double> Lanes);

/// The bits of $FP_STS.
enum : uint32_t { Invalid = 1, DivideByZero = 2, Overflow = 4 };

std::vector<const InstructionForm *> formsOf(llvm::StringRef Mnemonic);
/// The form with the fewest constants and broadcasts.
const InstructionForm &plainFormOf(llvm::StringRef Mnemonic);

/// Executes single instructions on one tile.
class Core {
public:
  explicit Core(ArchKind Kind = ArchKind::IPU21);

  /// Gives each register operand registers of its own. \p Inputs has a value
  /// for each operand that is read. Returns the first operand, afterwards.
  Bits run(const InstructionForm &Form, llvm::ArrayRef<Bits> Inputs);
  Bits run(llvm::StringRef Mnemonic, llvm::ArrayRef<Bits> Inputs = {}) {
    return run(plainFormOf(Mnemonic), Inputs);
  }
  /// A register operand of the latest instruction.
  Bits operand(unsigned N) const;

  /// The worker's control registers.
  void put(unsigned Index, uint32_t Value) { Tile.put(Worker, Index, Value); }
  uint32_t get(unsigned Index) { return *Tile.get(Worker, Index); }
  uint32_t takeFlags();

  void store(uint32_t Address, Bits Value, unsigned Size = 16);
  Bits load(uint32_t Address, unsigned Size) const;

  sim::Tile Tile;
  sim::Context &Worker;
  /// Of the latest instruction.
  sim::Fault Fault;

private:
  std::array<llvm::MutableArrayRef<uint32_t>, MaxOperands> Operands;
};

} // namespace ipu::test

#endif // IPU_TEST_UNIT_SIM_CORE_H
