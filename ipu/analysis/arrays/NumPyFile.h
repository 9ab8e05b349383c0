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

#include "ipu/analysis/arrays/ByteStream.h"
#include "ipu/support/Number.h"

namespace ipu {

/// Such as `(4, 6)`.
std::string describeShape(llvm::ArrayRef<uint64_t> Shape);

struct NumPyArray {
  NumberType Type;
  std::vector<uint64_t> Shape;
  /// Little-endian, with the last index running fastest.
  ByteStream Data;
  /// If the type is of kind `V`, its members in NumPy's own spelling, such as
  /// `[('x', '<f4'), ('n', '<i2', (2,))]`.
  std::string Fields = {};

  /// Reads the header of \p File. Accepts either byte order, and either order
  /// of indices, though Fortran's has to be read whole.
  static llvm::Expected<NumPyArray> decode(ByteStream File);
  /// The bytes of its file.
  ByteStream encode() &&;
};

} // namespace ipu

#endif // IPU_ANALYSIS_ARRAYS_NUMPYFILE_H
