//===-- RegisterGroups.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_REGISTERGROUPS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_REGISTERGROUPS_H

// A pair or a quad, such as $a0:1, is read and written through its members.

#include "lldb/lldb-private.h"

namespace lldb_private::colossus {

bool ReadRegisterGroup(RegisterContext &context, const RegisterInfo &group,
                       RegisterValue &value);
bool WriteRegisterGroup(RegisterContext &context, const RegisterInfo &group,
                        const RegisterValue &value);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_REGISTERGROUPS_H
