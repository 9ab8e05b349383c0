//===-- SelfTest.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/SelfTest.h"
#include "ipu/arch/Port.h"

using namespace ipu;
using namespace llvm;

namespace {
struct Check {
  const char *Name;
  bool (*Passes)(const ControlRegister &Register, uint32_t Value);
};
} // namespace

static constexpr Check Checks[] = {
    // A PCI read that nothing answers gives all ones.
    {"the debug interface answers",
     [](const ControlRegister &R, uint32_t Value) {
       return R.Index != tdi::CTXT_STS || Value != ~0u;
     }},
    {"bits outside every field are 0",
     [](const ControlRegister &R, uint32_t Value) {
       return (Value & ~R.Mask) == 0;
     }},
    {"no injection is pending or has failed",
     [](const ControlRegister &R, uint32_t Value) {
       return R.Index != tdi::TDI_STS || Value == 0;
     }},
    {"no memory or exchange error is flagged",
     [](const ControlRegister &R, uint32_t Value) {
       return R.Index != tdi::CTXT_STS || !(tdi::CTXT_STS_MERR.get(Value) ||
                                            tdi::CTXT_STS_EERR.get(Value) ||
                                            tdi::CTXT_STS_ERERR.get(Value));
     }},
};

static std::vector<const ControlRegister *>
getReadable(const DeviceSpec &Spec) {
  std::vector<const ControlRegister *> Registers;
  for (const ControlRegister &R :
       getControlRegisters(*Spec.Arch, RegisterSpace::TDI))
    if (R.Access == RegisterAccess::ReadOnly ||
        R.Access == RegisterAccess::ReadWrite)
      Registers.push_back(&R);
  return Registers;
}

std::vector<uint32_t> ipu::getSelfTestOffsets(const DeviceSpec &Spec) {
  std::vector<const ControlRegister *> Registers = getReadable(Spec);
  std::vector<uint32_t> Offsets;
  for (unsigned Tile = 0; Tile != Spec.TilesPerIPU; ++Tile)
    for (const ControlRegister *R : Registers)
      Offsets.push_back(tdi::getOffset(Tile, R->Index));
  return Offsets;
}

Expected<std::vector<SelfTestResult>> ipu::selfTest(Device &Dev) {
  const DeviceSpec &Spec = Dev.spec();
  std::vector<const ControlRegister *> Registers = getReadable(Spec);
  std::vector<uint32_t> Offsets = getSelfTestOffsets(Spec);
  std::vector<SelfTestResult> Results;
  for (const Check &C : Checks)
    Results.push_back({C.Name, {}, {}});
  for (unsigned Ipu = 0; Ipu != Spec.IPUs; ++Ipu) {
    Expected<std::vector<uint32_t>> Values =
        Dev.readConfigurations(Ipu, Offsets);
    if (!Values)
      return Values.takeError();
    for (auto [Index, Value] : enumerate(*Values)) {
      const ControlRegister &R = *Registers[Index % Registers.size()];
      for (auto [C, Result] : zip(Checks, Results)) {
        if (C.Passes(R, Value))
          continue;
        if (Result.Failed.empty())
          Result.Detail = formatv("{0} reads {1:x8}", R.Name, Value);
        Result.Failed.insert(Ipu * Spec.TilesPerIPU + Index / Registers.size());
      }
    }
  }
  return Results;
}
