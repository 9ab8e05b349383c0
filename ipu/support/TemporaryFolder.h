//===-- TemporaryFolder.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SUPPORT_TEMPORARYFOLDER_H
#define IPU_SUPPORT_TEMPORARYFOLDER_H

#include "ipu/support/Cleaner.h"

namespace ipu {

/// A private folder that is removed with this object, or with the process,
/// however that ends.
class TemporaryFolder {
public:
  static llvm::Expected<std::unique_ptr<TemporaryFolder>> create();
  ~TemporaryFolder();

  llvm::StringRef path() const { return Path; }

private:
  explicit TemporaryFolder(llvm::StringRef Path) : Path(Path) {}

  std::string Path;
  std::unique_ptr<Cleaner> AtEnd;
};

} // namespace ipu

#endif // IPU_SUPPORT_TEMPORARYFOLDER_H
