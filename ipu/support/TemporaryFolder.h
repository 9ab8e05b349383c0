//===-- TemporaryFolder.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SUPPORT_TEMPORARYFOLDER_H
#define IPU_SUPPORT_TEMPORARYFOLDER_H

#include "llvm/Support/Error.h"
#include <sys/types.h>

namespace ipu {

/// A private folder that is removed with this object, or with the process,
/// however that ends.
class TemporaryFolder {
public:
  static llvm::Expected<std::unique_ptr<TemporaryFolder>> create();

  TemporaryFolder(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  llvm::StringRef path() const { return Path; }

private:
  explicit TemporaryFolder(llvm::StringRef Path);
  std::error_code startCleaner();

  std::string Path;
  pid_t Owner;
  /// A process that removes the folder once nothing holds Lifeline open.
  pid_t Cleaner = 0;
  int Lifeline = -1;
};

} // namespace ipu

#endif // IPU_SUPPORT_TEMPORARYFOLDER_H
