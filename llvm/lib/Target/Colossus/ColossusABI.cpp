//===-- ColossusABI.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ColossusABI.h"

using namespace llvm;

static bool holdsAuxValue(const Type *Ty) {
  return ColossusABI::isAuxType(Ty) || any_of(Ty->subtypes(), holdsAuxValue);
}

bool ColossusABI::usesAuxRegisters(const FunctionType &Signature) {
  return holdsAuxValue(Signature.getReturnType()) ||
         (!Signature.isVarArg() && any_of(Signature.params(), holdsAuxValue));
}
