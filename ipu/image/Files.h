//===-- Files.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_IMAGE_FILES_H
#define IPU_IMAGE_FILES_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace ipu {

/// Copies a regular file of at most \p MaxSize bytes into memory, so that a
/// rebuild cannot change it. Every error starts with the file's name.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(llvm::StringRef Path, uint64_t MaxSize);

} // namespace ipu

#endif // IPU_IMAGE_FILES_H
