//===-- ByteStream.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_ARRAYS_BYTESTREAM_H
#define IPU_ANALYSIS_ARRAYS_BYTESTREAM_H

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace ipu {

/// A known number of bytes that are read once and in order, so that they need
/// never be in memory together.
class ByteStream {
public:
  using Bytes = std::vector<uint8_t>;
  /// Gives the next piece, of any size. An empty one is the end.
  using Source = llvm::unique_function<llvm::Expected<Bytes>()>;

  /// A size for pieces that stays in the host's cache.
  static constexpr size_t PieceSize = 256 << 10;

  ByteStream(uint64_t Size, Source Next) : Left(Size), Next(std::move(Next)) {}
  explicit ByteStream(Bytes All) : Left(All.size()), Piece(std::move(All)) {}

  /// The bytes that have yet to be read.
  uint64_t size() const { return Left; }

  /// The next \p Size bytes, or all that are left if that is fewer.
  llvm::Expected<Bytes> read(uint64_t Size = UINT64_MAX);
  llvm::Error writeTo(llvm::raw_ostream &OS);

private:
  uint64_t Left;
  Source Next;
  Bytes Piece;
  size_t Used = 0;
};

} // namespace ipu

#endif // IPU_ANALYSIS_ARRAYS_BYTESTREAM_H
