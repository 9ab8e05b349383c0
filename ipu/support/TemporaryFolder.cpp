//===-- TemporaryFolder.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LLVM removes only files on a signal, and a handler of our own would compete
// with the program's. So another process waits for this one's end.

#include "ipu/support/TemporaryFolder.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace ipu;
using namespace llvm;

TemporaryFolder::TemporaryFolder(StringRef Path)
    : Path(Path), Owner(getpid()) {}

std::error_code TemporaryFolder::startCleaner() {
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC))
    return errnoAsErrorCode();
  Lifeline = Pipe[1];

  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_adddup2(&Actions, Pipe[0], STDIN_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&Actions, STDERR_FILENO + 1);
  // In a group of its own, it is spared the signals that are sent to ours.
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETPGROUP);
  const char *Arguments[] = {"sh", "-c", "read _; exec /bin/rm -rf -- \"$0\"",
                             Path.c_str(), nullptr};
  int Failure = posix_spawn(&Cleaner, "/bin/sh", &Actions, &Attributes,
                            const_cast<char **>(Arguments), environ);
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Actions);
  close(Pipe[0]);
  return {Failure, std::generic_category()};
}

Expected<std::unique_ptr<TemporaryFolder>> TemporaryFolder::create() {
  SmallString<128> Parent;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Parent);
  sys::fs::make_absolute(Parent);
  std::string Path = (Parent + "/ipu-XXXXXX").str();
  if (!mkdtemp(Path.data()))
    return makeError("cannot make a temporary folder in {0}: {1}", Parent,
                     errnoAsErrorCode().message());
  std::unique_ptr<TemporaryFolder> Result(new TemporaryFolder(Path));
  if (std::error_code Code = Result->startCleaner())
    return makeError("cannot run /bin/sh: {0}", Code.message());
  return Result;
}

TemporaryFolder::~TemporaryFolder() {
  // A forked copy of the program leaves the folder to its parent.
  bool IsOurs = Owner == getpid();
  if (IsOurs)
    sys::fs::remove_directories(Path);
  if (IsOurs && Cleaner > 0) {
    kill(Cleaner, SIGKILL);
    sys::RetryAfterSignal(-1, waitpid, Cleaner, nullptr, 0);
  }
  if (Lifeline >= 0)
    close(Lifeline);
}
