//===-- VertexStart.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// How a vertex is started. The host gives this to the runtime.

#ifndef IPU_RUNTIME_VERTEXSTART_H
#define IPU_RUNTIME_VERTEXSTART_H

enum VertexStart {
  /// `run` takes the state as an offset from the start of memory.
  ON_ONE_WORKER,
  ON_ALL_WORKERS,
  ON_SUPERVISOR,

};

#endif // IPU_RUNTIME_VERTEXSTART_H
