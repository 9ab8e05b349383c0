//===-- DevicePool.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_DEVICEPOOL_H
#define IPU_ACCESS_REMOTE_DEVICEPOOL_H

#include "ipu/access/remote/ServedDevice.h"
#include <deque>
#include <functional>

namespace ipu {

/// The devices of a server. Each is held by one debugger at a time, and between
/// debuggers its tiles run by themselves.
class DevicePool {
public:
  /// Hears what happens on a device that nobody holds, on that device's thread.
  using Observer = std::function<void(Device &, const DeviceEvents &)>;

  /// Letting go of it frees the device.
  using Lease = std::shared_ptr<ServedDevice>;
  using Opener = std::function<llvm::Expected<std::unique_ptr<ServedDevice>>(
      const DeviceSpec &)>;

  /// Opens the devices, and numbers them from 0. Given none, it offers what
  /// this machine has: its numbered devices, and any simulator that a client
  /// names, which lasts as long as the lease unless that is given to keep().
  /// Its numbered simulators then have so many \p IPUs.
  static llvm::Expected<std::unique_ptr<DevicePool>>
  create(std::vector<DeviceSpec> Specs, Observer Observe,
         Opener Open = ServedDevice::open, unsigned IPUs = 1);

  /// No lease may be left.
  ~DevicePool();

  std::vector<DeviceSpec> list() const;

  /// \p Holder is how the message to any other client names this one.
  llvm::Expected<Lease> claim(llvm::StringRef Name, llvm::StringRef Holder);

  /// Takes the lease of a client that has vanished. A simulator that it had
  /// named is kept for the next that names the same.
  void keep(Lease Abandoned);

private:
  class Slot;
  explicit DevicePool(Opener Open);

  const Opener Open;
  std::vector<std::unique_ptr<Slot>> Slots;
  bool OffersAny = false;
  std::mutex KeptMutex;
  /// The oldest comes first.
  std::deque<Lease> Kept;
};

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_DEVICEPOOL_H
