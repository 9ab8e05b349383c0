//===-- LineCopies.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_LINECOPIES_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_LINECOPIES_H

#include "lldb/Symbol/SymbolContext.h"

namespace lldb_private::colossus {

/// Of the \p rows of one line, those that stand for its copies in optimised
/// code.
std::vector<SymbolContext> FindLineCopies(llvm::ArrayRef<SymbolContext> rows);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_LINECOPIES_H
