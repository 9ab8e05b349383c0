//===-- Rerun.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Recording history would slow every run. But a simulator repeats itself
// exactly, so a run that has gone wrong can be made again with it.

#ifndef IPU_TOOLS_IPU_RUN_RERUN_H
#define IPU_TOOLS_IPU_RUN_RERUN_H

#include "Run.h"
#include "StatusLine.h"
#include "ipu/analysis/diagnosis/Diagnosis.h"

namespace ipu {

/// Runs \p Work again in silence on a device like \p First, and replaces \p Why
/// if history shows a wrong step. It leaves \p Why alone if that would take too
/// long, fails, or is cancelled.
void diagnoseWithHistory(Device &First, const Job &Work,
                         const RunOptions &Options, const Cancellation &Cancel,
                         StatusLine &Progress, Diagnosis &Why);

} // namespace ipu

#endif // IPU_TOOLS_IPU_RUN_RERUN_H
