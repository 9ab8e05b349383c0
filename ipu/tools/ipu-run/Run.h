//===-- Run.h ---------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TOOLS_IPU_RUN_RUN_H
#define IPU_TOOLS_IPU_RUN_RUN_H

// The ways to carry out a job. Each returns the exit code.

#include "Cancellation.h"
#include "Job.h"

namespace ipu {

/// The timeout counts from here, unless \p Whole has been counting it.
llvm::Expected<int> runJob(const Job &Work, const RunOptions &Options,
                           const Cancellation *Whole = nullptr);

/// Opens it in LLDB, and waits for that to end.
llvm::Expected<int> debugJob(const Job &Work, const RunOptions &Options);

/// Runs or debugs a Poplar program, whose graphs are the jobs.
llvm::Expected<int> runHostProgram(const RunOptions &Options);
/// The Cpu device has no tile to prepare or to save.
llvm::Expected<int> runOnCpu(const RunOptions &Options);

/// A job's program on its device, stopped at its start.
struct LoadedJob {
  std::unique_ptr<Device> Dev;
  TileSet Tiles;

  /// If it is cancelled, it leaves some tiles out, and prepare() says so.
  static llvm::Expected<LoadedJob> create(const Job &Work,
                                          const RunOptions &Options,
                                          const Cancellation &Cancel);

  /// Has \p Work prepare the tiles. Returns false if that was cancelled.
  llvm::Expected<bool> prepare(const Job &Work, const Cancellation &Cancel);
};

/// The path of a file of the toolchain, given from the folder of ipu-run.
std::string getToolchainPath(llvm::StringRef Relative);

} // namespace ipu

#endif // IPU_TOOLS_IPU_RUN_RUN_H
