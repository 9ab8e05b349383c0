//===-- OldCauses.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CORE_OLDCAUSES_H
#define IPU_ACCESS_CORE_OLDCAUSES_H

// The first release saved only the words for a stop, and no StopCause. This is
// the one place that reads a meaning out of them.

#include "ipu/access/TileStatus.h"

namespace ipu::core {

/// The cause of a context that has the reason and exception of \p Status, and
/// that \p Words describe.
StopCause recoverCause(const ContextStatus &Status, llvm::StringRef Words);

/// The same for a tile that had no reason of its own to stop.
CauseKind recoverPause(llvm::StringRef Words);

} // namespace ipu::core

#endif // IPU_ACCESS_CORE_OLDCAUSES_H
