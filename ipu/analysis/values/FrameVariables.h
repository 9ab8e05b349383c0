//===-- FrameVariables.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_FRAMEVARIABLES_H
#define IPU_ANALYSIS_VALUES_FRAMEVARIABLES_H

#include <cstdint>
#include <string>

namespace llvm {
class DWARFContext;
} // namespace llvm

namespace ipu {

/// Names what the function around \p PC keeps \p Offset bytes above its $sp,
/// such as `sums+8`. Empty if it is no variable.
std::string nameFrameSlot(llvm::DWARFContext &DWARF, uint32_t PC,
                          uint32_t Offset);

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_FRAMEVARIABLES_H
