//===-- Remote.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/Remote.h"
#include "ipu/access/remote/RemoteDevice.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

using namespace ipu;
using namespace llvm;

static Error greet(Channel &Link, std::optional<StringRef> Name,
                   wire::Reply &Reply) {
  wire::Request Request;
  Request.mutable_hello()->set_version(wire::VERSION_CURRENT);
  if (Name)
    Request.mutable_hello()->set_device(Name->str());
  return Link.exchange(Request, Reply);
}

Expected<std::unique_ptr<Device>>
ipu::openRemoteDevice(std::unique_ptr<Channel> Link, StringRef Server,
                      StringRef Name) {
  wire::Reply Reply;
  if (Error E = greet(*Link, Name, Reply))
    return E;
  WireReader Reader(0);
  DeviceSpec Spec = Reader.read(Reply.welcome().device());
  if (Error E = Reader.takeError())
    return E;
  Spec.Server = Server;
  auto Remote = std::make_unique<RemoteDevice>(Spec, std::move(Link));
  if (Error E = Remote->start(Reply))
    return E;
  return Remote;
}

/// Nothing stands for this process.
static Expected<std::optional<ServerAddress>> findServer(StringRef Text) {
  std::string Default = sys::Process::GetEnv("IPU_SERVER").value_or("");
  if (Text.empty() && Default.empty())
    return std::nullopt;
  return ServerAddress::parse(Text.empty() ? StringRef(Default) : Text);
}

Expected<std::unique_ptr<Device>> ipu::connectToDevice(StringRef Text) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  if (Words.size() > 2)
    return makeError("too many words: give DEVICE, or HOST[:PORT] DEVICE");
  StringRef Name = Words.empty() ? "0" : Words.back();
  Expected<std::optional<ServerAddress>> Server =
      findServer(Words.size() == 2 ? Words.front() : "");
  if (!Server)
    return Server.takeError();
  if (!*Server) {
    Expected<DeviceSpec> Spec = DeviceSpec::parse(Name);
    return Spec ? Device::open(*Spec) : Spec.takeError();
  }
  Expected<std::unique_ptr<Channel>> Link = Channel::open(**Server);
  if (!Link)
    return Link.takeError();
  return openRemoteDevice(std::move(*Link), (*Server)->str(), Name);
}

Expected<std::vector<DeviceSpec>> ipu::listDevices(StringRef Text) {
  Expected<std::optional<ServerAddress>> Server = findServer(Text);
  if (!Server)
    return Server.takeError();
  if (!*Server)
    return DeviceSpec::numbered();
  Expected<std::unique_ptr<Channel>> Link = Channel::open(**Server);
  if (!Link)
    return Link.takeError();
  wire::Reply Reply;
  if (Error E = greet(**Link, std::nullopt, Reply))
    return E;
  WireReader Reader(0);
  std::vector<DeviceSpec> Specs;
  for (const wire::Spec &Spec : Reply.welcome().devices()) {
    Specs.push_back(Reader.read(Spec));
    Specs.back().Server = (*Server)->str();
  }
  if (Error E = Reader.takeError())
    return E;
  return Specs;
}
