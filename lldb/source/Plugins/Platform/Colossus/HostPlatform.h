//===-- HostPlatform.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_HOSTPLATFORM_H
#define LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_HOSTPLATFORM_H

namespace lldb_private::colossus {

/// Makes the platform `host` say why it cannot debug a program: the plugin for
/// the host's processes is left out. PlatformLinux must be initialized first.
void ReplaceHostPlatform();

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_HOSTPLATFORM_H
