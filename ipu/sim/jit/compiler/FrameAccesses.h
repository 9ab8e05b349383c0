//===-- FrameAccesses.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_JIT_COMPILER_FRAMEACCESSES_H
#define IPU_SIM_JIT_COMPILER_FRAMEACCESSES_H

// Much of what compiled code loads and stores is at a constant offset from $sp.
// Those accesses of a block can share one look at the page tables.

#include "ipu/sim/jit/Region.h"

namespace ipu::sim::jit {

/// The offset from $sp of the one access of \p S, if that is an aligned
/// constant.
std::optional<uint32_t> getFrameOffset(const Step &S);

/// Such accesses, over steps between which $sp stays the same.
struct FrameAccesses {
  /// How many steps they span.
  size_t Length = 0;
  /// The end of the highest, as an offset.
  uint32_t Size = 0;
  bool HasStore = false;
};

/// Those that begin with the first of \p Steps, if there are several, and they
/// have always been seen to lie in one page.
std::optional<FrameAccesses> findFrameAccesses(llvm::ArrayRef<Step> Steps);

/// Whether the access of \p S, which is in the frame, would tell an AccessLog
/// nothing new after those of \p Earlier, which had the same $sp.
bool repeatsFrameAccess(const Step &S, llvm::ArrayRef<Step> Earlier);

} // namespace ipu::sim::jit

#endif // IPU_SIM_JIT_COMPILER_FRAMEACCESSES_H
