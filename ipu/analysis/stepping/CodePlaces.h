//===-- CodePlaces.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_STEPPING_CODEPLACES_H
#define IPU_ANALYSIS_STEPPING_CODEPLACES_H

#include "llvm/ADT/StringRef.h"
#include <map>
#include <set>
#include <vector>

namespace llvm {
class DWARFContext;
} // namespace llvm

namespace ipu {

class Image;

/// The column at each address at which one line has a row, in one scope.
using LineRows = std::map<uint32_t, unsigned>;

/// Optimised code has a copy of a line in each version of its loop, and before
/// or after one that is pipelined. Returns an address in each. They are told by
/// the column that recurs most, which stands for one operation. Each `rpt` body
/// that has a part of the line gets one in any case.
std::vector<uint32_t> findCopies(const Image &Program, const LineRows &Rows);

/// Where LLDB would put a breakpoint at a function or `file:line`, which takes
/// it a millisecond and a third of a megabyte for each image of a container.
/// Empty if it has to be asked: for a qualified name, or a line that has no
/// code.
std::set<uint32_t> findPlaces(const Image &Program, llvm::DWARFContext &DWARF,
                              llvm::StringRef Location);

} // namespace ipu

#endif // IPU_ANALYSIS_STEPPING_CODEPLACES_H
