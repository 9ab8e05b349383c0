//===-- LoopAccesses.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CARD_LOOPACCESSES_H
#define IPU_ACCESS_CARD_LOOPACCESSES_H

#include "ipu/access/Device.h"
#include "ipu/image/CodeStructure.h"

namespace ipu {

bool writesMain(const Image &Program, const RepeatLoop &Loop, unsigned M);

/// Whether \p Loop has an access of a kind that any of \p Watches sees.
bool mayTrigger(const Image &Program, const RepeatLoop &Loop,
                llvm::ArrayRef<Watch> Watches);

/// How many of the next \p Count iterations of \p Loop are sure to trigger none
/// of \p Watches. \p ReadMain gives an $m register at the top of the first.
uint32_t
countIterationsBeforeAccess(const Image &Program, const RepeatLoop &Loop,
                            uint32_t Count, llvm::ArrayRef<Watch> Watches,
                            llvm::function_ref<uint32_t(unsigned)> ReadMain);

} // namespace ipu

#endif // IPU_ACCESS_CARD_LOOPACCESSES_H
