//===-- OriginRegisters.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Finds the register that `ipu origin` is asked about.

#ifndef LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_ORIGINREGISTERS_H
#define LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_ORIGINREGISTERS_H

#include "ipu/analysis/origin/Origin.h"
#include "lldb/lldb-forward.h"

namespace lldb_private::colossus {

class Session;

/// Null unless \p path names a variable of \p frame, or a part of one.
lldb::ValueObjectSP FindVariable(StackFrame &frame, llvm::StringRef path);

/// Points \p question at \p text and returns true, if that is a variable in a
/// register, or an `$a` register. With \p by_name it must be a register's name.
/// \p frame is null for a tile that is not selected.
llvm::Expected<bool> AskAboutRegister(Session &session, StackFrame *frame,
                                      llvm::StringRef text, bool by_name,
                                      ipu::OriginQuestion &question);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_ORIGINREGISTERS_H
