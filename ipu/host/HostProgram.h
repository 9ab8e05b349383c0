//===-- HostProgram.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_HOST_HOSTPROGRAM_H
#define IPU_HOST_HOSTPROGRAM_H

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace ipu {

/// An executable for the Cpu device.
class HostProgram {
public:
  /// Takes one of the host's as it is. A C or C++ source file is built with $CC
  /// or $CXX, against the <ipu.h> and library under \p Library.
  static llvm::Expected<std::unique_ptr<HostProgram>>
  open(llvm::StringRef Path, llvm::StringRef Library);

  /// Deletes what it built.
  ~HostProgram();

  const std::string &executable() const { return Executable; }

private:
  llvm::Error build(llvm::StringRef Source, bool IsC, llvm::StringRef Library);

  std::string Executable;
  llvm::SmallString<128> Folder;
};

} // namespace ipu

#endif // IPU_HOST_HOSTPROGRAM_H
