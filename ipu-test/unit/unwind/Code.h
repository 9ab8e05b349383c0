//===-- Code.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_UNIT_UNWIND_CODE_H
#define IPU_TEST_UNIT_UNWIND_CODE_H

// Writes the instructions that make frames. Places are counted in words.

#include "ipu/arch/Instructions.h"

namespace ipu::test {

constexpr uint32_t CodeBase = 0x4c000;
constexpr uint32_t at(unsigned Place) { return CodeBase + 4 * Place; }

inline uint32_t add(uint32_t To, uint32_t From, int Amount) {
  return encode(Opcode::ADD_mms, {To, From, uint32_t(Amount)});
}
inline uint32_t mov(uint32_t To, uint32_t From) {
  return encode(Opcode::OR_mmz, {To, From, 0});
}
inline uint32_t set(uint32_t To, uint32_t Value) {
  return encode(Opcode::SETZI_mz, {To, Value});
}
inline uint32_t store(uint32_t Reg, uint32_t Base, uint32_t Word) {
  return encode(Opcode::ST32_mmmz, {Reg, Base, mreg::Zero, Word});
}
inline uint32_t load(uint32_t Reg, uint32_t Base, uint32_t Word) {
  return encode(Opcode::LD32_mmmz, {Reg, Base, mreg::Zero, Word});
}
inline uint32_t call(unsigned Place, uint32_t Link = mreg::LR) {
  return encode(Opcode::CALL_mt, {Link, at(Place)});
}
inline uint32_t jump(unsigned Place) {
  return encode(Opcode::BRI_t, at(Place));
}
inline uint32_t jumpIf(unsigned Place) {
  return encode(Opcode::BRNZ_mt, {0, at(Place)});
}
inline uint32_t br(uint32_t Reg = mreg::LR) {
  return encode(Opcode::BR_m, Reg);
}
inline uint32_t nop() { return set(14, 0); }

} // namespace ipu::test

#endif // IPU_TEST_UNIT_UNWIND_CODE_H
