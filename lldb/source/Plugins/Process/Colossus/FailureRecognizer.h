//===-- FailureRecognizer.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_FAILURERECOGNIZER_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_FAILURERECOGNIZER_H

#include "lldb/lldb-forward.h"

namespace lldb_private::colossus {

/// Makes a failed assertion, an abort, a caught stack overflow or a narrow
/// store that stops the tile select the frame that caused it, and not the
/// runtime's.
void RecognizeFailures(Target &target);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_FAILURERECOGNIZER_H
