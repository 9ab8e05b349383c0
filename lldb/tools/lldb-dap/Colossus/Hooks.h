//===-- Hooks.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_TOOLS_LLDB_DAP_COLOSSUS_HOOKS_H
#define LLDB_TOOLS_LLDB_DAP_COLOSSUS_HOOKS_H

// All that upstream's lldb-dap knows of tiles.

#include "llvm/Support/JSON.h"

namespace lldb_dap::colossus {

/// Serves the editor's requests until it disconnects.
llvm::Error Serve();

/// Whether a message of \p length bytes may be read. If not, tells the editor.
bool CheckLength(int length);

/// Whether \p message is kept from the editor, because one of upstream's
/// handlers has made it for CallUpstream.
bool Intercept(const llvm::json::Value &message);

} // namespace lldb_dap::colossus

#endif // LLDB_TOOLS_LLDB_DAP_COLOSSUS_HOOKS_H
