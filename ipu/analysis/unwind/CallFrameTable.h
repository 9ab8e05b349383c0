//===-- CallFrameTable.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_UNWIND_CALLFRAMETABLE_H
#define IPU_ANALYSIS_UNWIND_CALLFRAMETABLE_H

#include "ipu/analysis/unwind/FrameRules.h"
#include "ipu/image/Image.h"
#include <map>

namespace llvm {
class DWARFContext;
namespace dwarf {
class FDE;
} // namespace dwarf
} // namespace llvm

namespace ipu {

/// A program's CFI, from .debug_frame and .eh_frame. There are no rules where
/// an entry is damaged, or needs a DWARF expression.
class CallFrameTable {
public:
  explicit CallFrameTable(llvm::DWARFContext &DWARF);

  /// The function around \p Address, if it has an entry.
  std::optional<Image::Range> findFunction(uint32_t Address) const;
  std::optional<FrameRules> findRules(uint32_t Address) const;

private:
  const llvm::dwarf::FDE *findEntry(uint32_t Address) const;

  /// By first address. The DWARF context owns them.
  std::map<uint64_t, const llvm::dwarf::FDE *> Entries;
};

} // namespace ipu

#endif // IPU_ANALYSIS_UNWIND_CALLFRAMETABLE_H
