//===-- ArchiveChecker.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_IMAGE_ARCHIVECHECKER_H
#define IPU_IMAGE_ARCHIVECHECKER_H

#include "llvm/Support/Error.h"

namespace ipu {

/// Follows the headers of an `ar` archive, to hold it to the limits and to see
/// that each member lies inside it, which LLVM's reader takes on trust.
class ArchiveChecker {
public:
  /// Takes all that there is of an archive, each time that it grows.
  llvm::Error checkSoFar(llvm::StringRef Bytes);
  llvm::Error checkWhole(llvm::StringRef Bytes);

private:
  /// The offsets of the last header and of the next, at first after the magic.
  uint64_t Last = 0, Next = 8;
  unsigned Members = 0;
};

} // namespace ipu

#endif // IPU_IMAGE_ARCHIVECHECKER_H
