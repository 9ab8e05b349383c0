//===-- ByteStream.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/arrays/ByteStream.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;

Expected<ByteStream::Bytes> ByteStream::read(uint64_t Size) {
  Size = std::min(Size, Left);
  Bytes Result;
  while (Result.size() != Size) {
    if (Used == Piece.size()) {
      if (Error E = Next().moveInto(Piece))
        return E;
      Used = 0;
      if (Piece.empty())
        return makeError("the data ends {0} bytes early", Left - Result.size());
    }
    size_t Count = std::min(Size - Result.size(), Piece.size() - Used);
    Result.reserve(Size);
    append_range(Result, ArrayRef(Piece).slice(Used, Count));
    Used += Count;
  }
  Left -= Size;
  return Result;
}

Error ByteStream::writeTo(raw_ostream &OS) {
  while (Left) {
    Expected<Bytes> Part = read(PieceSize);
    if (!Part)
      return Part.takeError();
    OS << toStringRef(*Part);
  }
  return Error::success();
}
