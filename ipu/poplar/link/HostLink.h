//===-- HostLink.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_LINK_HOSTLINK_H
#define IPU_POPLAR_LINK_HOSTLINK_H

#include "ipu/access/Device.h"
#include "ipu/access/Host.h"
#include "ipu/access/HostSpan.h"
#include "ipu/poplar/link/Socket.h"

namespace ipu {
namespace link {
class Request;
} // namespace link

/// The kind of simulator that a host program gets, as for `--device`.
constexpr char DeviceVariable[] = "IPU_DEVICE";

/// What a host program asks to have loaded.
struct HostGraph {
  /// The bytes of its container.
  std::string Container;
  const Architecture *Arch;
  unsigned IPUs, TilesPerIPU;

  /// A simulator of that size, with any options of \p Like.
  DeviceSpec chooseDevice(const std::optional<DeviceSpec> &Like) const;
};

/// The device's side of a host program, which loads one graph after another.
///
/// The tiles get the host's data only when none can go on without it. So a run
/// is the same, cycle for cycle, however long the host takes.
class HostLink : public Host {
public:
  explicit HostLink(Socket Link) : Link(std::move(Link)) {}

  /// Gives nothing if the host has gone, or \p Cancelled says so first.
  llvm::Expected<std::optional<HostGraph>>
  awaitGraph(llvm::function_ref<bool()> Cancelled);
  /// \p Dev has the graph, and must last until endGraph.
  void attach(Device &Dev) { Now.Dev = &Dev; }
  /// Tells the host, whose call then throws any \p Failure.
  void endGraph(llvm::StringRef Failure = "", bool IsDiagnosis = false);

  llvm::Expected<Reply> serve(std::vector<HostMessage> FromTiles,
                              bool Stalled) override;

  bool isGone() const { return IsGone; }
  /// Whether the host has left the graph in the middle of a run.
  bool isAbandoned() const { return Now.IsOpen && Now.IsLeft && !Now.IsAtRest; }
  /// Whether it has waited for longer than it said that it would.
  bool hasTimedOut() const;
  llvm::ArrayRef<HostSpan> getSpans() const { return Now.Spans; }

private:
  using Clock = std::chrono::steady_clock;

  llvm::Error handle(link::Request &Request);
  llvm::Error sendProfile();
  void sendPipes();
  void leave();

  Socket Link;
  bool IsGone = false;
  /// The request of a later program of a script, which came while a graph of an
  /// earlier one was still open.
  std::string EarlyLoad;

  struct {
    Device *Dev = nullptr;
    std::vector<HostMessage> ToTiles, FromTiles, Farewell;
    size_t HeldBytes = 0;
    std::vector<HostSpan> Spans;
    std::vector<size_t> OpenSpans;
    double Timeout = 0;
    /// When the host was last answered, or began to wait.
    Clock::time_point Since;
    bool IsOpen = false, IsWaiting = false, IsAtRest = false, IsLeft = false;
  } Now;
};

} // namespace ipu

#endif // IPU_POPLAR_LINK_HOSTLINK_H
