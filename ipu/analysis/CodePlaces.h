//===-- CodePlaces.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_CODEPLACES_H
#define IPU_ANALYSIS_CODEPLACES_H

#include "llvm/ADT/StringRef.h"
#include <set>

namespace llvm {
class DWARFContext;
} // namespace llvm

namespace ipu {

/// Where LLDB would put a breakpoint at a function or `file:line`, which takes
/// it a millisecond and a third of a megabyte for each image of a container.
/// Empty if it has to be asked: for templates, qualified names, or a line that
/// has no code.
std::set<uint32_t> findPlaces(llvm::DWARFContext &DWARF,
                              llvm::StringRef Location);

} // namespace ipu

#endif // IPU_ANALYSIS_CODEPLACES_H
