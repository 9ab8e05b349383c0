//===-- Cancellation.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cancellation.h"
#include "Output.h"
#include "ipu/access/pod/Launcher.h"
#include "ipu/poplar/link/HostLink.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Signals.h"
#include <atomic>
#include <csignal>

using namespace ipu;
using namespace llvm;
using Clock = std::chrono::steady_clock;

/// One request can come as two signals: timeout(1) sends one to its command and
/// another to the process group.
static constexpr std::chrono::milliseconds EchoTime(200);

static std::atomic<int> FirstSignal;
static std::atomic<Clock::time_point> FirstTime;
static std::atomic<pid_t> Recipient;

static void handleSignal(int Signal, siginfo_t *Info, void *) {
  if (pid_t Child = Recipient) {
    // The terminal has sent Ctrl-C to the child too.
    if (Signal != SIGINT || Info->si_code != SI_KERNEL)
      kill(Child, Signal);
    return;
  }
  Clock::time_point Now = Clock::now(), Earlier;
  if (FirstTime.compare_exchange_strong(Earlier, Now)) {
    FirstSignal = Signal;
    noteStopSignal(Signal);
  } else if (Now - Earlier > EchoTime) {
    // This removes the files that are half written.
    sys::RunInterruptHandlers();
    std::signal(Signal, SIG_DFL);
    raise(Signal);
  }
}

void ipu::catchStopSignals(bool IgnoreHangUp) {
  struct sigaction Action = {};
  Action.sa_sigaction = handleSignal;
  Action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (int Signal : {SIGINT, SIGTERM, SIGHUP})
    sigaction(Signal, &Action, nullptr);
  if (IgnoreHangUp)
    std::signal(SIGHUP, SIG_IGN);
}

void ipu::forwardStopSignals(pid_t Child) { Recipient = Child; }

bool Cancellation::isRequested() const {
  return isRequestedByUser() ||
         (Host && (Host->isAbandoned() || Host->hasTimedOut()));
}

bool Cancellation::isRequestedByUser() const {
  return FirstSignal || hasOutputFailed() || hasTimedOut();
}

bool Cancellation::hasTimedOut() const {
  return TimeoutSeconds &&
         Clock::now() - Start > std::chrono::duration<double>(*TimeoutSeconds);
}

int Cancellation::reportEnd(const ChipRun::Result &End) const {
  if (End.Kind == ChipRun::Result::Stopped) {
    error() << End.Causes.describe() << " faulted\n";
    return Faulted;
  }
  if (End.Kind == ChipRun::Result::Stalled)
    error() << "deadlock: no tile can go on\n";
  else if (FirstSignal)
    error() << "stopped by SIG" << sigabbrev_np(FirstSignal) << "\n";
  else if (!isRequestedByUser())
    error() << (Host->isAbandoned()
                    ? "the program left its graph in the middle of a run\n"
                    : "the program's target.hostSyncTimeout has passed\n");
  else if (!hasOutputFailed())
    error() << format("timed out after %g seconds\n", *TimeoutSeconds);
  return Hung;
}
