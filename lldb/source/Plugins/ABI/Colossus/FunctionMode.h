//===-- FunctionMode.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_ABI_COLOSSUS_FUNCTIONMODE_H
#define LLDB_SOURCE_PLUGINS_ABI_COLOSSUS_FUNCTIONMODE_H

#include "lldb/lldb-private.h"
#include <optional>

namespace lldb_private::colossus {

/// The contexts that a function was compiled for. The values are those of the
/// section .colossus.modes.
enum class FunctionMode { Worker = 1, Supervisor, Both };

/// The mode of the function that holds \p address. Assembly, and code from
/// other compilers, has none.
std::optional<FunctionMode> GetFunctionMode(const Address &address);

bool IsWorker(Thread &thread);

/// Whether the code at \p address passes floats in $a registers when \p thread
/// runs it.
bool IsWorkerCode(Thread &thread, const Address &address);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_ABI_COLOSSUS_FUNCTIONMODE_H
