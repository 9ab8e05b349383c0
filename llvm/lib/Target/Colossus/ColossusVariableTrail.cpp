//===-- ColossusVariableTrail.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ColossusVariableTrail.h"
#include "ColossusFallbacks.h"
#include "ColossusLoopVariables.h"
#include "ColossusPostIncrement.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

void Colossus::endValue(MachineInstr &Value) {
  for (MachineOperand &MO : Value.debug_operands())
    MO.ChangeToRegister(Register(), /*isDef=*/false);
}

bool Colossus::isPlainRegister(const MachineInstr &Value) {
  return Value.isNonListDebugValue() && !Value.isIndirectDebugValue() &&
         Value.getDebugOperand(0).isReg() && !Value.isUndefDebugValue() &&
         !Value.getDebugExpression()->getNumElements();
}

void Colossus::addToRegister(MachineInstr &Value, Register Reg,
                             int64_t Offset) {
  SmallVector<uint64_t> Ops;
  DIExpression::appendOffset(Ops, Offset);
  const DIExpression *Expr = Value.getDebugExpression();
  bool IsComputed = !Value.isIndirectDebugValue() && !Expr->isComplex();
  for (const MachineOperand &MO : Value.getDebugOperandsForReg(Reg))
    Expr = DIExpression::appendOpsToArg(
        Expr, Ops, Value.getDebugOperandIndex(&MO), IsComputed);
  Value.getDebugExpressionOp().setMetadata(Expr);
}

bool Colossus::ends(const MachineInstr &MI, const MachineInstr &Value) {
  if (MI.isDebugValue())
    return MI.getDebugVariable() == Value.getDebugVariable() &&
           MI.getDebugLoc().getInlinedAt() ==
               Value.getDebugLoc().getInlinedAt() &&
           MI.getDebugExpression()->fragmentsOverlap(
               Value.getDebugExpression());
  const TargetRegisterInfo *TRI = MI.getMF()->getSubtarget().getRegisterInfo();
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  return any_of(Value.debug_operands(), [&](const MachineOperand &MO) {
    // A call gives the stack's registers back as it found them.
    return MO.isReg() && MI.modifiesRegister(MO.getReg(), TRI) &&
           !(MI.isCall() && MRI.isReserved(MO.getReg()));
  });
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
      // The step of one register of a pair is not the pair's.
      if (std::optional<RegImmPair> Step = Colossus::getConstantStep(*MI);
          Step &&
          none_of(MI->all_defs(), std::mem_fn(&MachineOperand::getSubReg)))
        Steps[{Step->Reg, Length}] = Step->Imm;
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

void ColossusVariableTrail::numberValues(MachineFunction &MF) {
  for (Variable &Var : make_second_range(Variables))
    for (const MachineInstr *Value : make_second_range(Var.Values))
      if (Colossus::isPlainRegister(*Value) &&
          !Value->getDebugVariable()->isArtificial())
        Versions[Value] = MF.getNewDebugInstrNum();
}

int ColossusVariableTrail::getWriteTime(Register Reg, int Position,
                                        int Iteration) const {
  const auto &Times = Writes.at(Reg);
  const int *Next = lower_bound(Times, Position);
  return Iteration * Length +
         (Next == Times.begin() ? Times.back() - Length : *std::prev(Next));
}

std::optional<int64_t> ColossusVariableTrail::getLag(Register Reg, int Position,
                                                     int Iteration) const {
  if (!Writes.contains(Reg))
    return 0;
  int Then = getWriteTime(Reg, Position, Iteration), Now = Held.at(Reg);
  int64_t Sum = 0;
  for (int Time = std::min(Then, Now) + 1; Time <= std::max(Then, Now);
       ++Time) {
    int Place = mod(Time, Length);
    if (auto Step = Steps.find({Reg, Place}); Step != Steps.end())
      Sum += Step->second;
    else if (binary_search(Writes.at(Reg), Place))
      return std::nullopt;
  }
  return Then < Now ? -Sum : Sum;
}

std::optional<ColossusVariableTrail::Lags>
ColossusVariableTrail::getLags(const MachineInstr &Value, int Position,
                               int Iteration) const {
  Lags Found;
  for (const MachineOperand &MO : Value.debug_operands()) {
    std::optional<int64_t> Lag =
        MO.isReg() ? getLag(MO.getReg(), Position, Iteration) : 0;
    if (!Lag)
      return std::nullopt;
    if (*Lag)
      Found[MO.getReg()] = *Lag;
  }
  return Found;
}

void ColossusVariableTrail::setVersion(Variable &Var, unsigned Version,
                                       MachineBasicBlock &MBB,
                                       MachineBasicBlock::iterator Before) {
  if (std::exchange(Var.Version, Version) == Version)
    return;
  const MachineInstr &Model = *Var.Values.front().second;
  const DILocalVariable &V = *Model.getDebugVariable();
  BuildMI(MBB, Before, Model.getDebugLoc(),
          MBB.getParent()->getSubtarget().getInstrInfo()->get(
              TargetOpcode::DBG_VALUE),
          /*IsIndirect=*/false, MachineOperand::CreateImm(Version),
          Colossus::getVersion(V), DIExpression::get(V.getContext(), {}));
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

    std::optional<Lags> Behind;
    if (IsAssigned)
      Behind = getLags(*Latest->second, Latest->first, Iteration);
    const MachineInstr *Value = Behind ? Latest->second : nullptr;
    bool Counts = Value && Colossus::getIterationDepth(*Value);
    bool Varies = Counts || (Value && !Behind->empty());
    if (!std::exchange(Var.MustRestate, Varies) && !Varies && Var.Said == Value)
      continue;
    Var.Said = Value;
    MachineInstr *Copy =
        MF.CloneMachineInstr(Value ? Value : Var.Values.front().second);
    MBB.insert(Before, Copy);
    if (!Value)
      Colossus::endValue(*Copy);
    for (auto [Reg, Lag] : Behind.value_or(Lags()))
      Colossus::addToRegister(*Copy, Reg, Lag);
    if (Counts)
      Colossus::lookAhead(*Copy, Iteration);
    setVersion(Var, Versions.lookup(Value), MBB, Before);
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

void ColossusVariableTrail::finish(MachineBasicBlock &MBB,
                                   MachineBasicBlock::iterator Before,
                                   int Iteration) {
  describe(MBB, Before, Length, Iteration);
  for (Variable &Var : make_second_range(Variables))
    setVersion(Var, 0, MBB, Before);
}

void ColossusVariableTrail::join() {
  for (Variable &Var : make_second_range(Variables)) {
    Var.Said = nullptr;
    Var.MustRestate = true;
  }
}
