//===-- FrameKeys.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// When frames of different images count as the same place.

#ifndef IPU_ANALYSIS_UNWIND_FRAMEKEYS_H
#define IPU_ANALYSIS_UNWIND_FRAMEKEYS_H

#include "ipu/analysis/unwind/Backtrace.h"

namespace ipu {

/// The same for frames at one line of one function, wherever their images have
/// put it. Without a line, they must be equally far into the function.
std::string getFrameKey(const Symbolizer &Symbols, const SourceFrame &Frame);

} // namespace ipu

#endif // IPU_ANALYSIS_UNWIND_FRAMEKEYS_H
