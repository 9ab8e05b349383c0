//===-- ClientSession.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/ClientSession.h"
#include "ipu/support/Errors.h"

using namespace ipu;
using namespace llvm;

ClientSession::~ClientSession() {
  if (!Dev)
    return;
  Talk->undo(HasLeft);
  Talk.reset();
  if (!HasLeft)
    Pool.keep(std::move(Dev));
}

Error ClientSession::welcome(const wire::Hello &Hello, wire::Reply &Reply) {
  if (Hello.version() != wire::VERSION_CURRENT)
    return makeError("the server speaks version {0} of the protocol, and the "
                     "debugger version {1}: use the same release of both",
                     unsigned(wire::VERSION_CURRENT), Hello.version());
  wire::Welcome &Welcome = *Reply.mutable_welcome();
  for (const DeviceSpec &Spec : Pool.list())
    *Welcome.add_devices() = toWire(Spec);
  if (!Hello.has_device())
    return Error::success();

  if (Error E = Pool.claim(Hello.device(), Client).moveInto(Dev))
    return E;
  *Welcome.mutable_device() = toWire(Dev->spec());
  Talk = Dev->converse();
  return Talk->greet(Reply);
}

Error ClientSession::answer(const wire::Request &Request, wire::Reply &Reply) {
  if (!Dev)
    return welcome(Request.hello(), Reply);
  HasLeft |= any_of(Request.calls(), std::mem_fn(&wire::Call::has_leave));
  return Talk->answer(Request, Reply);
}
