//===-- StandardStreams.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SUPPORT_STANDARDSTREAMS_H
#define IPU_SUPPORT_STANDARDSTREAMS_H

namespace ipu {

/// For the start of `main`, after any InitLLVM. If what \p Program writes to
/// standard output or error is lost, it says so as it exits, and its status is
/// \p Status. No file that it opens takes the place of a closed stream.
void guardStandardStreams(const char *Program, int Status);

} // namespace ipu

#endif // IPU_SUPPORT_STANDARDSTREAMS_H
