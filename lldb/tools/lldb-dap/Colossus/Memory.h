//===-- Memory.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_TOOLS_LLDB_DAP_COLOSSUS_MEMORY_H
#define LLDB_TOOLS_LLDB_DAP_COLOSSUS_MEMORY_H

// The requests that take a memory reference. `0x4c000@7` is an address on tile
// 7, and a plain address is one on the selected tile.

#include "Protocol.h"
#include "lldb/API/SBValue.h"

namespace lldb_dap::colossus {

/// Adds to \p object a reference to \p value, or to what it points to.
void AddMemoryReference(lldb::SBValue value, Object &object);

Reply ReadMemory(Object &arguments);
Reply WriteMemory(Object &arguments);
Reply Disassemble(Object &arguments);

} // namespace lldb_dap::colossus

#endif // LLDB_TOOLS_LLDB_DAP_COLOSSUS_MEMORY_H
