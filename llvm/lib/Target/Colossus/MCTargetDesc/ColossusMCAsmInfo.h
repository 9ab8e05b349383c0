//===-- ColossusMCAsmInfo.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSMCASMINFO_H
#define LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSMCASMINFO_H

#include "llvm/MC/MCAsmInfoELF.h"

namespace llvm {

class ColossusMCAsmInfo final : public MCAsmInfoELF {
public:
  ColossusMCAsmInfo();

  bool isValidUnquotedName(StringRef Name) const override;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSMCASMINFO_H
