//===-- ColossusMCAsmInfo.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusMCAsmInfo.h"

using namespace llvm;

ColossusMCAsmInfo::ColossusMCAsmInfo() {
  CodePointerSize = 4;
  CalleeSaveStackSlotSize = 4;
  MaxInstLength = 8;
  SupportsDebugInformation = true;
  UsesCFIWithoutEH = true;
}

// Unquoted, these would read back as a register, a modifier or a half literal.
bool ColossusMCAsmInfo::isValidUnquotedName(StringRef Name) const {
  return !Name.starts_with("$") && !Name.contains('@') && Name != "infh" &&
         MCAsmInfoELF::isValidUnquotedName(Name);
}
