//===-- Requirements.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_OFFLOAD_ARCH_REQUIREMENTS_H
#define LLVM_TOOLS_OFFLOAD_ARCH_REQUIREMENTS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace llvm::offload {

/// The architectures that a binary needs, once each. It is a Colossus ELF file,
/// a container, a Poplar executable, a .gp file, or a host's ELF file that
/// lists them in .offload_arch_list.
Expected<std::vector<std::string>> getRequiredArchs(StringRef Path);

} // namespace llvm::offload

#endif // LLVM_TOOLS_OFFLOAD_ARCH_REQUIREMENTS_H
