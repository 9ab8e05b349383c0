//===-- Registers.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/arch/Registers.h"
#include "llvm/ADT/STLExtras.h"

using namespace ipu;
using namespace llvm;

#define GET_REGISTER_TABLES
#include "ipu/arch/Registers.inc"

ArrayRef<ControlRegister> ipu::getControlRegisters(const Architecture &Arch,
                                                   RegisterSpace Space) {
  return ControlRegisters[unsigned(Arch.Kind)][unsigned(Space)];
}

const ControlRegister *ipu::findControlRegister(const Architecture &Arch,
                                                RegisterSpace Space,
                                                unsigned Index) {
  ArrayRef<ControlRegister> All = getControlRegisters(Arch, Space);
  // Most spaces begin without gaps.
  if (Index < All.size() && All[Index].Index == Index)
    return &All[Index];
  const ControlRegister *Found = partition_point(
      All, [&](const ControlRegister &R) { return R.Index < Index; });
  return Found != All.end() && Found->Index == Index ? Found : nullptr;
}

const ControlRegister *ipu::findControlRegister(const Architecture &Arch,
                                                RegisterSpace Space,
                                                StringRef Name) {
  for (const ControlRegister &R : getControlRegisters(Arch, Space))
    if (R.Name == Name)
      return &R;
  return nullptr;
}

static constexpr GeneralRegister MainRegisters[RegistersPerFile] = {
    {"m0", "", 0, true},
    {"m1", "", 1, true},
    {"m2", "", 2, true},
    {"m3", "", 3, true},
    {"m4", "", 4, true},
    {"m5", "", 5, true},
    {"m6", "", 6, true},
    {"m7", "", 7, true},
    {"m8", "bp", 8, true},
    {"m9", "fp", 9, true},
    {"m10", "lr", 10, true},
    {"m11", "sp", 11, true},
    {"m12", "mworker_base", 12, false},
    {"m13", "mvertex_base", 13, false},
    {"m14", "", 14, false},
    {"m15", "mzero", std::nullopt, false}};

static constexpr GeneralRegister AuxRegisters[RegistersPerFile] = {
    {"a0", "", 15, true},       {"a1", "", 16, true},   {"a2", "", 17, true},
    {"a3", "", 18, true},       {"a4", "", 19, true},   {"a5", "", 20, true},
    {"a6", "", 21, true},       {"a7", "", 22, true},   {"a8", "", 23, false},
    {"a9", "", 24, false},      {"a10", "", 25, false}, {"a11", "", 26, false},
    {"a12", "", 27, false},     {"a13", "", 28, false}, {"a14", "", 29, false},
    {"a15", "azero", 31, false}};

ArrayRef<GeneralRegister> ipu::getGeneralRegisters(RegisterFile File) {
  return File == RegisterFile::Main ? MainRegisters : AuxRegisters;
}
