//===-- StandardStreams.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/support/StandardStreams.h"
#include "llvm/Support/WithColor.h"
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

static const char *ProgramName;
static int FailureStatus;

static void checkStreams() {
  outs().flush();
  // LLDB prints through stdio, which does not keep the cause.
  bool IsLost = outs().has_error() || std::ferror(stdout);
  if (IsLost)
    WithColor::error(errs(), ProgramName)
        << "cannot write standard output"
        << (outs().has_error() ? ": " + outs().error().message() : "") << "\n";
  if (IsLost || errs().has_error())
    _exit(FailureStatus);
}

void ipu::guardStandardStreams(const char *Program, int Status) {
  // Each is opened the wrong way round, so that using it still fails.
  for (int Descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(Descriptor, F_GETFD) < 0)
      open("/dev/null", Descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);

  // These are to fail the write, and not the process. Unlike SIG_IGN, a handler
  // does not pass to the programs that this one starts.
  for (int Signal : {SIGPIPE, SIGXFSZ})
    std::signal(Signal, [](int) {});

  // The streams abort if they are destroyed with an error. What is made before
  // this call to atexit is destroyed after its function has run.
  outs();
  errs();
  ProgramName = Program;
  FailureStatus = Status;
  std::atexit(checkStreams);
}
