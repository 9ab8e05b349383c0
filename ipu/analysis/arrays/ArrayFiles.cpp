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

static Error checkName(StringRef Path) {
  return checkExtension(Path, {".npy", ".npz"},
                        "an array's file is .npy, .npz, or raw bytes under a "
                        "name such as .bin");
}

Expected<NumPyArray> ipu::readArray(StringRef Path, StringRef Name,
                                    uint64_t ExpectedSize) {
  if (Error E = checkName(Path))
    return E;
  // Leave room to say what is wrong with a file of a wider type.
  uint64_t MaxSize = SaturatingMultiplyAdd<uint64_t>(8, ExpectedSize, 64 << 20);
  // The other arrays of an archive may have any size, and are not read.
  bool IsArchive = hasExtension(Path, ".npz");
  Expected<std::unique_ptr<MemoryBuffer>> File =
      IsArchive ? mapFile(Path, UINT64_MAX) : readFile(Path, MaxSize);
  if (!File)
    return File.takeError();
  StringRef Bytes = (*File)->getBuffer();
  if (!isNumPyFile(Path))
    return NumPyArray{
        {'u', 1}, {Bytes.size()}, arrayRefFromStringRef(Bytes).vec()};
  Expected<NumPyArray> Array = IsArchive
                                   ? parseNumPyArchive(Bytes, Name, MaxSize)
                                   : NumPyArray::parse(Bytes);
  if (!Array)
    return createFileError(Path, Array.takeError());
  return Array;
}

Error ipu::checkCanWriteArray(StringRef Path) {
  if (Error E = checkName(Path))
    return E;
  return checkCanReplace(Path);
}

Error ipu::writeArray(StringRef Path, StringRef Name, const NumPyArray &Array) {
  if (Error E = checkName(Path))
    return E;
  return replaceFile(Path, [&](raw_ostream &OS) -> Error {
    if (hasExtension(Path, ".npz"))
      return writeNumPyArchive(Array, Name, OS);
    if (hasExtension(Path, ".npy"))
      Array.write(OS);
    else
      OS << toStringRef(Array.Data);
    return Error::success();
  });
}
