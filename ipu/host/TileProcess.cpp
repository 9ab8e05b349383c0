//===-- TileProcess.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/host/TileProcess.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace ipu;
using namespace llvm;

/// A pipe holds no more, and a tile that never stops writing must not keep us.
static constexpr size_t MostBytesAtOnce = 1 << 20;

TileProcess::~TileProcess() {
  if (Pid > 0 && !EndStatus) {
    kill(Pid, SIGKILL);
    sys::RetryAfterSignal(-1, waitpid, Pid, nullptr, 0);
  }
  for (int D : Descriptors)
    if (D >= 0)
      close(D);
}

Error TileProcess::start(const DeviceSpec &Spec, const std::string &Executable,
                         ArrayRef<std::string> Arguments) {
  // The last pair carries the reason why exec failed.
  int Pairs[NumDescriptors + 1][2] = {{-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}};
  auto &[Reason, ReasonWriter] = Pairs[NumDescriptors];
  auto CloseRest = make_scope_exit([&] {
    for (auto &Pair : Pairs)
      for (int D : Pair)
        if (D >= 0)
          close(D);
  });
  std::vector<char *> Argv;
  for (const std::string &Argument : Arguments)
    Argv.push_back(const_cast<char *>(Argument.c_str()));
  Argv.push_back(nullptr);
  pid_t Parent = getpid();
  if (pipe2(Pairs[Out], O_CLOEXEC) || pipe2(Pairs[Err], O_CLOEXEC) ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Pairs[Link]) ||
      pipe2(Pairs[NumDescriptors], O_CLOEXEC) || (Pid = fork()) < 0)
    return makeError("cannot start a process for tile {0}: {1}", Tile,
                     sys::StrError());

  if (Pid == 0) {
    // No tile may outlive ipu-run, however that ends.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(Pairs[Out][1], STDOUT_FILENO);
    dup2(Pairs[Err][1], STDERR_FILENO);
    fcntl(Pairs[Link][1], F_SETFD, 0);
    std::string Place = formatv("{0} {1} {2} {3}", Tile, Spec.tileCount(),
                                Spec.TilesPerIPU, Pairs[Link][1]);
    setenv(IPU_HOST_VARIABLE, Place.c_str(), /*overwrite=*/1);
    if (getppid() == Parent)
      execv(Executable.c_str(), Argv.data());
    int Why = errno;
    _exit(write(ReasonWriter, &Why, sizeof Why) < 0);
  }

  close(std::exchange(ReasonWriter, -1));
  if (int Why; sys::RetryAfterSignal(-1, read, Reason, &Why, sizeof Why) > 0)
    return makeError("cannot run {0} on the host: {1}", Arguments.front(),
                     sys::StrError(Why));
  for (Descriptor D : {Out, Err, Link})
    Descriptors[D] = std::exchange(Pairs[D][0], -1);
  for (Descriptor D : {Out, Err})
    fcntl(Descriptors[D], F_SETFL, O_NONBLOCK);
  return Error::success();
}

void TileProcess::receive(Descriptor D) {
  char Bytes[1 << 16];
  for (size_t Total = 0; Descriptors[D] >= 0 && Total < MostBytesAtOnce;) {
    ssize_t Count =
        D == Link ? recv(Descriptors[D], Bytes, sizeof Bytes, MSG_DONTWAIT)
                  : read(Descriptors[D], Bytes, sizeof Bytes);
    if (Count < 0 && (errno == EAGAIN || errno == EINTR))
      return;
    if (Count <= 0)
      return (void)close(std::exchange(Descriptors[D], -1));
    Received[D].append(Bytes, Count);
    Total += Count;
  }
}

void TileProcess::collect() {
  // Output comes last, so that a tile which waits or has ended has no more.
  receive(Link);
  if (int Status; !EndStatus && waitpid(Pid, &Status, WNOHANG) == Pid)
    EndStatus = Status;
  receive(Out);
  receive(Err);
}

std::optional<IpuHostRequest> TileProcess::request() const {
  IpuHostRequest Request;
  if (EndStatus || Received[Link].size() < sizeof Request)
    return std::nullopt;
  memcpy(&Request, Received[Link].data(), sizeof Request);
  return offer().size() < Request.Bytes ? std::nullopt : std::optional(Request);
}

StringRef TileProcess::offer() const {
  return StringRef(Received[Link]).substr(sizeof(IpuHostRequest));
}

void TileProcess::answer(StringRef Bytes) {
  std::string Answer = ("\1" + Bytes).str();
  Received[Link].clear();
  // If this fails the process has died, as collect() will find.
  for (StringRef Rest = Answer; !Rest.empty();) {
    ssize_t Count = sys::RetryAfterSignal(
        -1, send, Descriptors[Link], Rest.data(), Rest.size(), MSG_NOSIGNAL);
    Rest = Count < 0 ? "" : Rest.drop_front(Count);
  }
}

void TileProcess::takeOutput(function_ref<void(const TileOutput &)> Write) {
  for (Descriptor D : {Out, Err})
    if (!Received[D].empty())
      Write({Tile, D == Err, std::exchange(Received[D], {})});
}
