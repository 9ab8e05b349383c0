//===-- Job.h ---------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_UNIT_DEVICES_JOB_H
#define IPU_TEST_UNIT_DEVICES_JOB_H

#include "ipu/access/pod/Pod.h"
#include <condition_variable>
#include <deque>
#include <map>
#include <thread>

namespace ipu::test {

/// A job whose ranks are threads.
class Job {
public:
  explicit Job(unsigned Count);
  ~Job();

  std::unique_ptr<Pod> Shared;
  /// By the rank that got them.
  std::vector<unsigned> Messages;

private:
  class Member final : public Ranks {
  public:
    Member(Job &Whole, unsigned Index, unsigned Count)
        : Ranks(Index, Count), Whole(Whole) {}

    void send(unsigned To, std::string Bytes) override;
    std::string receive(unsigned From) override;

  private:
    Job &Whole;
  };

  std::mutex Mutex;
  std::vector<std::condition_variable> HasMail;
  std::map<std::pair<unsigned, unsigned>, std::deque<std::string>> Mail;
  std::vector<std::thread> Followers;
};

} // namespace ipu::test

#endif // IPU_TEST_UNIT_DEVICES_JOB_H
