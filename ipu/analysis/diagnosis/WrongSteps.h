//===-- WrongSteps.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Chooses the tiles whose histories are compared, and reports the first step
// that one of them took away from the others.

#ifndef IPU_ANALYSIS_DIAGNOSIS_WRONGSTEPS_H
#define IPU_ANALYSIS_DIAGNOSIS_WRONGSTEPS_H

#include "ipu/analysis/diagnosis/Culprits.h"

namespace ipu::diagnosis {

/// Sets the first wrong step of \p Chip from the suspects of a hang. Replaces
/// those of their \p Detours that history shows to be only a consequence.
llvm::Error explainHang(ChipState &Chip, const WaitGraph &Waits,
                        TileDetours &Detours, TileMonitor Monitor);

/// The same where nothing hangs yet, from the tiles that stand out in \p D.
llvm::Error findSkew(ChipState &Chip, const Diagnosis &D, TileMonitor Monitor);

} // namespace ipu::diagnosis

#endif // IPU_ANALYSIS_DIAGNOSIS_WRONGSTEPS_H
