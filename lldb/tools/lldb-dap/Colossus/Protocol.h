//===-- Protocol.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_TOOLS_LLDB_DAP_COLOSSUS_PROTOCOL_H
#define LLDB_TOOLS_LLDB_DAP_COLOSSUS_PROTOCOL_H

// Messages to the editor, and requests to upstream's handlers.

#include "llvm/Support/JSON.h"

namespace lldb_dap::colossus {

using llvm::json::Array;
using llvm::json::Object;

/// The body of a response, or why the request has failed.
using Reply = llvm::Expected<Object>;

void Respond(const Object &request, Reply reply);
void SendEvent(llvm::StringRef name, Object body = {});
void SendToConsole(llvm::StringRef text);

/// Leaves standard input empty, so that no script reads the editor's messages.
void HideInput();

/// Sends what the debugger prints as output events, in order with the others.
void ForwardDebuggerOutput();

/// Sends what tiles that ran alone have written through their processes.
void ForwardProcessOutput();

/// Has upstream's handler serve a request for the one process that it knows.
/// Of what it sends, only output reaches the editor.
Reply CallUpstream(llvm::StringRef command, Object arguments);

/// The objects in the array \p key of \p object.
std::vector<Object *> GetObjects(Object &object, llvm::StringRef key);

} // namespace lldb_dap::colossus

#endif // LLDB_TOOLS_LLDB_DAP_COLOSSUS_PROTOCOL_H
