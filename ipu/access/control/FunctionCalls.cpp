//===-- FunctionCalls.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/FunctionCalls.h"
#include "ipu/arch/Registers.h"

using namespace ipu;
using namespace llvm;

void FunctionCalls::willJump(unsigned C, uint32_t To) {
  uint32_t PC = State.Contexts[C].PC;
  if (!Calling || Calling->Start.Context != C || Calling->Start.From != To) {
    LastJump = {C, PC};
    return;
  }
  // A call that is given up may be half way through a change, or hold a lock.
  if (PC != Link.Program->getEntry()) {
    for (OldWord Old : reverse(Calling->Overwritten))
      Link.Debug.writeWord(C, Old.Address, Old.Word);
    Breaks.rereadWatches();
  }
  Calling.reset();
}

void FunctionCalls::forget() {
  LastJump.reset();
  Calling.reset();
}

void FunctionCalls::willRun() {
  RunPlan &Plan = State.Plan;
  std::optional<Jump> Start = std::exchange(LastJump, {});
  if (!Plan.IsCall) {
    if (Plan.Run | Plan.Step)
      Calling.reset();
    return;
  }
  if (Start)
    Calling = {*Start, State.liveContexts() & ~(1u << Start->Context), {}};
  if (Calling)
    for (unsigned *Mask : {&Plan.Run, &Plan.Step, &Plan.Spare})
      *Mask &= ~Calling->Bystanders;
  ControlBeforeCall = Link.Debug.read(tdi::DBG_ECSR);
  Link.Debug.write(tdi::DBG_ECSR, ControlBeforeCall | tdi::DBG_ECSR_BOS.mask());
  stopClock();
}

void FunctionCalls::didRun() {
  if (!State.Plan.IsCall)
    return;
  std::vector<OldWord> Unwanted;
  startClock(Calling ? Calling->Overwritten : Unwanted);
  Link.Debug.write(tdi::DBG_ECSR, ControlBeforeCall);
}

void FunctionCalls::checkNextInstruction() {
  TrackedContext &X = State.supervisor();
  if (!State.Plan.IsCall || !X.Ran || X.State != ContextState::ExceptedDebug ||
      X.Reason != StopReason::None || !Link.Arch.isExecutable(X.PC))
    return;
  uint32_t Word = Breaks.readWord(X.PC);
  bool IsSync = hasOpcode(Word, Opcode::SYNC_z);
  if (IsSync ? SyncZone(decode(Word)->Operands[0]) == SyncZone::LOCAL
             : hasOpcode(Word, Opcode::RUN_mmz) ||
                   hasOpcode(Word, Opcode::RUNALL_mmz)) {
    if (!Calling || !Calling->Bystanders)
      return;
    X.setCause(CauseKind::CallNeedsWorkers);
  } else if (IsSync || X.Type == Exception::BOS) {
    X.setCause(CauseKind::CallNeedsOtherTiles);
  }
}
