//===-- ipu-run.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Runs a program on every tile of a device, or opens it in the debugger.

#include "Output.h"
#include "Run.h"
#include "ipu/access/pod/Launcher.h"
#include "ipu/support/Errors.h"
#include "ipu/support/StandardStreams.h"
#include "llvm/Support/InitLLVM.h"
#include <csignal>

using namespace ipu;
using namespace llvm;

static Expected<int> dispatch(const RunOptions &Options) {
  if (Error E = Options.check())
    return E;
  if (Options.Shared && Options.DebugCommands)
    return makeError("--debug is for one process: start ipu-server under the "
                     "launcher, and connect the debugger to it");
  if (Options.Shared && (Options.isOnCpu() || Options.Vertex))
    return makeError("{0} is for one process: start it without a launcher",
                     Options.Vertex ? "--vertex" : "the Cpu device");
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

static Expected<int> run(ArrayRef<const char *> Arguments, Pod *Shared) {
  Expected<RunOptions> Options = RunOptions::parse(Arguments);
  if (!Options)
    return Options.takeError();
  Options->Shared = Shared;
  return Options->Arguments.empty() ? 0 : dispatch(*Options);
}

int main(int Argc, const char **Argv) {
  bool IgnoreHangUp = std::signal(SIGHUP, SIG_DFL) == SIG_IGN;
  InitLLVM Init(Argc, Argv);
  guardStandardStreams("ipu-run", CouldNotStart);
  catchStopSignals(IgnoreHangUp);
  Expected<std::unique_ptr<Pod>> Shared = joinPod("ipu-run", CouldNotStart);
  Expected<int> Code =
      Shared ? run({Argv + 1, Argv + Argc}, Shared->get()) : Shared.takeError();
  if (Code)
    return *Code;
  report(Code.takeError());
  return CouldNotStart;
}
