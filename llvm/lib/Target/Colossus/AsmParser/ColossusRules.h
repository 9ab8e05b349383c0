//===-- ColossusRules.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_ASMPARSER_COLOSSUSRULES_H
#define LLVM_LIB_TARGET_COLOSSUS_ASMPARSER_COLOSSUSRULES_H

#include "MCTargetDesc/ColossusBaseInfo.h"
#include <string>

namespace llvm {

/// What the assembler accepts at a point in the source. Directives change it.
struct ColossusRules {
  Colossus::ArchMask Arch;
  Colossus::ModeMask Mode;
  bool AllowsOtherMode = false;
  bool AllowsInvalidOperands = false;
  bool AllowsInvalidBundles = false;

  /// Why a form or control register cannot be used here, worded to follow its
  /// name; or nothing if it can.
  std::optional<std::string> whyUnavailable(unsigned Modes,
                                            unsigned Archs) const {
    using namespace Colossus;
    if (!(Archs & Arch))
      return std::string("needs ") + (Archs & OnIPU2 ? "ipu2 or " : "") +
             "ipu21, but the target is " + (Arch == OnIPU1 ? "ipu1" : "ipu2");
    if (AllowsOtherMode || (Modes & Mode) == Mode)
      return std::nullopt;
    return Modes == InWorker
               ? "is only for workers, and this is not '.worker' code"
               : "is only for the supervisor, and this is not '.supervisor' "
                 "code";
  }
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_ASMPARSER_COLOSSUSRULES_H
