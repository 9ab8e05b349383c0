//===-- Files.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/image/Files.h"
#include "ipu/arch/Errors.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

Expected<std::unique_ptr<MemoryBuffer>> ipu::readFile(StringRef Path,
                                                      uint64_t MaxSize) {
  sys::fs::file_status Status;
  if (std::error_code Code = sys::fs::status(Path, Status))
    return createFileError(Path, Code);
  if (sys::fs::is_directory(Status))
    return createFileError(Path, makeError("is a directory, not a file"));
  // Reading a pipe or a device might never end.
  if (!sys::fs::is_regular_file(Status))
    return createFileError(Path, makeError("not a regular file"));
  if (Status.getSize() > MaxSize)
    return createFileError(Path,
                           makeError("has {0} bytes, and can have at most "
                                     "{1}",
                                     Status.getSize(), MaxSize));

  ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer =
      MemoryBuffer::getFile(Path, /*IsText=*/false,
                            /*RequiresNullTerminator=*/true,
                            /*IsVolatile=*/true);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return std::move(*Buffer);
}
