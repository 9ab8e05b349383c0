//===-- Cleaner.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LLVM removes only files on a signal, and no handler sees SIGKILL. So another
// process waits for this one's end.

#include "ipu/support/Cleaner.h"
#include "ipu/support/Errors.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace ipu;
using namespace llvm;

Cleaner::Cleaner() : Owner(getpid()) {}

bool Cleaner::isOurs() const { return Owner == getpid(); }

Expected<std::unique_ptr<Cleaner>> Cleaner::start(StringRef Path) {
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC))
    return errorCodeToError(errnoAsErrorCode());
  std::unique_ptr<Cleaner> New(new Cleaner);
  New->Lifeline = Pipe[1];

  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_adddup2(&Actions, Pipe[0], STDIN_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&Actions, STDERR_FILENO + 1);
  // In a group of its own, it is spared the signals that are sent to ours.
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETPGROUP);
  const std::string Name = Path.str();
  const char *Arguments[] = {"sh", "-c", "read _; exec /bin/rm -rf -- \"$0\"",
                             Name.c_str(), nullptr};
  int Failure = posix_spawn(&New->Process, "/bin/sh", &Actions, &Attributes,
                            const_cast<char **>(Arguments), environ);
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Actions);
  close(Pipe[0]);
  if (Failure)
    return makeError("cannot run /bin/sh: {0}", sys::StrError(Failure));
  return New;
}

Cleaner::~Cleaner() {
  if (isOurs() && Process > 0) {
    kill(Process, SIGKILL);
    sys::RetryAfterSignal(-1, waitpid, Process, nullptr, 0);
  }
  close(Lifeline);
}
