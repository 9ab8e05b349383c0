//===-- Job.cpp -----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Job.h"

using namespace ipu;
using namespace ipu::test;

void Job::Member::send(unsigned To, std::string Bytes) {
  std::lock_guard Lock(Whole.Mutex);
  Whole.Mail[{index(), To}].push_back(std::move(Bytes));
  ++Whole.Messages[To];
  Whole.HasMail[To].notify_one();
}

std::string Job::Member::receive(unsigned From) {
  std::unique_lock Lock(Whole.Mutex);
  std::deque<std::string> &Box = Whole.Mail[{From, index()}];
  Whole.HasMail[index()].wait(Lock, [&] { return !Box.empty(); });
  std::string Bytes = std::move(Box.front());
  Box.pop_front();
  return Bytes;
}

Job::Job(unsigned Count) : Messages(Count), HasMail(Count) {
  auto Join = [this, Count](unsigned Index) {
    return Pod::form(std::make_unique<Member>(*this, Index, Count), 1);
  };
  for (unsigned Index = 1; Index != Count; ++Index)
    Followers.emplace_back(Join, Index);
  Shared = Join(0);
}

Job::~Job() {
  Shared.reset();
  for (std::thread &Follower : Followers)
    Follower.join();
}
