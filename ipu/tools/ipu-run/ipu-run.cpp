//===-- ipu-run.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Runs a program on every tile of a device, or opens it in the debugger.

#include "Output.h"
#include "Results.h"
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

/// Reports \p E, and returns its text.
static std::string reportAndKeep(Error E) {
  std::string Why = toString(std::move(E));
  report(createStringError(Why));
  return Why;
}

static int refuse(Error E, ArrayRef<const char *> Arguments) {
  if (Error Unsaved = retractResult(RunOptions::guessResultPath(Arguments),
                                    reportAndKeep(std::move(E))))
    report(std::move(Unsaved));
  return CouldNotStart;
}

static int run(const RunOptions &Options) {
  // Nothing can be written after SIGKILL.
  Error E = retractResult(Options.ResultPath, "the run has not finished");
  Expected<int> Code = E ? Expected<int>(std::move(E)) : dispatch(Options);
  if (Code)
    return *Code;
  if (Error Unsaved = saveFailure(Options.ResultPath, CouldNotStart,
                                  reportAndKeep(Code.takeError())))
    report(std::move(Unsaved));
  return CouldNotStart;
}

int main(int Argc, const char **Argv) {
  bool IgnoreHangUp = std::signal(SIGHUP, SIG_DFL) == SIG_IGN;
  InitLLVM Init(Argc, Argv);
  guardStandardStreams("ipu-run", CouldNotStart);
  catchStopSignals(IgnoreHangUp);
  Expected<std::unique_ptr<Pod>> Shared = joinPod("ipu-run", CouldNotStart);
  const ArrayRef<const char *> Arguments(Argv + 1, Argv + Argc);
  if (!Shared)
    return refuse(Shared.takeError(), Arguments);
  Expected<RunOptions> Options = RunOptions::parse(Arguments);
  if (!Options)
    return refuse(Options.takeError(), Arguments);
  Options->Shared = Shared->get();
  return Options->Arguments.empty() ? 0 : run(*Options);
}
