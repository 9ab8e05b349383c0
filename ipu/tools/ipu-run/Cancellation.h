//===-- Cancellation.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TOOLS_IPU_RUN_CANCELLATION_H
#define IPU_TOOLS_IPU_RUN_CANCELLATION_H

// What ends a run early: a signal, the timeout, or output that cannot be
// written.

#include "ipu/access/ChipRun.h"
#include <chrono>
#include <sys/types.h>

namespace ipu {

class HostLink;

/// Makes SIGINT, SIGTERM and SIGHUP cancel the run. A second one ends the
/// process at once. Must follow InitLLVM, which takes these signals, and so
/// hides whether SIGHUP was to be ignored, as under `nohup`.
void catchStopSignals(bool IgnoreHangUp);

/// From now on, those signals are for the process \p Child.
void forwardStopSignals(pid_t Child);

/// The timeout counts from the making of this.
class Cancellation {
public:
  explicit Cancellation(std::optional<double> TimeoutSeconds)
      : TimeoutSeconds(TimeoutSeconds) {}

  bool isRequested() const;
  /// The same, without regard to the host.
  bool isRequestedByUser() const;
  bool hasTimedOut() const;

  /// Says why not every tile has exited, and returns the exit code.
  int reportEnd(const ChipRun::Result &End) const;

  /// A Poplar program may give its graph up.
  const HostLink *Host = nullptr;

private:
  const std::optional<double> TimeoutSeconds;
  const std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
};

} // namespace ipu

#endif // IPU_TOOLS_IPU_RUN_CANCELLATION_H
