//===-- Pod.cpp -----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/pod/Pod.h"
#include "ipu/access/pod/Follower.h"
#include "ipu/access/pod/Requests.h"
#include "ipu/access/remote/RemoteDevice.h"
#include "ipu/support/Errors.h"

using namespace ipu;
using namespace llvm;
using pod::Order;

namespace {
class Leader final : public Pod {
public:
  Leader(std::unique_ptr<Ranks> Team, unsigned Threads)
      : Team(std::move(Team)), Self(*this->Team, Threads) {}
  ~Leader() override;

  Expected<std::unique_ptr<Device>> open(const DeviceSpec &Spec) override;
  Expected<std::unique_ptr<ServedDevice>>
  serve(const DeviceSpec &Spec) override;

  unsigned countRanks() const override { return Team->count(); }
  /// Gives each of \p Addressees its order, and returns their replies.
  Expected<std::vector<wire::Reply>>
  command(const BitVector &Addressees, function_ref<Order(unsigned)> Write);
  Expected<std::vector<wire::Reply>> commandAll(const Order &Same) {
    return command(BitVector(countRanks(), true),
                   [&](unsigned) { return Same; });
  }

private:
  const std::unique_ptr<Ranks> Team;
  /// The ranks have one stream of messages for all devices.
  FairMutex Mutex;
  Follower Self;
  std::atomic<unsigned> LastNumber = 0;
};

/// A device that is open on every rank.
struct Handle {
  Handle(Leader &Lead, unsigned Number, DeviceSpec Spec)
      : Lead(Lead), Number(Number), Spec(std::move(Spec)) {}
  ~Handle() { tell(&Order::mutable_close); }

  Order makeOrder() const {
    Order New;
    New.set_device(Number);
    return New;
  }
  void tell(wire::Call::Nothing *(Order::*Action)()) {
    Order New = makeOrder();
    (New.*Action)();
    cantFail(Lead.commandAll(New));
  }

  Leader &Lead;
  const unsigned Number;
  const DeviceSpec Spec;
  const Shares Deal = {Lead.countRanks(), Spec.IPUs, Spec.TilesPerIPU};
};

/// It is also the channel of a client in this process.
class PodConversation final : public Conversation, public Channel {
public:
  explicit PodConversation(std::shared_ptr<Handle> Dev) : Dev(std::move(Dev)) {}
  ~PodConversation() override { Dev->tell(&Order::mutable_hang_up); }

  Error greet(wire::Reply &Reply) override;
  Error answer(const wire::Request &Request, wire::Reply &Reply) override;
  void undo(bool HasLeft) override;

  Error exchange(const wire::Request &Request, wire::Reply &Reply) override {
    return answer(Request, Reply);
  }
  Error check() override { return Error::success(); }

private:
  const std::shared_ptr<Handle> Dev;
};

class ServedByPod final : public ServedDevice {
public:
  explicit ServedByPod(std::shared_ptr<Handle> Dev) : Dev(std::move(Dev)) {}
  ~ServedByPod() override { closeOwn(); }

  const DeviceSpec &spec() const override { return Dev->Spec; }
  std::unique_ptr<Conversation> converse() override {
    closeOwn();
    return std::make_unique<PodConversation>(Dev);
  }
  Expected<std::shared_ptr<Device>> device() override;

  /// Opens it as a client would.
  Expected<std::unique_ptr<Device>> connect();

private:
  void closeOwn() {
    if (Own)
      std::exchange(Own, nullptr)->close();
  }

  const std::shared_ptr<Handle> Dev;
  std::shared_ptr<Device> Own;
};
} // namespace

Error PodConversation::greet(wire::Reply &Reply) {
  Order Greet = Dev->makeOrder();
  Greet.mutable_greet();
  Expected<std::vector<wire::Reply>> Parts = Dev->Lead.commandAll(Greet);
  if (Parts)
    joinReplies({}, *Parts, Dev->Deal, Reply);
  return Parts.takeError();
}

