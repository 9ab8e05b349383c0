//===-- StackTree.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_REPORT_STACKTREE_H
#define IPU_ANALYSIS_REPORT_STACKTREE_H

// Prints stacks as a tree that branches where they differ, outermost call
// first:
//
//   tiles 0-1471 (1472), supervisor
//     main at ring.c:41
//     |- tile 1033, supervisor  <== the odd one out
//     |    settle at ring.c:22
//     `- tiles 0-1032,1034-1471 (1471), supervisor
//          settle at ring.c:25

#include "ipu/analysis/unwind/StackGroups.h"

namespace ipu {

/// Smaller branches come first. Unless \p Whole, only what fits a screen is
/// printed; returns whether anything was left out.
bool printStackTree(llvm::ArrayRef<StackGroup> Groups, bool Whole,
                    llvm::raw_ostream &OS);

} // namespace ipu

#endif // IPU_ANALYSIS_REPORT_STACKTREE_H
