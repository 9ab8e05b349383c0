//===-- ipu-run.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Runs a program on every tile of a device, or opens it in the debugger.

#include "Output.h"
#include "Run.h"
#include "ipu/support/StandardStreams.h"
#include "llvm/Support/InitLLVM.h"
#include <csignal>

using namespace ipu;
using namespace llvm;

static Expected<int> dispatch(const RunOptions &Options) {
  if (Error E = Options.check())
    return E;
  if (Options.IsHostProgram)
    return runHostProgram(Options);
  if (Options.isOnCpu())
    return runOnCpu(Options);
  Expected<std::unique_ptr<Job>> Work =
      Options.Vertex ? makeVertexJob(Options) : makeArrayJob(Options);
  if (!Work)
    return Work.takeError();
  return Options.DebugCommands ? debugJob(**Work, Options)
                               : runJob(**Work, Options);
}

int main(int Argc, const char **Argv) {
  bool IgnoreHangUp = std::signal(SIGHUP, SIG_DFL) == SIG_IGN;
  InitLLVM Init(Argc, Argv);
  guardStandardStreams("ipu-run", CouldNotStart);
  catchStopSignals(IgnoreHangUp);
  Expected<RunOptions> Options = RunOptions::parse({Argv + 1, Argv + Argc});
  if (Options && Options->Arguments.empty())
    return 0;
  Expected<int> Code = Options ? dispatch(*Options) : Options.takeError();
  if (Code)
    return *Code;
  report(Code.takeError());
  return CouldNotStart;
}
