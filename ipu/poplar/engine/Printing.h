//===-- Printing.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_ENGINE_PRINTING_H
#define IPU_POPLAR_ENGINE_PRINTING_H

#include "ipu/poplar/lower/CompiledGraph.pb.h"

namespace poplar::core {

/// What a PrintTensor shows of \p Elements, with its closing line break.
std::string printTensor(const stored::Print &How, const char *Elements);

} // namespace poplar::core

#endif // IPU_POPLAR_ENGINE_PRINTING_H
