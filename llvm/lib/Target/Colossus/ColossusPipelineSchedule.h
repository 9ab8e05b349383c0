//===-- ColossusPipelineSchedule.h ------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSPIPELINESCHEDULE_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSPIPELINESCHEDULE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {

class AAResults;
class MachineInstr;

/// A way to overlap each iteration of a loop with the next.
///
/// The body is cut in two, a head and a tail. The kernel runs the tail of one
/// iteration and the head of the next, in any order that their dependences
/// allow. Every latency is one issue, so two stages are enough to fill the
/// busier pipeline.
struct ColossusPipelineSchedule {
  /// The search takes cubic time, and a long body gains little.
  static constexpr unsigned MaxBodySize = 96;

  /// The number of instructions in the head.
  unsigned Cut = 0;
  /// The kernel, as indices into the body.
  SmallVector<unsigned, 16> Order;

  /// The best schedule that fits the registers, if it beats the order of Body.
  /// Body is not in SSA form, and is without its counter. HasBranch says that a
  /// branch takes the last main slot of each iteration.
  static std::optional<ColossusPipelineSchedule>
  find(ArrayRef<MachineInstr *> Body, bool HasBranch, AAResults &AA);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSPIPELINESCHEDULE_H
