//===-- ReverseStep.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_STEPPING_REVERSESTEP_H
#define IPU_ANALYSIS_STEPPING_REVERSESTEP_H

#include "ipu/access/Device.h"
#include "ipu/analysis/stepping/HistoryReader.h"

namespace ipu {

enum class ReverseStep {
  /// To just before the context's last instruction.
  Instruction,
  /// To the start of the line before, entering a call at its end.
  Into,
  /// The same, passing over calls.
  Over,
  /// To the call that made a frame.
  Out,
};

/// Finds where a step back ends, and moves nothing. A worker that gets to its
/// launch goes on in the supervisor. Nothing means the start of history.
///
/// \p Frame counts inlined calls too, and matters only for stepping out.
llvm::Expected<std::optional<HistoryEvent>>
findReverseStep(Device &Dev, const Unwinder &Program, unsigned Tile,
                unsigned Context, unsigned Frame, ReverseStep Kind,
                HistoryEvents::Check CanGoOn);

} // namespace ipu

#endif // IPU_ANALYSIS_STEPPING_REVERSESTEP_H
