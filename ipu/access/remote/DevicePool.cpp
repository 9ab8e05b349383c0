//===-- DevicePool.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/DevicePool.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include <condition_variable>

using namespace ipu;
using namespace llvm;

/// A client that has only just gone may not have been noticed yet.
static constexpr std::chrono::seconds Patience(1);
static constexpr size_t MostKept = 4;

class DevicePool::Slot {
public:
  Slot(DeviceSpec Spec, Observer Observe, const Opener &Open)
      : Spec(std::move(Spec)), Observe(std::move(Observe)), Open(Open),
        Thread([this] { runUnheld(); }) {}
  ~Slot();

  Error open();
  Expected<Lease> claim(StringRef NewHolder);
  DeviceSpec spec();

private:
  void release();
  void runUnheld();

  std::mutex Mutex;
  std::condition_variable Changed;
  DeviceSpec Spec;
  const Observer Observe;
  const Opener &Open;
  std::unique_ptr<ServedDevice> Dev;
  std::optional<std::string> Holder;
  bool HasWork = false, IsAdvancing = false, IsClosing = false;
  std::thread Thread;
};

DevicePool::Slot::~Slot() {
  {
    std::lock_guard Lock(Mutex);
    IsClosing = true;
  }
  Changed.notify_all();
  Thread.join();
}

Error DevicePool::Slot::open() {
  if (Dev)
    return Error::success();
  if (Error E = Open(Spec).moveInto(Dev))
    return E;
  // Only now is it known which card was free.
  Spec = Dev->spec();
  return Error::success();
}

DeviceSpec DevicePool::Slot::spec() {
  std::lock_guard Lock(Mutex);
  return Spec;
}

Expected<DevicePool::Lease> DevicePool::Slot::claim(StringRef NewHolder) {
  std::unique_lock Lock(Mutex);
  if (!Changed.wait_for(Lock, Patience, [&] { return !Holder; }))
    return makeError("device {0} is busy: the debugger at {1} holds it",
                     Spec.Name, *Holder);
  if (Error E = open())
    return E;
  Holder = NewHolder;
  Changed.wait(Lock, [&] { return !IsAdvancing; });
  return Lease(Dev.get(), [this](ServedDevice *) { release(); });
}

void DevicePool::Slot::release() {
  std::lock_guard Lock(Mutex);
  Holder.reset();
  HasWork = true;
  Changed.notify_all();
}

void DevicePool::Slot::runUnheld() {
  std::unique_lock Lock(Mutex);
  while (true) {
    Changed.wait(Lock, [&] { return IsClosing || (HasWork && !Holder); });
    if (IsClosing)
      return;
    IsAdvancing = true;
    Lock.unlock();
    // The next debugger meets any failure for itself.
    std::shared_ptr<Device> Own =
        expectedToStdOptional(Dev->device()).value_or(nullptr);
    bool More =
        Own && expectedToStdOptional(Own->advanceAhead()).value_or(false);
    DeviceEvents Events = Own ? Own->takeEvents() : DeviceEvents();
    Lock.lock();
    IsAdvancing = false;
    HasWork = More;
    Changed.notify_all();

    // An observer that is blocked on its output must keep no debugger out.
    Lock.unlock();
    if (Own)
      Observe(*Own, Events);
    Lock.lock();
  }
}

DevicePool::DevicePool(Opener Open) : Open(std::move(Open)) {}
DevicePool::~DevicePool() = default;

Expected<std::unique_ptr<DevicePool>>
DevicePool::create(std::vector<DeviceSpec> Specs, Observer Observe, Opener Open,
                   unsigned IPUs) {
  std::unique_ptr<DevicePool> Pool(new DevicePool(std::move(Open)));
  Pool->OffersAny = Specs.empty();
  for (DeviceSpec &Spec : Specs.empty() ? DeviceSpec::numbered() : Specs) {
    Spec.Name = utostr(Pool->Slots.size());
    Spec.Server = "localhost";
    if (Pool->OffersAny && Spec.Kind == DeviceKind::Simulator)
      Spec.IPUs = std::min(IPUs, MaxIPUs);
    Pool->Slots.push_back(std::make_unique<Slot>(Spec, Observe, Pool->Open));
    if (!Pool->OffersAny)
      if (Error E = Pool->Slots.back()->open())
        return E;
  }
  return Pool;
}

std::vector<DeviceSpec> DevicePool::list() const {
  std::vector<DeviceSpec> Specs;
  for (const std::unique_ptr<Slot> &S : Slots)
    Specs.push_back(S->spec());
  return Specs;
}

Expected<DevicePool::Lease> DevicePool::claim(StringRef Name,
                                              StringRef Holder) {
  if (size_t Number; !Name.getAsInteger(10, Number) && Number < Slots.size())
    return Slots[Number]->claim(Holder);
  if (!OffersAny || all_of(Name, isDigit))
    return makeError("there is no device {0}: {1}", printable(Name),
                     Slots.size() == 1
                         ? "the only device is 0"
                         : "the devices are 0 to " + utostr(Slots.size() - 1));
  Expected<DeviceSpec> Spec = DeviceSpec::parse(Name);
  if (!Spec)
    return Spec.takeError();
  if (Spec->Kind == DeviceKind::Card)
    return makeError("a server's cards go by number: see 'ipu device list'");
  std::unique_lock Lock(KeptMutex);
  auto Found = find_if(Kept, [&](const Lease &Dev) {
    return StringRef(Dev->spec().Name).equals_insensitive(Spec->Name);
  });
  if (Found != Kept.end()) {
    Lease Dev = std::move(*Found);
    Kept.erase(Found);
    return Dev;
  }
  Lock.unlock();
  return Open(*Spec);
}

void DevicePool::keep(Lease Abandoned) {
  if (all_of(Abandoned->spec().Name, isDigit))
    return;
  std::shared_ptr<Device> Dev =
      expectedToStdOptional(Abandoned->device()).value_or(nullptr);
  if (!Dev || (Dev->tilesIn(TileState::Idle) |
               Dev->tilesIn(TileState::Exited)) == Dev->tiles())
    return;
  std::lock_guard Lock(KeptMutex);
  Kept.push_back(std::move(Abandoned));
  if (Kept.size() > MostKept)
    Kept.pop_front();
}
