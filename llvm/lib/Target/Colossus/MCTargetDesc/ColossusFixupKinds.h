//===-- ColossusFixupKinds.h ------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSFIXUPKINDS_H
#define LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSFIXUPKINDS_H

#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCFixupKindInfo.h"
#include <optional>

namespace llvm::Colossus {

enum Fixups {
  fixup_colossus_8 = FirstTargetFixupKind,
  fixup_colossus_16,
  fixup_colossus_20,
  fixup_colossus_21,
  fixup_colossus_18_s2,
  fixup_colossus_19_s2,
  fixup_colossus_relative_16_s2,
  fixup_colossus_run,

  LastTargetFixupKind,
  NumTargetFixupKinds = LastTargetFixupKind - FirstTargetFixupKind
};

/// Every fixup is absolute, unsigned, and fills a field that starts at bit 0.
struct FixupInfo {
  MCFixupKindInfo Field;
  unsigned Shift;  ///< The field holds the value shifted right by this much.
  bool IsRelative; ///< To the base of memory, which is for the linker to know.
  unsigned RelocationType;

  unsigned getNumBytes() const { return PowerOf2Ceil(Field.TargetSize) / 8; }
};

const FixupInfo &getFixupInfo(unsigned Kind);

/// Only the last operand of an instruction can be a symbol. Returns its fixup,
/// or nothing if it must be a constant.
std::optional<Fixups> getSymbolFixup(unsigned Opcode);

} // namespace llvm::Colossus

#endif // LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSFIXUPKINDS_H
