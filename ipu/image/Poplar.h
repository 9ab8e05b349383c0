//===-- Poplar.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_IMAGE_POPLAR_H
#define IPU_IMAGE_POPLAR_H

// A serialised Poplar executable. Its integers are 64-bit and little-endian.
//
//    0  "GC_EXE_3"
//    8  the archive's size unpacked, then packed
//   24  the metadata's size unpacked, then packed
//   40  the archive of tile executables, as LZ4 frames back to back
//       the metadata likewise, whose schema is unknown

#include "llvm/Support/Error.h"

namespace ipu {

/// Whether \p Bytes start with the magic of any version.
bool isPoplarExecutable(llvm::StringRef Bytes);

/// Returns the archive inside \p File, unless it is larger than \p MaxSize.
llvm::Expected<std::string> unpackPoplarArchive(llvm::StringRef File,
                                                uint64_t MaxSize);

} // namespace ipu

#endif // IPU_IMAGE_POPLAR_H
