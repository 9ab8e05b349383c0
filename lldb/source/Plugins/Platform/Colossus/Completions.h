//===-- Completions.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMPLETIONS_H
#define LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMPLETIONS_H

#include "lldb/Utility/CompletionRequest.h"

namespace lldb_private {
class CommandInterpreter;
} // namespace lldb_private

namespace lldb_private::colossus {

/// Completes a word that a command's usage calls \p placeholder, such as `file`
/// or `address-or-expression`.
void CompletePlaceholder(llvm::StringRef placeholder,
                         CommandInterpreter &interpreter,
                         CompletionRequest &request);

/// Completes what `platform connect` takes.
void CompleteDevice(CompletionRequest &request);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COMPLETIONS_H
