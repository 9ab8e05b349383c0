//===-- ColossusKeepInputs.cpp --------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Moves a floating-point result to a spare register, if it would overwrite what
// a block has loaded or was given:
//
//   ld32 $a0, $m0                    ld32 $a0, $m0
//   f32mul $a0, $a0, $a1       =>    f32mul $a5, $a0, $a1
//   st32 $a0, $m1                    st32 $a5, $m1
//
// Such an input is often a variable, and a debugger cannot work a float out
// again. This costs nothing, and is done with or without -g.

#include "ColossusKeepInputs.h"
#include "ColossusSubtarget.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

using namespace llvm;
using namespace llvm::Colossus;

#define DEBUG_TYPE "colossus-keep-inputs"

namespace {
class InputKeeper {
public:
  explicit InputKeeper(MachineBasicBlock &MBB);

  void run();

private:
  /// A result that has moved. The later operands still name the old register.
  struct Move {
    Register From;
    /// Null once the result is dead, and another has its register.
    Register To;
    /// The operands that have yet to read it.
    unsigned Uses;
  };

  std::optional<unsigned> countUses(const MachineOperand &Def) const;
  Register findSpare(Register Like) const;
  void read(MachineInstr &MI);
  void write(MachineOperand &Def);

  MachineBasicBlock &MBB;
  const TargetRegisterInfo &TRI;
  LiveRegUnits Named, LiveOut, Inputs;
  SmallVector<Move> Moves;
};

class ColossusKeepInputs : public MachineFunctionPass {
public:
  static char ID;

  ColossusKeepInputs() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    if (MF.getFunction().hasOptNone() ||
        !MF.getSubtarget<ColossusSubtarget>().hasAuxPipeline())
      return false;
    for (MachineBasicBlock &MBB : MF)
      InputKeeper(MBB).run();
    return true;
  }
};
} // namespace

char ColossusKeepInputs::ID = 0;
INITIALIZE_PASS(ColossusKeepInputs, DEBUG_TYPE, "Colossus keep inputs", false,
                false)

FunctionPass *llvm::createColossusKeepInputsPass() {
  return new ColossusKeepInputs;
}

InputKeeper::InputKeeper(MachineBasicBlock &MBB)
    : MBB(MBB), TRI(*MBB.getParent()->getSubtarget().getRegisterInfo()),
      LiveOut(TRI), Inputs(TRI) {
  LiveOut.addLiveOuts(MBB);
  Inputs.addLiveIns(MBB);
  Named = Inputs;
  for (const MachineInstr &MI : MBB)
    for (const MachineOperand &MO : MI.operands())
      if (!MI.isDebugInstr() && MO.isReg() && MO.getReg())
        Named.addReg(MO.getReg());
}

static bool canRename(const MachineOperand &MO) {
  return !MO.isImplicit() && !MO.isTied() && !MO.isEarlyClobber() &&
         !MO.getParent()->isInlineAsm() && !MO.getParent()->isTransient();
}

/// Returns nothing if the result of \p Def has to stay in its register.
std::optional<unsigned>
InputKeeper::countUses(const MachineOperand &Def) const {
  Register Reg = Def.getReg();
  unsigned Uses = 0;
  for (const MachineInstr &MI :
       instructionsWithoutDebug(std::next(Def.getParent()->getIterator()),
                                std::as_const(MBB).instr_end())) {
    for (const MachineOperand &MO : MI.all_uses()) {
      if (!TRI.regsOverlap(MO.getReg(), Reg))
        continue;
      if (MO.getReg() != Reg || !canRename(MO))
        return std::nullopt;
      ++Uses;
    }
    // A call overwrites the spare registers, and a write may cover only a part.
    if (MI.isCall() || MI.modifiesRegister(Reg, &TRI))
      return MI.definesRegister(Reg, &TRI) ||
                     (MI.isCall() && MI.modifiesRegister(Reg, &TRI))
                 ? std::optional(Uses)
                 : std::nullopt;
  }
  return LiveOut.available(Reg) ? std::optional(Uses) : std::nullopt;
}

Register InputKeeper::findSpare(Register Like) const {
  for (MCPhysReg Reg : {A5, A4, A3, A2, A1, A0, A4_5, A2_3, A0_1})
    if ((ARRegClass.contains(Reg, Like) ||
         ARPairRegClass.contains(Reg, Like)) &&
        Named.available(Reg) && none_of(Moves, [&](const Move &M) {
          return M.Uses && TRI.regsOverlap(M.To, Reg);
        }))
      return Reg;
  return Register();
}

void InputKeeper::read(MachineInstr &MI) {
  for (MachineOperand &MO : MI.all_uses()) {
    Move *Moved = find_if(Moves, [&](const Move &M) {
      return TRI.regsOverlap(M.From, MO.getReg());
    });
    if (Moved == Moves.end())
      continue;
    MO.setReg(MO.getReg() == Moved->From ? Moved->To : Register());
    Moved->Uses -= !MI.isDebugInstr();
  }
}

void InputKeeper::write(MachineOperand &Def) {
  const MachineInstr &MI = *Def.getParent();
  Register Reg = Def.getReg();
  if (MI.mayLoad())
    return Inputs.addReg(Reg);
  Register Spare =
      canRename(Def) && MI.getNumDefs() == 1 && !Inputs.available(Reg)
          ? findSpare(Reg)
          : Register();
  std::optional<unsigned> Uses = Spare ? countUses(Def) : std::nullopt;
  if (!Uses)
    return Inputs.removeReg(Reg);
  for (Move &M : Moves)
    if (TRI.regsOverlap(M.To, Spare))
      M.To = Register();
  Moves.push_back({Reg, Spare, *Uses});
  Def.setReg(Spare);
}

void InputKeeper::run() {
  for (MachineInstr &MI : MBB) {
    read(MI);
    if (MI.isDebugInstr())
      continue;
    erase_if(Moves,
             [&](const Move &M) { return MI.modifiesRegister(M.From, &TRI); });
    for (MachineOperand &Def : MI.all_defs())
      write(Def);
  }
}
