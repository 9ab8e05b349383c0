//===-- Socket.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_LINK_SOCKET_H
#define IPU_POPLAR_LINK_SOCKET_H

#include "llvm/Support/Error.h"
#include <chrono>
#include <map>
#include <sys/types.h>
#include <vector>

namespace google::protobuf {
class MessageLite;
} // namespace google::protobuf

namespace ipu {

/// How to start a program on the host.
struct HostLaunch {
  std::string Path;
  std::vector<std::string> Arguments;
  /// Whether it gets no input and no Ctrl-C, which are then a debugger's.
  bool IsApart = false;
  /// Changes to this process's environment.
  std::map<std::string, std::string> Settings = {};
  /// Empty for this process's own.
  std::string Folder = {};
};

/// One end of a link between two processes, which carries whole messages.
class Socket {
public:
  Socket(Socket &&Other) : Descriptor(std::exchange(Other.Descriptor, -1)) {}
  ~Socket();

  /// The end that this process was started with. Only one call gets it.
  static std::optional<Socket> takeInherited();

  struct Child;
  /// Starts a program with the other end.
  static llvm::Expected<Child> spawn(HostLaunch Launch);

  /// Each returns false once the other end has gone.
  bool send(const google::protobuf::MessageLite &Message);
  bool receive(google::protobuf::MessageLite &Message);
  /// Whether receive() has something to start on.
  bool poll(std::chrono::milliseconds Longest);

private:
  explicit Socket(int Descriptor) : Descriptor(Descriptor) {}

  int Descriptor;
};

struct Socket::Child {
  pid_t Process;
  Socket Link;
};

} // namespace ipu

#endif // IPU_POPLAR_LINK_SOCKET_H
