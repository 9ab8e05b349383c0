//===-- SystemCalls.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_SYSTEMCALLS_H
#define IPU_ACCESS_CONTROL_SYSTEMCALLS_H

#include "ipu/access/control/TileLink.h"

namespace ipu {

/// The system call at which one context has stopped.
class PendingSystemCall {
public:
  using Outcome = SystemCallOutcome;

  PendingSystemCall(TileLink &Link, unsigned Context);

  /// Whether serving it is sure to leave the context ready to go on.
  bool returns() const;

  uint32_t number() const { return uint32_t(Call); }

  /// Sets the result registers, and leaves the PC alone.
  Outcome serve();

private:
  uint32_t get(unsigned M);
  void set(unsigned M, uint32_t Value);
  uint32_t write();
  uint32_t getArguments();
  std::string readMessage(uint32_t Address);

  TileLink &Link;
  const unsigned Context;
  const SystemCall Call;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_SYSTEMCALLS_H
