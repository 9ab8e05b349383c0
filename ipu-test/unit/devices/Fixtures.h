//===-- Fixtures.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_UNIT_DEVICES_FIXTURES_H
#define IPU_TEST_UNIT_DEVICES_FIXTURES_H

#include "ipu-test/unit/sim/Rig.h"
#include "ipu/access/ChipRun.h"
#include "ipu/access/remote/ClientSession.h"
#include "ipu/access/remote/Remote.h"
#include "llvm/ADT/StringExtras.h"

namespace ipu::test {

inline std::string message(llvm::Error E) { return toString(std::move(E)); }

inline DeviceSpec spec(llvm::StringRef Text) {
  return llvm::cantFail(DeviceSpec::parse(Text));
}

inline std::unique_ptr<DevicePool> makePool(llvm::StringRef Device) {
  return llvm::cantFail(DevicePool::create(
      {spec(Device)}, [](ipu::Device &, const DeviceEvents &) {}));
}

/// A server with no network in between, which counts round trips.
class DirectChannel : public Channel {
public:
  DirectChannel(DevicePool &Pool, unsigned &RoundTrips)
      : Talk(Pool, "here"), RoundTrips(RoundTrips) {}

  llvm::Error exchange(const wire::Request &Request,
                       wire::Reply &Reply) override {
    // How often a run has to be taken up again depends on the host's speed.
    const auto &Calls = Request.calls();
    RoundTrips += !IsRunning || Calls.empty() || !Calls[0].has_advance();
    IsRunning = llvm::any_of(Calls, std::mem_fn(&wire::Call::has_advance));
    return Talk.answer(Request, Reply);
  }
  llvm::Error check() override { return llvm::Error::success(); }

private:
  ClientSession Talk;
  unsigned &RoundTrips;
  bool IsRunning = false;
};

/// A run of the whole chip, which is cancelled after so many epochs.
class BoundedRun : public ChipRun {
public:
  explicit BoundedRun(Device &Dev, unsigned Epochs = 100000)
      : ChipRun(Dev), Epochs(Epochs) {}

  /// Each write, behind its epoch and tile.
  std::string Output;
  /// What was written, behind its tile.
  std::string Bytes;

private:
  TileSet takeStops() override {
    DeviceEvents Events = Dev.takeEvents();
    for (const TileOutput &Write : Events.Output) {
      Bytes += llvm::formatv("{0} {1};", Write.Tile, llvm::toHex(Write.Bytes));
      Output +=
          llvm::formatv("{0} {1} {2};", Epochs, Write.Tile, Write.Bytes.size());
    }
    return Events.Stopped;
  }
  bool cancelled() override { return --Epochs == 0; }

  unsigned Epochs;
};

} // namespace ipu::test

#endif // IPU_TEST_UNIT_DEVICES_FIXTURES_H
