//===-- Control.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_LOWER_CONTROL_H
#define IPU_POPLAR_LOWER_CONTROL_H

#include "ipu/poplar/lower/Describer.h"
#include "ipu/poplar/lower/Leaves.h"

namespace poplar::core {

/// Returns the steps that all tiles follow: a loop that runs whichever of
/// \p Programs, or host write or read, the host asks for, and exits at any
/// other number. Their leaves go in \p P.
std::vector<GraphStep> planPrograms(Plan &P,
                                    ArrayRef<program::Program> Programs,
                                    stored::Graph &Compiled, Describer &Names);

} // namespace poplar::core

#endif // IPU_POPLAR_LOWER_CONTROL_H
