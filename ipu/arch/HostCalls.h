//===-- HostCalls.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The system calls through which a tile talks to a host program. $m1 points to
// $m2 pairs of words, each an address and a size in bytes. The result is the
// number of bytes, or -1 for a bad address.

#ifndef IPU_ARCH_HOSTCALLS_H
#define IPU_ARCH_HOSTCALLS_H

#include "ipu/arch/Machine.h"

namespace ipu {

constexpr SystemCall HostSendCall{6}, HostReceiveCall{7};

constexpr bool isHostCall(SystemCall Call) {
  return Call == HostSendCall || Call == HostReceiveCall;
}

} // namespace ipu

#endif // IPU_ARCH_HOSTCALLS_H
