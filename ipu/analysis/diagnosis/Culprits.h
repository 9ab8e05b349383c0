//===-- Culprits.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_DIAGNOSIS_CULPRITS_H
#define IPU_ANALYSIS_DIAGNOSIS_CULPRITS_H

// Chooses the tiles to compare, so as to find where each suspect went astray.

#include "ipu/analysis/diagnosis/Detours.h"
#include "ipu/analysis/diagnosis/WaitGraph.h"

namespace ipu::diagnosis {

using TileDetours = std::map<unsigned, Detour>;

/// The detours of the suspects that have ended or wait, and of the tiles that
/// took the same detour and have not yet been found out.
llvm::Expected<TileDetours> findDetours(ChipState &Chip,
                                        const WaitGraph &Waits);

} // namespace ipu::diagnosis

#endif // IPU_ANALYSIS_DIAGNOSIS_CULPRITS_H
