//===-- Schedule.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Times an exchange, and writes each tile's code for it. A word on the fabric
// has no address, so the receiver must name its sender in the very cycle.

#ifndef IPU_POPLAR_LOWER_SCHEDULE_H
#define IPU_POPLAR_LOWER_SCHEDULE_H

#include "ipu/poplar/lower/Plan.h"

namespace poplar::core {

/// Whole words from one tile to another.
struct Message {
  unsigned Sender, Receiver;
  Word From, To;
  uint32_t Words;

  auto source() const { return std::tuple(Sender, From.key(), Words); }
};

/// With fewer receivers, each is sent its own copy. Multicasts that overlap, as
/// in a stencil, would wait for each other across the whole chip.
constexpr size_t LeastMulticast = 9;

/// Adds the steps that deliver \p Messages. They are sorted by source, and no
/// receiver has the same source twice.
void scheduleExchange(Plan &P, llvm::ArrayRef<Message> Messages);

/// \p Operand has been resolved.
uint32_t encodeExchange(const ExchangeInstruction &I, uint32_t Operand);

} // namespace poplar::core

#endif // IPU_POPLAR_LOWER_SCHEDULE_H
