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

/// Those that a debugger puts back after a call.
std::vector<std::pair<RegisterId, uint32_t>>
FunctionCalls::saveRegisters(unsigned C) {
  std::vector<std::pair<RegisterId, uint32_t>> Saved;
  auto Save = [&](RegisterId Reg) {
    Saved.emplace_back(Reg, Registers.read(C, Reg));
  };
  auto SaveFile = [&](RegisterId::File File, unsigned Count) {
    for (auto [Index, Value] : enumerate(Link.Debug.readFile(C, File, Count))) {
      RegisterId Reg{File, uint16_t(Index)};
      if (!errorToBool(Link.Spec.checkRegister(C, Reg, /*Writing=*/true)))
        Saved.emplace_back(Reg, Value);
    }
  };
  Save({RegisterId::Control, scsr::PC});
  SaveFile(RegisterId::Main, RegistersPerFile);
  if (C == SupervisorContext)
    return Saved;
  SaveFile(RegisterId::Aux, RegistersPerFile);
  SaveFile(RegisterId::Accumulator, Link.Arch.NumAccumulators);
  Save({RegisterId::Control, wcsr::TAS});
  Save({RegisterId::Loop, RegisterId::Position});
  return Saved;
}

void FunctionCalls::begin(unsigned Caller) {
  bool CanRun = State.Contexts[Caller].State == ContextState::ExceptedDebug;
  Calls.push_back({Caller, State, saveRegisters(Caller),
                   CanRun ? prepareRollback(Caller) : nullptr});
}

unsigned FunctionCalls::getBystanders() const {
  if (Calls.empty() || Calls.back().HasJoinedProgram)
    return 0;
  return Calls.back().Before.liveContexts() & ~(1u << Calls.back().Caller);
}

/// A call that is given up may be half way through a change, or hold a lock.
void FunctionCalls::undo(const Call &Failed) {
  Failed.RollBack();
  for (unsigned C : contextsIn(AllContexts & ~getBystanders())) {
    State.Contexts[C] = Failed.Before.Contexts[C];
    State.Contexts[C].Ran = false;
    State.Loops.enter(C, Failed.Before.Loops.loop(C),
                      Failed.Before.Loops.position(C));
  }
  for (OldWord Old : reverse(Failed.Overwritten))
    Link.Debug.writeWord(Failed.Caller, Old.Address, Old.Word);
  Breaks.rereadWatches();
}

void FunctionCalls::end(bool Undo) {
  const Call &Last = Calls.back();
  if (Undo && Last.RollBack && !Last.HasJoinedProgram && !State.ExitStatus)
    undo(Last);

  // The tile is still at its stop, though resuming has cleared the reasons.
  if (!Last.HasJoinedProgram && !State.ExitStatus &&
      !State.hasReason(StopReason::Fault)) {
    for (auto [Now, Before] : zip(State.Contexts, Last.Before.Contexts)) {
      Now.Reason = Before.Reason;
      Now.Cause = Before.Cause;
      Now.WatchId = Before.WatchId;
    }
  }
  Calls.pop_back();
}

void FunctionCalls::unwindAll() {
  while (!Calls.empty()) {
    unsigned C = Calls.back().Caller;
    auto Saved = std::move(Calls.back().Saved);
    ContextStatus Before = Calls.back().Before.Contexts[C];
    end(/*Undo=*/State.Contexts[C].PC != Link.Program->getEntry());
    // The registers of a context that stays in a fault explain it.
    TrackedContext &X = State.Contexts[C];
    if (State.ExitStatus || X.State != ContextState::ExceptedDebug)
      continue;
    for (auto [Reg, Value] : Saved)
      if (!errorToBool(Registers.checkWrite(C, Reg, Value)))
        Registers.write(C, Reg, Value);
    X.Reason = Before.Reason;
    X.Cause = Before.Cause;
  }
}

void FunctionCalls::willRun() {
  RunPlan &Plan = State.Plan;
  if (!Plan.IsCall) {
    for (Call &Unfinished : Calls)
      Unfinished.HasJoinedProgram |= bool(Plan.Run | Plan.Step);
    return;
  }
  for (unsigned *Mask : {&Plan.Run, &Plan.Step, &Plan.Spare})
    *Mask &= ~getBystanders();
  ControlBeforeCall = Link.Debug.read(tdi::DBG_ECSR);
  Link.Debug.write(tdi::DBG_ECSR, ControlBeforeCall | tdi::DBG_ECSR_BOS.mask());
  stopClock();
}

void FunctionCalls::didRun() {
  if (State.Plan.IsCall) {
    std::vector<OldWord> Changed = startClock();
    if (!Calls.empty())
      append_range(Calls.back().Overwritten, Changed);
    Link.Debug.write(tdi::DBG_ECSR, ControlBeforeCall);
  }
  erase_if(Calls, [&](const Call &Unfinished) {
    return !State.Contexts[Unfinished.Caller].Live;
  });
}

static bool isExit(uint32_t Word) {
  std::optional<Instruction> I = decode(Word);
  return I && I->Form->is(InstructionRole::Exit);
}

void FunctionCalls::checkNextInstruction() {
  auto IsFree = [&](const TrackedContext &X) {
    return State.Plan.IsCall && X.State == ContextState::ExceptedDebug &&
           X.Reason == StopReason::None && Link.Arch.isExecutable(X.PC);
  };
  // The program still needs the worker that runs the call.
  if (isUnderWay() && Calls.back().Caller != SupervisorContext)
    if (TrackedContext &Caller = State.Contexts[Calls.back().Caller];
        IsFree(Caller) && isExit(Breaks.readWord(Caller.PC)))
      Caller.setCause(CauseKind::CallNeedsWorkers);

  TrackedContext &X = State.supervisor();
  if (!X.Ran || !IsFree(X))
    return;
  uint32_t Word = Breaks.readWord(X.PC);
  bool IsSync = hasOpcode(Word, Opcode::SYNC_z);
  if (IsSync ? SyncZone(decode(Word)->Operands[0]) == SyncZone::LOCAL
             : hasOpcode(Word, Opcode::RUN_mmz) ||
                   hasOpcode(Word, Opcode::RUNALL_mmz)) {
    if (!getBystanders())
      return;
    X.setCause(CauseKind::CallNeedsWorkers);
  } else if (IsSync || X.Type == Exception::BOS) {
    X.setCause(CauseKind::CallNeedsOtherTiles);
  }
}