Error PodConversation::answer(const wire::Request &Request,
                              wire::Reply &Reply) {
  Expected<std::vector<wire::Reply>> Parts =
      Dev->Lead.command(findAddressees(Request, Dev->Deal), [&](unsigned Rank) {
        Order Own = Dev->makeOrder();
        *Own.mutable_request() =
            cutToShare(Request, Dev->Spec, Dev->Deal, Rank);
        return Own;
      });
  if (!Parts)
    return Parts.takeError();
  joinReplies(Request, *Parts, Dev->Deal, Reply);
  if (Reply.ByteSizeLong() > LargestMessage)
    return makeError("a reply can have at most {0} bytes", LargestMessage);
  return Error::success();
}

void PodConversation::undo(bool HasLeft) {
  Order Undo = Dev->makeOrder();
  Undo.set_undo(HasLeft);
  cantFail(Dev->Lead.commandAll(Undo));
}

Expected<std::unique_ptr<Device>> ServedByPod::connect() {
  auto Talk = std::make_unique<PodConversation>(Dev);
  wire::Reply Welcome;
  if (Error E = Talk->greet(Welcome))
    return E;
  // Running ahead would put warnings before the output of earlier epochs.
  auto Client = std::make_unique<RemoteDevice>(Dev->Spec, std::move(Talk),
                                               /*RunsAhead=*/false);
  if (Error E = Client->start(Welcome))
    return E;
  return Client;
}

Expected<std::shared_ptr<Device>> ServedByPod::device() {
  if (!Own)
    if (Error E = connect().moveInto(Own))
      return E;
  return Own;
}

Expected<std::vector<wire::Reply>>
Leader::command(const BitVector &Addressees,
                function_ref<Order(unsigned)> Write) {
  Mutex.giveWay();
  std::lock_guard Lock(Mutex);
  for (unsigned Rank : Addressees.set_bits())
    if (Rank)
      Team->send(Rank, Write(Rank).SerializeAsString());
  Team->flush();

  std::vector<wire::Reply> Replies;
  std::optional<std::string> Failure;
  for (unsigned Rank : Addressees.set_bits()) {
    pod::Answer Answer;
    if (Rank)
      Team->receive(Rank, Answer);
    else
      Answer = Self.obey(Write(Rank));
    if (Answer.has_error() && !Failure)
      Failure = Answer.error();
    Replies.push_back(std::move(*Answer.mutable_reply()));
  }
  if (Failure)
    return createStringError(*Failure);
  return Replies;
}

Expected<std::unique_ptr<ServedDevice>> Leader::serve(const DeviceSpec &Spec) {
  if (Spec.Kind == DeviceKind::Card || Spec.Kind == DeviceKind::Cpu)
    return makeError("{0} ranks can share only a simulated device, and {1} is "
                     "none: start one process",
                     countRanks(), Spec.Name);
  auto Dev = std::make_shared<Handle>(*this, ++LastNumber, Spec);
  Order Open = Dev->makeOrder();
  *Open.mutable_open() = Follower::describe(Spec);
  if (Error E = commandAll(Open).takeError())
    return E;
  return std::make_unique<ServedByPod>(std::move(Dev));
}

Expected<std::unique_ptr<Device>> Leader::open(const DeviceSpec &Spec) {
  Expected<std::unique_ptr<ServedDevice>> Served = serve(Spec);
  if (!Served)
    return Served.takeError();
  return static_cast<ServedByPod &>(**Served).connect();
}

Leader::~Leader() {
  Order Quit;
  Quit.mutable_quit();
  cantFail(commandAll(Quit));
}

std::unique_ptr<Pod> Pod::form(std::unique_ptr<Ranks> Team, unsigned Threads) {
  if (Team->index() == 0)
    return std::make_unique<Leader>(std::move(Team), Threads);
  Follower(*Team, Threads).follow();
  return nullptr;
}
