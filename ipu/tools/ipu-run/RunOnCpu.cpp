//===-- RunOnCpu.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Output.h"
#include "Run.h"
#include "ipu/host/HostProgram.h"
#include "ipu/host/HostRun.h"

using namespace ipu;
using namespace llvm;

Expected<int> ipu::runOnCpu(const RunOptions &Options) {
  Expected<std::unique_ptr<HostProgram>> P = HostProgram::open(
      Options.Arguments.front(), getToolchainPath("../lib/ipu-host"));
  if (!P)
    return P.takeError();

  ProgramOutput Output(Options.Device->tileCount(), Options.Merge);
  Cancellation Cancel(Options.TimeoutSeconds);
  StatusLine Progress;
  Expected<HostRunResult> End = runOnHost(
      *Options.Device, (*P)->executable(), Options.Arguments,
      [&] {
        Output.write({}, Progress);
        Progress.update([] { return "running"; });
        return Cancel.isRequested();
      },
      [&](const TileOutput &Written) { Output.write(Written, Progress); });
  Progress.makeWay();
  Output.finish();
  if (!End)
    return End.takeError();
  if (End->Result.Kind == ChipRun::Result::Ended)
    return End->ExitStatus;
  int Code = Cancel.reportEnd(End->Result);
  for (const auto &[Tiles, What] : End->Unfinished)
    errs() << "  " << Tiles.describe() << ": " << printable(What) << "\n";
  return Code;
}
