//===-- ColossusAliases.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSALIASES_H
#define LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSALIASES_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm::Colossus {

/// Another way to write a form. The assembler and the printer share these.
struct Alias {
  /// Where one of the form's operands comes from.
  struct Slot {
    enum { None, Written, Register, Constant } Kind = None;
    unsigned Value = 0; ///< For Written, the position in the alias.
  };

  const char *Mnemonic;
  unsigned Opcode;
  bool IsPrinted;
  Slot Slots[4];

  unsigned getNumWritten() const;
};

/// Where two aliases fit an instruction, the earlier one is printed.
ArrayRef<Alias> aliases();

} // namespace llvm::Colossus

#endif // LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSALIASES_H
