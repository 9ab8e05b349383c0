//===-- CoreFiles.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_COREFILES_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_COREFILES_H

#include "ipu/access/core/Core.h"
#include "lldb/lldb-forward.h"

namespace lldb_private::colossus {

class Session;

/// Saves the device, with the stops as \p session shows them.
llvm::Expected<ipu::SavedCore>
SaveSession(Session &session, llvm::StringRef path,
            std::function<llvm::Error(unsigned)> monitor);

/// Attaches as the session was that saved the core file. The process of
/// \p origin, which is yet unloaded, gets the tile that was selected.
llvm::Error RestoreSession(Session &session, Target &origin,
                           const ipu::CoreNotes &notes);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_COREFILES_H
