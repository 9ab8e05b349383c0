//===-- Lanes.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_LANES_H
#define IPU_SIM_CHECK_LANES_H

// The elements of a floating-point instruction's operands.

#include "ipu/sim/check/Operations.h"

namespace ipu::sim {

/// Element \p Lane, of \p Bits bits, of the registers from \p Place on.
inline uint32_t getElement(const RegisterValues &Regs, unsigned Place,
                           unsigned Bits, unsigned Lane) {
  return BitField{uint8_t(Lane * Bits % 32), uint8_t(Bits)}.get(
      Regs[Place + Lane * Bits / 32]);
}

/// Calls \p Visit with the size and the value of each element that \p I reads
/// for \p Lane of its result, or without one of every element.
template <typename Function>
void forEachInput(const Operation &O, const Op &I, const RegisterValues &Regs,
                  std::optional<unsigned> Lane, Function Visit) {
  const InstructionForm &Form = *O.Form;
  unsigned Fold = Form.InputLanes / Form.ResultLanes;
  for (auto [N, Operand] : llvm::enumerate(Form.Operands)) {
    unsigned Bits = Operand.getElementBits();
    if (!Operand.IsRead || !Bits)
      continue;
    unsigned First = 0, Count = 32 * Operand.numRegisters() / Bits;
    if (Operand.Kind >= OperandKind::ABroadcast) {
      First = Operand.Kind == OperandKind::ABroadcastHigh;
      Count = 1;
    } else if (Lane && !(Form.Computes == Formula::Clamp &&
                         N == Form.Operands.size() - 1)) {
      First = *Lane * Fold;
      Count = Fold;
    }
    for (unsigned Each = First; Each != First + Count; ++Each)
      Visit(Bits, getElement(Regs, I.Source[N], Bits, Each));
  }
}

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_LANES_H
