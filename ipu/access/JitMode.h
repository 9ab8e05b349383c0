//===-- JitMode.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_JITMODE_H
#define IPU_ACCESS_JITMODE_H

#include <cstdint>

namespace ipu {

/// When a simulator translates a tile's code for the host.
enum class JitMode : uint8_t {
  /// Once it is hot, on another thread.
  On,
  Off,
  /// As soon as it has run. That is slow, and serves to test the translator.
  Eager,
};

} // namespace ipu

#endif // IPU_ACCESS_JITMODE_H
