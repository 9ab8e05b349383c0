//===-- Machine.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/arch/Machine.h"

using namespace ipu;
using namespace llvm;

StringRef ipu::getContextName(unsigned Context) {
  static constexpr StringLiteral Names[NumContexts] = {
      "supervisor", "worker 0", "worker 1", "worker 2",
      "worker 3",   "worker 4", "worker 5"};
  return Names[Context];
}

StringRef ipu::getName(ContextState State) {
  static constexpr StringLiteral Names[] = {"INACTIVE", "ACTIVE",
                                            "EXCEPTED_DBG", "EXCEPTED_NDBG"};
  return Names[unsigned(State)];
}

// In the order of Exception.
static constexpr struct {
  StringLiteral Name, Description;
} Exceptions[] = {
    {"NONE", "no exception"},
    {"RBRK", "retirement break"},
    {"PBRK0", "breakpoint trap"},
    {"PBRK1", "system call trap"},
    {"BOS", "break on sync"},
    {"FP", "floating-point exception"},
    {"CONFLICT", "two accesses to one memory bank"},
    {"EXCONF", "bad exchange configuration"},
    {"INVALID_ADDR", "bad data address"},
    {"INVALID_OP", "bad operand"},
    {"INVALID_PC", "bad instruction address"},
    {"DBRK", "data break"},
    {"INVALID_INSTR", "bad instruction"},
    {"EXERR", "exchange error"},
    {"MEMERR", "memory parity error"},
    {"IBRK", "instruction break"},
};

StringRef ipu::getName(Exception Type) {
  return Exceptions[unsigned(Type)].Name;
}

StringRef ipu::getDescription(Exception Type) {
  return Exceptions[unsigned(Type)].Description;
}

StringRef ipu::getName(SyncZone Zone) {
  static constexpr StringLiteral Names[] = {
      "RECV",    "ANS",      "LOCAL",   "INTERNAL", "GS1", "GS1H",
      "GS2",     "GS2H",     "",        "",         "",    "",
      "GS1_MSR", "GS1H_MSR", "GS2_MSR", "GS2H_MSR"};
  return Names[unsigned(Zone)];
}
