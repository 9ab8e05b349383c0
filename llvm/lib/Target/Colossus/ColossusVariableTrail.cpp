//===-- ColossusVariableTrail.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ColossusVariableTrail.h"
#include "ColossusLoopVariables.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

void Colossus::endValue(MachineInstr &Value) {
  for (MachineOperand &MO : Value.debug_operands())
    MO.ChangeToRegister(Register(), /*isDef=*/false);
}

static bool storesToStack(const MachineInstr &MI) {
  return MI.mayStore() &&
         (any_of(MI.operands(), std::mem_fn(&MachineOperand::isFI)) ||
          any_of(MI.memoperands(), [](const MachineMemOperand *Access) {
            return Access->getValue() &&
                   isa<AllocaInst>(getUnderlyingObject(Access->getValue()));
          }));
}

ColossusVariableTrail::ColossusVariableTrail(ArrayRef<MachineInstr *> Instrs) {
  for (MachineInstr *MI : Instrs) {
    if (MI->isDebugValue()) {
      DebugVariable Name(MI->getDebugVariable(),
                         MI->getDebugExpression()->getFragmentInfo(),
                         MI->getDebugLoc()->getInlinedAt());
      Variables[Name].Values.emplace_back(Length, MI->removeFromParent());
    } else if (MI->isDebugLabel()) {
      Labels.emplace_back(Length, MI->removeFromParent());
    } else {
      for (const MachineOperand &MO : MI->all_defs())
        Writes[MO.getReg()].push_back(Length);
      if (storesToStack(*MI))
        StackStores.emplace_back(Length, 0);
      Positions[MI] = Length++;
    }
  }
  for (const auto &[Reg, Times] : Writes)
    Held[Reg] = Times.back() - Length;
  for (auto &[Position, Time] : StackStores)
    Time = Position - Length;
}

int ColossusVariableTrail::getWriteTime(Register Reg, int Position,
                                        int Iteration) const {
  const auto &Times = Writes.at(Reg);
  const int *Next = lower_bound(Times, Position);
  return Iteration * Length +
         (Next == Times.begin() ? Times.back() - Length : *std::prev(Next));
}

/// Whether the registers of Value hold what they did at Position.
bool ColossusVariableTrail::isIntact(const MachineInstr &Value, int Position,
                                     int Iteration) const {
  return all_of(Value.debug_operands(), [&](const MachineOperand &MO) {
    return !MO.isReg() || !Writes.contains(MO.getReg()) ||
           Held.at(MO.getReg()) ==
               getWriteTime(MO.getReg(), Position, Iteration);
  });
}

void ColossusVariableTrail::describe(MachineBasicBlock &MBB,
                                     MachineBasicBlock::iterator Before,
                                     int Position, int Iteration) {
  MachineFunction &MF = *MBB.getParent();
  for (Variable &Var : make_second_range(Variables)) {
    auto Latest = find_if(reverse(Var.Values), [&](const auto &Value) {
      return Value.first <= Position;
    });
    bool IsAssigned = Latest != Var.Values.rend();
    if (!IsAssigned && !Var.Said)
      continue; // It still has the value with which the block began.

    const MachineInstr *Value =
        IsAssigned && isIntact(*Latest->second, Latest->first, Iteration)
            ? Latest->second
            : nullptr;
    bool Counts = Value && Colossus::dependsOnIteration(*Value);
    if (!std::exchange(Var.MustRestate, Counts) && Var.Said == Value)
      continue;
    Var.Said = Value;
    MachineInstr *Copy =
        MF.CloneMachineInstr(Value ? Value : Var.Values.front().second);
    MBB.insert(Before, Copy);
    if (!Value)
      Colossus::endValue(*Copy);
    if (Counts)
      Colossus::lookAhead(*Copy, Iteration);
  }

  while (!Labels.empty() && Labels.front().first <= Position) {
    MBB.insert(Before, Labels.front().second);
    Labels.erase(Labels.begin());
  }
}

void ColossusVariableTrail::visit(MachineInstr &Placed,
                                  const MachineInstr &Original, int Iteration) {
  int Position = Positions.at(&Original);
  describe(*Placed.getParent(), Placed, Position, Iteration);
  for (const MachineOperand &MO : Original.all_defs())
    Held[MO.getReg()] = Iteration * Length + Position;
  for (auto &[Store, Time] : StackStores) {
    if (Store == Position)
      Time = Iteration * Length + Position;
    else if (Time != (Iteration - (Store > Position)) * Length + Store)
      Placed.setAsmPrinterFlag(Colossus::PassedStackStore);
  }
}

void ColossusVariableTrail::join() {
  for (Variable &Var : make_second_range(Variables)) {
    Var.Said = nullptr;
    Var.MustRestate = true;
  }
}
