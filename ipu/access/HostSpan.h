//===-- HostSpan.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_HOSTSPAN_H
#define IPU_ACCESS_HOSTSPAN_H

#include <cstdint>
#include <string>

namespace ipu {

/// A stretch of the host's program that it has named with a trace point.
struct HostSpan {
  std::string Name;
  /// In cycles of the device. The end of one that is still open is UINT64_MAX.
  uint64_t Begin, End;
};

} // namespace ipu

#endif // IPU_ACCESS_HOSTSPAN_H
