//===-- Origin.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_STEPPING_ORIGIN_H
#define IPU_ANALYSIS_STEPPING_ORIGIN_H

// Where the bytes in a tile's memory came from.

#include "ipu/analysis/stepping/HistoryReader.h"
#include "ipu/analysis/unwind/Backtrace.h"
#include "ipu/analysis/values/VariableIndex.h"

namespace ipu {

/// The last write to some bytes, before some point of a tile's history.
struct LastWrite {
  enum WriteKind {
    Store,
    Exchange,
    /// The debugger's write, or a system call's.
    Host,
    /// There has been none since the program was loaded.
    Never,
    /// History does not go back far enough.
    Forgotten,
  };

  WriteKind Kind = Never;
  unsigned Tile = 0;
  VariablePlace Bytes;
  /// For the last two kinds, it only says where history starts.
  HistoryEvent Event = {};
  /// The stack of a store or an exchange. They belong to the tile's unwinder.
  std::vector<SourceFrame> Frames = {};

  /// The innermost that has source, or else the innermost.
  const SourceFrame &getUsersFrame() const;
};

/// Each write after the first is the sender's, of the word that the one before
/// received. It moves nothing.
llvm::Expected<std::vector<LastWrite>>
findOrigin(Device &Dev, UnwinderCache &Unwinders, unsigned Tile,
           VariablePlace Bytes, HistoryEvents::Check CanGoOn);

} // namespace ipu

#endif // IPU_ANALYSIS_STEPPING_ORIGIN_H
