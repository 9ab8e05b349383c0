//===-- CodePlaces.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_CODEPLACES_H
#define IPU_ANALYSIS_CODEPLACES_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace llvm {
class DWARFContext;
} // namespace llvm

namespace ipu {

/// Where LLDB would put a breakpoint at a function or `file:line`, in the
/// common case of C that has it in just one place. LLDB takes a millisecond and
/// a third of a megabyte for each image, and a container may have thousands.
std::optional<uint32_t> findOnlyPlace(llvm::DWARFContext &DWARF,
                                      llvm::StringRef Location);

} // namespace ipu

#endif // IPU_ANALYSIS_CODEPLACES_H
