//===-- Server.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fuzz.h"
#include "ipu-test/unit/devices/Job.h"
#include "ipu/access/remote/ClientSession.h"

using namespace ipu;
using namespace ipu::fuzz;
using namespace llvm;

/// A request is answered in this process. One without a hello comes after a
/// sound start, and then once more, to meet the state that it has left.
static void serve(StringRef Input, StringRef Name, DevicePool::Opener Open) {
  wire::Request Request;
  if (!Request.ParseFromArray(Input.data(), Input.size()))
    return;
  // A client may rightly ask for a second of running.
  for (wire::Call &Call : *Request.mutable_calls())
    if (Call.has_advance())
      Call.mutable_advance()->set_most_epochs(Call.advance().most_epochs() % 8);

  std::unique_ptr<DevicePool> Pool = cantFail(DevicePool::create(
      {getQuickSpec(Name)}, [](Device &, const DeviceEvents &) {}, std::move(Open)));
  ClientSession Talk(*Pool, "fuzzer");
  auto Answer = [&](const wire::Request &Next) {
    wire::Reply Reply;
    return !errorToBool(Talk.answer(Next, Reply));
  };
  if (!Request.has_hello()) {
    wire::Request Start;
    Start.mutable_hello()->set_version(wire::VERSION_CURRENT);
    Start.mutable_hello()->set_device("0");
    wire::Call &Load = *Start.add_calls();
    Load.set_tiles("0-1");
    *Load.mutable_load()->mutable_program() = toWire(*getProgram());
    for (unsigned Times = 0; Times != 2; ++Times)
      require(Answer(Start), "a sound start is refused");
  }
  if (Answer(Request))
    Answer(Request);
}

void fuzz::fuzzServer(StringRef Input) {
  serve(Input, "Sim21:tiles=2", ServedDevice::open);
}

/// Ranks that a request has put out of step wait for each other for ever.
void fuzz::fuzzPod(StringRef Input) {
  test::Job Ranks(2);
  serve(Input, "Sim21:ipus=2,tiles=1",
        [&](const DeviceSpec &Spec) { return Ranks.Shared->serve(Spec); });
}
