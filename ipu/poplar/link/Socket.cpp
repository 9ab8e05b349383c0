//===-- Socket.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/link/Socket.h"
#include "ipu/support/Errors.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <fcntl.h>
#include <google/protobuf/message_lite.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <unistd.h>

using namespace ipu;
using namespace llvm;

static constexpr char LinkVariable[] = "IPU_HOST_LINK";

Socket::~Socket() {
  if (Descriptor >= 0)
    close(Descriptor);
}

std::optional<Socket> Socket::takeInherited() {
  int Descriptor, Type;
  socklen_t Size = sizeof(Type);
  bool IsNamed = !StringRef(getenv(LinkVariable)).getAsInteger(10, Descriptor);
  unsetenv(LinkVariable);
  // A program in between may have closed it.
  if (!IsNamed || getsockopt(Descriptor, SOL_SOCKET, SO_TYPE, &Type, &Size))
    return std::nullopt;
  fcntl(Descriptor, F_SETFD, FD_CLOEXEC);
  return Socket(Descriptor);
}

static std::vector<char *> toPointers(std::vector<std::string> &Words) {
  std::vector<char *> Pointers;
  for (std::string &Word : Words)
    Pointers.push_back(Word.data());
  Pointers.push_back(nullptr);
  return Pointers;
}

Expected<Socket::Child> Socket::spawn(HostLaunch Launch) {
  auto &[Path, Arguments, IsApart, Settings, Folder] = Launch;
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends))
    return errorCodeToError(errnoAsErrorCode());
  Child New{0, Socket(Ends[0])};
  Socket Theirs(Ends[1]);

  const int Given = IsApart ? STDERR_FILENO + 1 : Ends[1];
  Settings[LinkVariable] = std::to_string(Given);
  std::vector<std::string> Environment;
  for (char **Old = environ; *Old; ++Old)
    if (!Settings.count(StringRef(*Old).split('=').first.str()))
      Environment.push_back(*Old);
  for (const auto &[Name, Value] : Settings)
    Environment.push_back((Name + "=" + Twine(Value)).str());

  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  // Onto itself, that only keeps it open.
  posix_spawn_file_actions_adddup2(&Actions, Ends[1], Given);
  if (IsApart) {
    posix_spawn_file_actions_addopen(&Actions, STDIN_FILENO, "/dev/null",
                                     O_RDONLY, 0);
    // It would keep the readers of our pipes waiting.
    posix_spawn_file_actions_addclosefrom_np(&Actions, Given + 1);
  }
  if (!Folder.empty())
    posix_spawn_file_actions_addchdir_np(&Actions, Folder.c_str());
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  sigset_t Signals;
  sigemptyset(&Signals);
  posix_spawnattr_setsigmask(&Attributes, &Signals);
  sigaddset(&Signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&Attributes, &Signals);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETSIGMASK |
                                            POSIX_SPAWN_SETSIGDEF |
                                            (IsApart ? POSIX_SPAWN_SETSID : 0));
  int Failure =
      posix_spawn(&New.Process, Path.c_str(), &Actions, &Attributes,
                  toPointers(Arguments).data(), toPointers(Environment).data());
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Actions);
  if (Failure)
    return makeError("cannot run {0}{1}: {2}", Path,
                     Folder.empty() ? "" : " in " + Folder,
                     sys::StrError(Failure));
  return New;
}

bool Socket::send(const google::protobuf::MessageLite &Message) {
  std::string Bytes(4, 0);
  if (!Message.AppendToString(&Bytes))
    return false;
  support::endian::write32le(Bytes.data(), Bytes.size() - 4);
  for (StringRef Left = Bytes; !Left.empty();) {
    ssize_t Sent = sys::RetryAfterSignal(-1, ::send, Descriptor, Left.data(),
                                         Left.size(), int(MSG_NOSIGNAL));
    if (Sent < 0)
      return false;
    Left = Left.drop_front(Sent);
  }
  return true;
}

bool Socket::receive(google::protobuf::MessageLite &Message) {
  std::string Bytes;
  auto Read = [&](size_t Size) {
    Bytes.resize(Size);
    for (size_t Done = 0; Done != Size;) {
      ssize_t More = sys::RetryAfterSignal(-1, read, Descriptor, &Bytes[Done],
                                           Size - Done);
      if (More <= 0)
        return false;
      Done += More;
    }
    return true;
  };
  return Read(4) && Read(support::endian::read32le(Bytes.data())) &&
         Message.ParseFromString(Bytes);
}

bool Socket::poll(std::chrono::milliseconds Longest) {
  pollfd Wanted{Descriptor, POLLIN, 0};
  return ::poll(&Wanted, 1, Longest.count()) > 0;
}
