//===-- ArrayFiles.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_ARRAYS_ARRAYFILES_H
#define IPU_ANALYSIS_ARRAYS_ARRAYFILES_H

// The files that hold a user's arrays. The name gives the format: .npy and .npz
// are NumPy's, and other files hold raw bytes. Every error names the file.

#include "ipu/analysis/arrays/NumPyFile.h"

namespace ipu {

/// Whether the file is NumPy's, and so has a type and a shape.
bool isNumPyFile(llvm::StringRef Path);

/// Whether a damaged file may be found out only once all its data is read.
bool hasChecksum(llvm::StringRef Path);

/// A raw file is read as a flat array of bytes. Of a .npz file, it reads the
/// array called \p Name, or else the only one. A file that is far larger than
/// \p ExpectedSize bytes of data is refused unread.
llvm::Expected<NumPyArray> openArray(llvm::StringRef Path, llvm::StringRef Name,
                                     uint64_t ExpectedSize);

/// Fails if it is plain already that writeArray would.
llvm::Error checkCanWriteArray(llvm::StringRef Path);

/// A .npz file calls the array \p Name. If this fails, any earlier file at
/// \p Path is left whole.
llvm::Error writeArray(llvm::StringRef Path, llvm::StringRef Name,
                       NumPyArray Array);

} // namespace ipu

#endif // IPU_ANALYSIS_ARRAYS_ARRAYFILES_H
