//===-- Launcher.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_POD_LAUNCHER_H
#define IPU_ACCESS_POD_LAUNCHER_H

#include "ipu/access/pod/Pod.h"

namespace ipu {

/// Gives null unless a launcher such as `mpirun` has started several ranks.
/// Then only rank 0 returns. The others serve its pod, and exit when that is
/// destroyed. Should a rank be lost, all exit with \p FailureStatus.
llvm::Expected<std::unique_ptr<Pod>> joinPod(const char *Program,
                                             int FailureStatus);

/// Rank 0 calls this when it gets a signal to stop, so that the other ranks do
/// not pass it the same one again. A handler may do so.
void noteStopSignal(int Signal);

} // namespace ipu

#endif // IPU_ACCESS_POD_LAUNCHER_H
