//===-- FairMutex.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SUPPORT_FAIRMUTEX_H
#define IPU_SUPPORT_FAIRMUTEX_H

#include <atomic>
#include <mutex>
#include <thread>

namespace ipu {

/// A mutex that a thread can take in a loop without starving the others.
class FairMutex {
public:
  void lock() {
    ++Contenders;
    Mutex.lock();
    --Contenders;
  }
  void unlock() { Mutex.unlock(); }

  /// Returns once those that wait have had their turn.
  void giveWay() const {
    while (Contenders)
      std::this_thread::yield();
  }

private:
  std::mutex Mutex;
  std::atomic<unsigned> Contenders = 0;
};

} // namespace ipu

#endif // IPU_SUPPORT_FAIRMUTEX_H
