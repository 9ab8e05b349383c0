//===-- Callee.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_CALLEE_H
#define LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_CALLEE_H

#include "lldb/Core/Address.h"
#include "llvm/Support/Error.h"

namespace lldb_private::colossus {

/// The code that \p thread must run to call \p function. The runtime has a twin
/// for the supervisor of each function that passes floats. Fails if the call
/// would fault, since a context cannot recover from that.
llvm::Expected<Address> ChooseCallee(Thread &thread, lldb::addr_t function,
                                     bool passes_floats);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_EXPRESSIONPARSER_COLOSSUS_CALLEE_H
