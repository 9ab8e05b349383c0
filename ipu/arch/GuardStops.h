//===-- GuardStops.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_GUARDSTOPS_H
#define IPU_ARCH_GUARDSTOPS_H

// The simulator stops a program at some bugs that a chip lets pass. ETYPE has
// no value to spare for these, so each is told by how its description starts.

#include "llvm/ADT/StringRef.h"

namespace ipu {

constexpr llvm::StringLiteral StackOverflowStop = "stack overflow";
constexpr llvm::StringLiteral LostStoreStop = "lost store";
constexpr llvm::StringLiteral WrongModeStop = "wrong mode";

inline bool isGuardStop(llvm::StringRef Description) {
  return Description.starts_with(StackOverflowStop) ||
         Description.starts_with(LostStoreStop) ||
         Description.starts_with(WrongModeStop);
}

} // namespace ipu

#endif // IPU_ARCH_GUARDSTOPS_H
