//===-- Results.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TOOLS_IPU_RUN_RESULTS_H
#define IPU_TOOLS_IPU_RUN_RESULTS_H

// The files that describe a run, however it has ended.

#include "Options.h"
#include "ipu/access/Device.h"
#include "ipu/access/HostSpan.h"

namespace ipu {

struct Diagnosis;

/// Must precede the run. Has the tiles count, if any of the files needs that.
llvm::Error startCounting(Device &Dev, const RunOptions &Options);

/// Writes those of --profile and --coverage.
llvm::Error saveCounts(Device &Dev, const TileSet &Tiles,
                       llvm::ArrayRef<HostSpan> OfHost,
                       const RunOptions &Options);

/// Writes that of --json. \p Why is null if no diagnosis has been made.
llvm::Error saveResult(Device &Dev, const TileSet &Tiles, int ExitCode,
                       const Diagnosis *Why, const RunOptions &Options);

/// The same for --report.
llvm::Error saveReport(Device &Dev, const TileSet &Tiles, int ExitCode,
                       const Diagnosis *Why, const RunOptions &Options);

/// Writes that of --json for a run with no result, for the reason \p Why. It
/// replaces only an earlier result, since the name may be the very mistake.
llvm::Error saveFailure(llvm::StringRef Path, int ExitCode,
                        llvm::StringRef Why);
/// The same, but only if \p Path holds an earlier result.
llvm::Error retractResult(llvm::StringRef Path, llvm::StringRef Why);

/// Writes that of --json for a host program, which outlives its graphs.
/// \p Path has what saveResult wrote of one of them, or does not exist.
llvm::Error passResultOn(llvm::StringRef Path, int ExitCode,
                         const RunOptions &Options);

} // namespace ipu

#endif // IPU_TOOLS_IPU_RUN_RESULTS_H
