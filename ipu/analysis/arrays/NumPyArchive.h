//===-- NumPyArchive.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_ARRAYS_NUMPYARCHIVE_H
#define IPU_ANALYSIS_ARRAYS_NUMPYARCHIVE_H

// NumPy's .npz format: a ZIP archive with a .npy file for each array.

#include "ipu/analysis/arrays/NumPyFile.h"

namespace ipu {

/// The array called \p Name, or else the only one. It may unpack to at most
/// \p MaxSize bytes.
llvm::Expected<NumPyArray>
parseNumPyArchive(llvm::StringRef File, llvm::StringRef Name, uint64_t MaxSize);

/// An archive of one array, stored as `numpy.savez` would.
llvm::Error writeNumPyArchive(const NumPyArray &Array, llvm::StringRef Name,
                              llvm::raw_ostream &OS);

} // namespace ipu

#endif // IPU_ANALYSIS_ARRAYS_NUMPYARCHIVE_H
