//===-- CallFrameTable.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_CALLFRAMETABLE_H
#define IPU_ANALYSIS_CALLFRAMETABLE_H

#include "ipu/analysis/FrameRules.h"
#include <map>

namespace llvm {
class DWARFContext;
namespace dwarf {
class FDE;
} // namespace dwarf
} // namespace llvm

namespace ipu {

/// A program's CFI, from .debug_frame and .eh_frame. A function whose entry is
/// damaged, or needs a DWARF expression, is left out.
class CallFrameTable {
public:
  explicit CallFrameTable(llvm::DWARFContext &DWARF);

  /// Returns null if no entry covers \p Address.
  const FrameRules *findRules(uint32_t Address) const;

private:
  struct Row {
    uint64_t End;
    FrameRules Rules;
  };

  void add(const llvm::dwarf::FDE &Entry);

  std::map<uint64_t, Row> Rows;
};

} // namespace ipu

#endif // IPU_ANALYSIS_CALLFRAMETABLE_H
