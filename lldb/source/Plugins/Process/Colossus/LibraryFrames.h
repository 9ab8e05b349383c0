//===-- LibraryFrames.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_LIBRARYFRAMES_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_LIBRARYFRAMES_H

#include "lldb/Symbol/SymbolContext.h"

namespace lldb_private::colossus {

/// As ipu::isUsersCode, for the innermost function of \p place.
bool IsUsersCode(const SymbolContext &place);

/// Whether \p frame has source, but not the user's.
bool IsLibraryFrame(StackFrame &frame);

/// The functions at \p address, from the innermost up to the first of the
/// user's. If there is no such function, it has only the innermost.
std::vector<SymbolContext> FindCallsFromUser(const Address &address);

/// How many of the library's inlined calls to hide, so that a thread which has
/// hit a breakpoint in the user's code is shown there.
uint32_t CountHiddenFrames(Thread &thread);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_LIBRARYFRAMES_H
