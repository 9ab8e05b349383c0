//===-- PlatformGDB.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// PlatformPOSIX asks for this to reach an lldb-server, and reports that there
// is none. Tiles are served by ipu-server.

#include "Plugins/Platform/gdb-server/PlatformRemoteGDBServer.h"

using namespace lldb_private;

lldb::PlatformSP
platform_gdb_server::PlatformRemoteGDBServer::CreateInstance(bool,
                                                             const ArchSpec *) {
  return nullptr;
}
