//===-- ExitCore.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_EXITCORE_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_EXITCORE_H

#include "ipu/access/Device.h"

namespace lldb_private::colossus {

/// Saves the file that the setting `exit-core` names, if it names one and every
/// tile with a program has run to its end.
llvm::Error SaveExitCore(ipu::Device &device);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_EXITCORE_H
