//===-- ArrayFiles.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/arrays/ArrayFiles.h"
#include "ipu/analysis/arrays/NumPyArchive.h"
#include "ipu/support/FileNames.h"
#include "ipu/support/Files.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;

bool ipu::isNumPyFile(StringRef Path) {
  return hasExtension(Path, ".npy") || hasExtension(Path, ".npz");
}

bool ipu::hasChecksum(StringRef Path) { return hasExtension(Path, ".npz"); }

static Error checkName(StringRef Path) {
  return checkExtension(Path, {".npy", ".npz"},
                        "an array's file is .npy, .npz, or raw bytes under a "
                        "name such as .bin");
}

static Expected<ByteStream> openPlain(StringRef Path, uint64_t MaxSize) {
  Expected<InputFile> File = InputFile::open(Path, MaxSize);
  if (!File)
    return File.takeError();
  uint64_t Size = File->size();
  return ByteStream(
      Size, [File = std::move(*File)]() mutable -> Expected<ByteStream::Bytes> {
        Expected<std::string> Piece = File.read(ByteStream::PieceSize);
        if (!Piece)
          return Piece.takeError();
        return arrayRefFromStringRef(*Piece).vec();
      });
}

static Expected<ByteStream> openMember(StringRef Path, StringRef Name,
                                       uint64_t MaxSize) {
  // The other arrays of an archive may have any size, and are not read.
  Expected<InputFile> File = InputFile::open(Path, UINT64_MAX);
  if (!File)
    return File.takeError();
  Expected<ByteStream> Member =
      openNumPyArchive(fdopen(File->release(), "rb"), Name, MaxSize);
  if (!Member)
    return createFileError(Path, Member.takeError());
  return Member;
}

Expected<NumPyArray> ipu::openArray(StringRef Path, StringRef Name,
                                    uint64_t ExpectedSize) {
  if (Error E = checkName(Path))
    return E;
  // Leave room to say what is wrong with a file of a wider type.
  uint64_t MaxSize = SaturatingMultiplyAdd<uint64_t>(8, ExpectedSize, 64 << 20);
  Expected<ByteStream> File = hasExtension(Path, ".npz")
                                  ? openMember(Path, Name, MaxSize)
                                  : openPlain(Path, MaxSize);
  if (!File)
    return File.takeError();
  Expected<NumPyArray> Array =
      isNumPyFile(Path)
          ? NumPyArray::decode(std::move(*File))
          : NumPyArray{{'u', 1}, {File->size()}, std::move(*File)};
  if (!Array)
    return createFileError(Path, Array.takeError());

  uint64_t Size = Array->Data.size();
  auto Next =
      [Path = Path.str(),
       Data = std::move(Array->Data)]() mutable -> Expected<ByteStream::Bytes> {
    Expected<ByteStream::Bytes> Piece = Data.read(Data.PieceSize);
    if (!Piece)
      return createFileError(Path, Piece.takeError());
    return Piece;
  };
  Array->Data = {Size, std::move(Next)};
  return Array;
}

Error ipu::checkCanWriteArray(StringRef Path) {
  if (Error E = checkName(Path))
    return E;
  return checkCanReplace(Path);
}

Error ipu::writeArray(StringRef Path, StringRef Name, NumPyArray Array) {
  if (Error E = checkName(Path))
    return E;
  ByteStream File =
      isNumPyFile(Path) ? std::move(Array).encode() : std::move(Array.Data);
  if (hasExtension(Path, ".npz"))
    return replaceRegularFile(Path, [&](raw_pwrite_stream &OS) {
      return writeNumPyArchive(std::move(File), Name, OS);
    });
  return replaceFile(Path, [&](raw_ostream &OS) { return File.writeTo(OS); });
}
