//===-- Cleaner.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SUPPORT_CLEANER_H
#define IPU_SUPPORT_CLEANER_H

#include "llvm/Support/Error.h"
#include <sys/types.h>

namespace ipu {

/// Removes a file or a folder should this process end, however that happens,
/// before the object is destroyed.
class Cleaner {
public:
  static llvm::Expected<std::unique_ptr<Cleaner>> start(llvm::StringRef Path);
  Cleaner(const Cleaner &) = delete;
  ~Cleaner();

  /// False in a forked copy of the program, which leaves things to its parent.
  bool isOurs() const;

private:
  Cleaner();

  const pid_t Owner;
  /// It does the work once nothing holds Lifeline open.
  pid_t Process = 0;
  int Lifeline = -1;
};

} // namespace ipu

#endif // IPU_SUPPORT_CLEANER_H
