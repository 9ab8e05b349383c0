//===-- Follower.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/pod/Follower.h"
#include "ipu/access/simulated/SimulatedDevice.h"

using namespace ipu;
using namespace llvm;
using pod::Order;

Order::Open Follower::describe(const DeviceSpec &Spec) {
  Order::Open M;
  *M.mutable_spec() = toWire(Spec);
  M.set_threads(Spec.Threads);
  M.set_epoch_cycles(Spec.EpochCycles);
  M.set_jit(unsigned(Spec.Jit));
  M.set_takes_samples(Spec.TakesSamples);
  M.set_server(Spec.Server);
  return M;
}

Error Follower::open(const Order::Open &M, Share &Into) {
  DeviceSpec Spec = WireReader(0).read(M.spec());
  Spec.Threads = M.threads() ? M.threads() : Threads;
  Spec.EpochCycles = M.epoch_cycles();
  Spec.Jit = JitMode(M.jit());
  Spec.TakesSamples = M.takes_samples();
  Spec.Server = M.server();
  return SimulatedDevice::open(Spec, Team).moveInto(Into.Dev);
}

Error Follower::perform(const Order &O, wire::Reply &Reply) {
  Share &Own = Devices[O.device()];
  switch (O.action_case()) {
  case Order::kOpen:
    return open(O.open(), Own);
  case Order::kGreet:
    Own.Talk = std::make_unique<LocalConversation>(*Own.Dev);
    return Own.Talk->greet(Reply);
  case Order::kRequest:
    return Own.Talk->answer(O.request(), Reply);
  case Order::kUndo:
    Own.Talk->undo(O.undo());
    break;
  case Order::kHangUp:
    Own.Talk.reset();
    break;
  case Order::kClose:
  case Order::kQuit:
  case Order::ACTION_NOT_SET:
    Devices.erase(O.device());
    break;
  }
  return Error::success();
}

pod::Answer Follower::obey(const Order &O) {
  pod::Answer Answer;
  if (Error E = perform(O, *Answer.mutable_reply()))
    Answer.set_error(toString(std::move(E)));
  return Answer;
}

void Follower::follow() {
  for (Order O; !O.has_quit();) {
    Team.receive(0, O);
    Team.send(0, obey(O).SerializeAsString());
    Team.flush();
  }
}
