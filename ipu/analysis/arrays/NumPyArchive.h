//===-- NumPyArchive.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_ARRAYS_NUMPYARCHIVE_H
#define IPU_ANALYSIS_ARRAYS_NUMPYARCHIVE_H

// NumPy's .npz format: a ZIP archive with a .npy file for each array.

#include "ipu/analysis/arrays/ByteStream.h"

namespace ipu {

/// The .npy file of the array called \p Name, or else of the only one. It may
/// unpack to at most \p MaxSize bytes. Damage may show only at its end. This
/// closes \p File.
llvm::Expected<ByteStream> openNumPyArchive(FILE *File, llvm::StringRef Name,
                                            uint64_t MaxSize);

/// An archive of one .npy file, stored as `numpy.savez` would.
llvm::Error writeNumPyArchive(ByteStream Member, llvm::StringRef Name,
                              llvm::raw_pwrite_stream &OS);

} // namespace ipu

#endif // IPU_ANALYSIS_ARRAYS_NUMPYARCHIVE_H
