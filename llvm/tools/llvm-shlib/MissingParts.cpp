//===-- MissingParts.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Lets the tools link until the back end defines each of these.

#define PART(Name)                                                             \
  extern "C" __attribute__((weak)) void LLVMInitializeColossus##Name() {}
PART(Target)
PART(TargetInfo)
PART(TargetMC)
PART(AsmPrinter)
PART(AsmParser)
PART(Disassembler)
