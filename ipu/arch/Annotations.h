//===-- Annotations.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ARCH_ANNOTATIONS_H
#define IPU_ARCH_ANNOTATIONS_H

// What the compiler tells the debugger where DWARF has no attribute. Each fact
// is a number, in a DW_TAG_LLVM_annotation under the entry that it is about.

#include "llvm/ADT/StringRef.h"

namespace ipu::annotation {

/// Of an unscoped enumeration: 1 if the source fixes its underlying type, and
/// otherwise 0. That decides the type to which it is promoted.
constexpr llvm::StringLiteral FixedType = "colossus.fixed_type";

/// Of a function's type or static variable, whose entry is not in its block:
/// the positions of its declaration, and of the last token of that block.
constexpr llvm::StringLiteral ScopeBegin = "colossus.scope_begin";
constexpr llvm::StringLiteral ScopeEnd = "colossus.scope_end";

/// A position is its line times this, plus its column. Column 0 is unknown.
constexpr uint64_t ColumnsPerLine = 1 << 16;

} // namespace ipu::annotation

#endif // IPU_ARCH_ANNOTATIONS_H
