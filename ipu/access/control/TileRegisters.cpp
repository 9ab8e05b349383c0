//===-- TileRegisters.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/TileRegisters.h"
#include "ipu/arch/Registers.h"
#include "ipu/support/Errors.h"

using namespace ipu;
using namespace llvm;

uint32_t TileRegisters::read(unsigned C, RegisterId Reg) {
  LoopPosition Where = State.Loops.position(C);
  if (Reg.In == RegisterId::Loop)
    return Reg.Index == RegisterId::Iteration ? Where.Iteration : Where.pack();

  uint32_t Value = Link.Debug.readRegister(C, Reg);
  if (!Where || Reg.In != RegisterId::Control)
    return Value;
  if (Reg.Index == wcsr::REPEAT_COUNT)
    return Where.left();
  if (Reg.Index == wcsr::WSR &&
      State.Contexts[C].State == ContextState::ExceptedFault)
    return Value | wcsr::WSR_ERPT.mask();
  return Value;
}

/// The program's file does not show a loop that was copied into place.
std::optional<RepeatLoop> TileRegisters::findLoopOf(unsigned C) const {
  uint32_t PC = State.Contexts[C].PC;
  if (State.Loops.loop(C).contains(PC))
    return State.Loops.loop(C);
  return findLoopAround(*Link.Program, PC);
}

Error TileRegisters::checkLoopPosition(unsigned C, LoopPosition Where) const {
  if (!Where)
    return Error::success();
  if (C == SupervisorContext ||
      State.Contexts[C].State != ContextState::ExceptedDebug || !findLoopOf(C))
    return makeError("{0} is not stopped in the body of a rpt loop",
                     getContextName(C));
  if (Where.Iteration > Where.Count)
    return makeError("a loop has no {0}", Where.describe());
  return Error::success();
}

Error TileRegisters::checkJump(unsigned C, uint32_t To) const {
  const TrackedContext &X = State.Contexts[C];
  if (To == X.PC)
    return Error::success();
  if (X.State == ContextState::Inactive)
    return makeError("the PC of a supervisor that is waiting cannot be moved");
  if (X.State == ContextState::ExceptedFault)
    return makeError("the PC of a context that has faulted cannot be moved");
  if (!Link.Arch.isExecutable(To))
    return makeError("no instruction can start at {0:x}: it must be a multiple "
                     "of 4 from {1:x} to {2:x}",
                     To, Link.Arch.MemoryBase, Link.Arch.InterleavedBase - 4);
  return Error::success();
}

Error TileRegisters::checkWrite(unsigned C, RegisterId Reg,
                                uint32_t Value) const {
  if (Reg.In == RegisterId::Loop)
    return checkLoopPosition(C, LoopPosition::unpack(Value));
  bool IsControl = Reg.In == RegisterId::Control;
  if (IsControl && Reg.Index == scsr::PC)
    return checkJump(C, Value);
  bool OfSupervisor = IsControl && C == SupervisorContext;
  if (unsigned Worker = Reg.Index - scsr::WORKER0_BASE;
      OfSupervisor && Worker < NumWorkers && State.Contexts[Worker + 1].Live)
    return makeError("worker {0} is live, and changing its base would fault",
                     Worker);

  bool IsDebug = Reg.In == RegisterId::Debug;
  if ((IsDebug && Reg.Index == tdi::DBG_IEXEC) ||
      (IsDebug && Reg.Index == tdi::DBG_RBRK &&
       (Value & AllContexts) != AllContexts) ||
      (IsDebug && Reg.Index == tdi::DBG_ECLR && Value) ||
      (OfSupervisor && Reg.Index == scsr::DBG_ECLR && Value))
    return makeError("that would run the tile behind the debugger's back: step "
                     "or continue it");
  return Error::success();
}

void TileRegisters::setLoopPosition(unsigned C, LoopPosition Where) {
  if (Where)
    State.Loops.enter(C, *findLoopOf(C), Where);
  else
    State.Loops.leave(C);
}

void TileRegisters::jump(unsigned C, uint32_t To) {
  TrackedContext &X = State.Contexts[C];
  if (To == X.PC)
    return;
  if (!State.Loops.loop(C).contains(To))
    setLoopPosition(C, {});
  // Whatever stopped it is behind it now, even an abort.
  X.PassAt = X.PC = To;
  X.Type = Exception::RBRK;
  X.BeforeStore = false;
  X.TrapReportedAt.reset();
  if (X.Reason == StopReason::Fault)
    X.setCause({});
  Link.Debug.writeControl(C, scsr::PC, To);
}

void TileRegisters::write(unsigned C, RegisterId Reg, uint32_t Value) {
  if (Reg.In == RegisterId::Loop)
    setLoopPosition(C, LoopPosition::unpack(Value));
  else if (Reg.In == RegisterId::Control && Reg.Index == scsr::PC)
    jump(C, Value);
  else
    Link.Debug.writeRegister(C, Reg, Value);
}
