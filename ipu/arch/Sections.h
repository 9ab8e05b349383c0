//===-- Sections.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_SECTIONS_H
#define IPU_ARCH_SECTIONS_H

#include "llvm/ADT/StringRef.h"

namespace ipu {

/// Holds the symbols of the variables that code initialises before `main`, each
/// ending in a null character. It is not loaded.
constexpr llvm::StringLiteral ConstructedSection = ".colossus.constructed";

} // namespace ipu

#endif // IPU_ARCH_SECTIONS_H
