//===-- Compile.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_LOWER_COMPILE_H
#define IPU_POPLAR_LOWER_COMPILE_H

#include "ipu/poplar/lower/CompiledGraph.pb.h"
#include <poplar/Engine.hpp>

namespace poplar::core {

struct CompiledGraph {
  stored::Graph Stored;

  /// The container with the image of every tile that has one.
  std::string makeContainer() const;
};

} // namespace poplar::core

#endif // IPU_POPLAR_LOWER_COMPILE_H
