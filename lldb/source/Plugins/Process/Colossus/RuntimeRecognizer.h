//===-- RuntimeRecognizer.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_RUNTIMERECOGNIZER_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_RUNTIMERECOGNIZER_H

#include "lldb/lldb-forward.h"

namespace lldb_private::colossus {

/// Makes a stop inside the runtime, as for a failed assertion, a narrow store
/// or a barrier, select the innermost of the user's frames.
void RecognizeRuntimeFrames(Target &target);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_RUNTIMERECOGNIZER_H
