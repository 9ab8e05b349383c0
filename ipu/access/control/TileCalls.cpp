//===-- TileCalls.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The part of TileControl that runs a function for the debugger, and keeps the
// program from noticing. The debugger moves a context's PC to the function,
// resumes with IsCall until that returns to the entry point, and moves it back.

#include "ipu/access/control/TileControl.h"
#include "ipu/arch/Registers.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace llvm;

void TileControl::noteJump(unsigned C, uint32_t To) {
  if (!Calling || Calling->Start.Context != C || Calling->Start.From != To) {
    LastJump = {C, Contexts[C].PC};
    return;
  }
  // A call that is given up may be half way through a change, or hold a lock.
  if (Contexts[C].PC != Link.Program->getEntry()) {
    for (Simulator::OldWord Old : reverse(Calling->Overwritten))
      Link.Debug.writeWord(C, Old.Address, Old.Word);
    Breaks.reread();
  }
  Calling.reset();
}

void TileControl::resumeCall() {
  if (LastJump)
    Calling = {*LastJump, liveContexts() & ~(1u << LastJump->Context), {}};
  if (Calling)
    for (unsigned *Mask : {&Plan.Run, &Plan.Step, &Plan.Spare})
      *Mask &= ~Calling->Bystanders;
  ControlBeforeCall = Link.Debug.read(tdi::DBG_ECSR);
  Link.Debug.write(tdi::DBG_ECSR, ControlBeforeCall | tdi::DBG_ECSR_BOS.mask());
  if (Link.Sim)
    Link.Sim->beginCall(Link.Number);
}

/// Stops a call whose next instruction would involve the rest of the program.
void TileControl::checkCall() {
  Context &X = Contexts[SupervisorContext];
  if (!Plan.IsCall || !X.Ran || X.State != ContextState::ExceptedDebug ||
      X.Reason != StopReason::None || !Link.Arch.isExecutable(X.PC))
    return;
  uint32_t Word = support::endian::read32le(Breaks.readMemory(X.PC, 4).data());
  bool IsSync = hasOpcode(Word, Opcode::SYNC_z);
  if (IsSync ? SyncZone(decode(Word)->Operands[0]) == SyncZone::LOCAL
             : hasOpcode(Word, Opcode::RUN_mmz) ||
                   hasOpcode(Word, Opcode::RUNALL_mmz)) {
    if (!Calling || !Calling->Bystanders)
      return;
    X.Description = "it would use workers while the program's are stopped";
  } else if (IsSync || X.Type == Exception::BOS) {
    X.Description = "it would take part in a barrier or an exchange";
  } else {
    return;
  }
  X.Reason = StopReason::Stall;
}

void TileControl::pauseCall() {
  if (Link.Sim) {
    std::vector<Simulator::OldWord> Changed = Link.Sim->endCall(Link.Number);
    if (Calling)
      append_range(Calling->Overwritten, Changed);
  }
  Link.Debug.write(tdi::DBG_ECSR, ControlBeforeCall);
}
