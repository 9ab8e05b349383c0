//===-- SimulatedRegisters.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/simulated/SimulatedRegisters.h"
#include "ipu/arch/Registers.h"
#include "ipu/sim/check/Checks.h"
#include "ipu/sim/history/DeviceHistory.h"

using namespace ipu;
using namespace llvm;

uint32_t SimulatedRegisters::read(unsigned C, RegisterId Reg) {
  if (Reg.In != RegisterId::Weight)
    return TileRegisters::read(C, Reg);
  return Sim.getWeights(Link.Number)[Reg.Index / 2] >> (Reg.Index % 2 * 32);
}

void SimulatedRegisters::write(unsigned C, RegisterId Reg, uint32_t Value) {
  TileRegisters::write(C, Reg, Value);
  if (Reg.In == RegisterId::Main || Reg.In == RegisterId::Aux)
    Sim.getChecks(Link.Number)
        .defineRegister(C, (Reg.In == RegisterId::Aux) * RegistersPerFile +
                               Reg.Index);
}

void SimulatedRegisters::setLoopPosition(unsigned C, LoopPosition Where) {
  TileRegisters::setLoopPosition(C, Where);
  const RepeatLoop &Loop = State.Loops.loop(C);
  Sim.getHistory().setLoop(Link.Number, C, Where, Loop.First, Loop.End);
}
