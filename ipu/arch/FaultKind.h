//===-- FaultKind.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_FAULTKIND_H
#define IPU_ARCH_FAULTKIND_H

#include <cstdint>

namespace ipu {

/// What a simulator knows of a fault beyond its ETYPE, which has no value to
/// spare.
enum class FaultKind : uint8_t {
  Plain,
  /// An exchange has used the memory element that the supervisor runs from.
  FetchClash,
  // The guards stop a program at these bugs, which a chip lets pass.
  StackOverflow,
  LostStore,
  WrongMode,
};

} // namespace ipu

#endif // IPU_ARCH_FAULTKIND_H
