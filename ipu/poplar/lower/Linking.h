//===-- Linking.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// For those that generate the main program of some vertices, and link it.

#ifndef IPU_POPLAR_LOWER_LINKING_H
#define IPU_POPLAR_LOWER_LINKING_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace ipu {

/// A context's stack takes a share of what the data leaves, within these.
constexpr uint32_t SmallestStack = 512, LargestStack = 64 << 10;

/// Names come from a user's files, and go into generated source.
llvm::Error checkIdentifier(llvm::StringRef Name);
/// As a string in assembly.
std::string quote(llvm::StringRef Text);

/// The value of each symbol of an executable.
llvm::Expected<llvm::StringMap<uint32_t>> readSymbols(llvm::StringRef Path);

} // namespace ipu

#endif // IPU_POPLAR_LOWER_LINKING_H
