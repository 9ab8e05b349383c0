//===-- FileNames.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SUPPORT_FILENAMES_H
#define IPU_SUPPORT_FILENAMES_H

// What the names that a user gives to files must not mislead about.

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace ipu {

std::string makeAbsolute(llvm::StringRef Path);

/// Whether \p Path ends in \p Extension, such as `.npy`, in any letter case.
bool hasExtension(llvm::StringRef Path, llvm::StringRef Extension);

/// Fails if the extension of \p Path is that of a well-known format, and not
/// among \p Accepted. \p Truth says what such a file really is.
llvm::Error checkExtension(llvm::StringRef Path,
                           llvm::ArrayRef<llvm::StringRef> Accepted,
                           llvm::StringRef Truth);

/// Whether two paths lead to one file, which need not exist yet. `-` is
/// standard output, and `/dev/null` is no file.
bool isSameFile(llvm::StringRef A, llvm::StringRef B);

} // namespace ipu

#endif // IPU_SUPPORT_FILENAMES_H
