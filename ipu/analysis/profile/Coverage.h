//===-- Coverage.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PROFILE_COVERAGE_H
#define IPU_ANALYSIS_PROFILE_COVERAGE_H

#include "ipu/analysis/profile/Recording.h"

namespace ipu {

/// Writes how often the tiles ran each line and function of the user's, as an
/// LCOV trace file. With \p MarksPartial, a line that only some of them ran
/// gets two branches: one taken by so many tiles, and one not taken. Returns
/// the number of lines, which is 0 without debug information.
llvm::Expected<size_t> writeCoverage(Device &Dev, const TileSet &Tiles,
                                     bool MarksPartial, llvm::raw_ostream &OS);

} // namespace ipu

#endif // IPU_ANALYSIS_PROFILE_COVERAGE_H
