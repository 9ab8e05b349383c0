//===-- Overruns.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_DIAGNOSIS_OVERRUNS_H
#define IPU_ANALYSIS_DIAGNOSIS_OVERRUNS_H

// Finds the array that a faulting access has run off. The address alone cannot
// tell, since it is by then in another array, or in none.

#include "ipu/access/TileStatus.h"
#include "ipu/analysis/diagnosis/Operands.h"
#include "ipu/analysis/values/MemoryLayout.h"

namespace ipu::diagnosis {

struct Overrun {
  std::string Array;
  /// To follow the access, such as `has run past the end of src, ...`.
  std::string Text;
  /// False if the access may have started where it is.
  bool IsCertain;
};

/// \p A is an access of \p I, at which the context with \p Status has faulted.
std::optional<Overrun> findOverrun(const LoadedInstruction &I, const Access &A,
                                   const ContextStatus &Status,
                                   const Image &Program,
                                   const MemoryLayout &Layout,
                                   ContextReader &Context);

} // namespace ipu::diagnosis

#endif // IPU_ANALYSIS_DIAGNOSIS_OVERRUNS_H
