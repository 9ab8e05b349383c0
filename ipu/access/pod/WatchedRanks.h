//===-- WatchedRanks.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_POD_WATCHEDRANKS_H
#define IPU_ACCESS_POD_WATCHEDRANKS_H

#include "ipu/access/Ranks.h"
#include "ipu/access/pod/Messenger.h"
#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace ipu {

/// Ranks that check on each other. MPI would wait for ever for a host that has
/// been cut off, and not every launcher ends a job when one of its ranks dies.
class WatchedRanks final : public Ranks {
public:
  /// Ends the process. The first rank to notice tells the others that it can
  /// reach.
  using LossHandler = std::function<void(unsigned Lost, bool IsFirst)>;

  /// \p StopSignal is not 0 once this rank has had such a signal. Rank 0 is
  /// then given it too.
  WatchedRanks(std::unique_ptr<Messenger> Link,
               const std::atomic<int> &StopSignal, LossHandler HandleLoss);
  /// Waits for the other ranks to get here.
  ~WatchedRanks() override;

  void send(unsigned To, std::string Bytes) override;
  std::string receive(unsigned From) override;
  void flush() override;

private:
  struct Peer {
    /// The beats that it has missed. They are counted, and not timed, so that a
    /// whole job can be suspended.
    unsigned Silence = 0;
    bool HasFinished = false;
  };

  void await(std::chrono::microseconds LongestNap,
             llvm::function_ref<bool()> IsDone);
  void postBeats(const std::string &Beat);
  void takeBeats(unsigned From);
  void lose(unsigned Rank);
  void watch();

  std::mutex Mutex;
  std::condition_variable Changed;
  std::unique_ptr<Messenger> Link;
  const std::atomic<int> &StopSignal;
  const LossHandler HandleLoss;
  std::vector<Peer> Peers;
  bool HasPassedSignal = false, IsFinishing = false, HasFinished = false;
  std::thread Watcher;
};

} // namespace ipu

#endif // IPU_ACCESS_POD_WATCHEDRANKS_H
