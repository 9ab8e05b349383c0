//===-- NumPyFile.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_ARRAYS_NUMPYFILE_H
#define IPU_ANALYSIS_ARRAYS_NUMPYFILE_H

// NumPy's .npy format: a magic, a version, the length of a Python dictionary
// that gives the element type, order and shape, that dictionary, and the data.

#include "ipu/analysis/values/Number.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"
#include <vector>

namespace ipu {

/// Such as `(4, 6)`.
std::string describeShape(llvm::ArrayRef<uint64_t> Shape);

struct NumPyArray {
  NumberType Type;
  std::vector<uint64_t> Shape;
  /// Little-endian, with the last index running fastest.
  std::vector<uint8_t> Data;

  /// Accepts either byte order, and either order of indices.
  static llvm::Expected<NumPyArray> parse(llvm::StringRef File);
  void write(llvm::raw_ostream &OS) const;
};

} // namespace ipu

#endif // IPU_ANALYSIS_ARRAYS_NUMPYFILE_H
