//===-- HostRun.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_HOST_HOSTRUN_H
#define IPU_HOST_HOSTRUN_H

// The Cpu device: a program of the host's, with a process for each tile.

#include "ipu/access/ChipRun.h"

namespace ipu {

struct HostRunResult {
  /// A stop is a fault.
  ChipRun::Result Result;
  /// That of the lowest tile whose status is not 0.
  int ExitStatus = 0;
  /// What became of the tiles that did not exit, faults first.
  std::vector<std::pair<TileSet, std::string>> Unfinished;
};

/// Between one barrier and the next, \p Write gets the tiles' output in their
/// order. The process must have no other thread.
llvm::Expected<HostRunResult>
runOnHost(const DeviceSpec &Spec, const std::string &Executable,
          llvm::ArrayRef<std::string> Arguments,
          llvm::function_ref<bool()> IsCancelled,
          llvm::function_ref<void(const TileOutput &)> Write);

} // namespace ipu

#endif // IPU_HOST_HOSTRUN_H
