//===-- ColossusMovedCode.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Finds the instructions that were moved past an assignment. A stop at one
// would show its line, and the variables of another.
//
//   DBG_VALUE 3, "i"                    DBG_VALUE 3, "i"
//                                       DBG_VALUE $noreg, "i"
//   st32 $m0, $m1, line 7         =>    st32 $m0, $m1, line 7
//                                       DBG_VALUE 3, "i"
//
// Integer arithmetic loses its line instead, if the line has other code, so a
// breakpoint goes to where the variables are right. What can fault keeps it.
//
// This runs after LiveDebugValues, when each block starts by saying where its
// variables are, and nothing that it says outlasts it.

#include "ColossusCoissue.h"
#include "ColossusStretches.h"
#include "ColossusVariableTrail.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
using namespace llvm::Colossus;

#define DEBUG_TYPE "colossus-moved-code"

namespace {
/// A variable, and the call at which its function is inlined.
using Name = std::pair<const DILocalVariable *, const DILocation *>;
using Names = SmallVector<Name, 2>;

class MovedCode {
public:
  explicit MovedCode(MachineFunction &MF) : MF(MF) {}

  void run();

private:
  void findMarks();
  void findMoved(MachineBasicBlock &MBB);
  void dropLines();
  void describeInEachBlock(const MachineFunction::VariableDbgInfo &Info);
  void hide(MachineBasicBlock &MBB);

  MachineFunction &MF;
  StretchMarks<MachineBasicBlock> Marks;
  /// The variables that have a place somewhere.
  DenseMap<SourceFrame, SmallSetVector<const DILocalVariable *, 4>> Frames;
  DenseSet<Name> InMemory;
  /// Each moved instruction, and the variables that are not its line's.
  DenseMap<MachineInstr *, Names> Moved;
  DenseSet<std::pair<SourceFrame, unsigned>> LinesInPlace;
};

class ColossusMovedCode : public MachineFunctionPass {
public:
  static char ID;

  ColossusMovedCode() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!MF.getFunction().getSubprogram())
      return false;
    MovedCode(MF).run();
    return true;
  }
};
} // namespace

char ColossusMovedCode::ID = 0;
INITIALIZE_PASS(ColossusMovedCode, DEBUG_TYPE,
                "Colossus variables at moved code", false, false)

FunctionPass *llvm::createColossusMovedCodePass() {
  return new ColossusMovedCode;
}

static bool isMark(const MachineInstr &MI) {
  return MI.isDebugValue() && StretchTable::isMark(*MI.getDebugVariable());
}

static Name getName(const MachineInstr &Value) {
  return {Value.getDebugVariable(), Value.getDebugLoc().getInlinedAt()};
}

/// The others continue the row of the line table that they are in.
static bool hasRow(const MachineInstr &MI) {
  return MI.getDebugLoc() && !MI.isMetaInstruction() &&
         !MI.getFlag(MachineInstr::FrameSetup);
}

static std::pair<SourceFrame, unsigned> getLine(const MachineInstr &MI) {
  return {getSourceFrame(*MI.getDebugLoc()), MI.getDebugLoc().getLine()};
}

void MovedCode::findMarks() {
  for (const MachineFunction::VariableDbgInfo &Info : MF.getVariableDbgInfo())
    if (Info.Var) {
      Frames[getSourceFrame(*Info.Loc)].insert(Info.Var);
      InMemory.insert({Info.Var, Info.Loc->getInlinedAt()});
    }
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!MI.isDebugValue() || MI.isUndefDebugValue())
        continue;
      SourceFrame Frame = getSourceFrame(*MI.getDebugLoc());
      if (isMark(MI))
        Marks.add(MBB, *MI.getDebugVariable(), Frame,
                  MI.getDebugOperand(0).getImm());
      else
        Frames[Frame].insert(MI.getDebugVariable());
      if (MI.isIndirectDebugValue() || readsMemory(*MI.getDebugExpression()))
        InMemory.insert(getName(MI));
    }
}

void MovedCode::findMoved(MachineBasicBlock &MBB) {
  DenseMap<SourceFrame, StretchMarks<MachineBasicBlock>::Position> Current;
  for (MachineInstr &MI : make_early_inc_range(MBB)) {
    if (isMark(MI)) {
      if (!MI.isUndefDebugValue()) {
        auto &Now = Current[getSourceFrame(*MI.getDebugLoc())] = {};
        Now.Latest.insert(MI.getDebugOperand(0).getImm());
      }
      MI.eraseFromParent();
      continue;
    }
    if (!hasRow(MI))
      continue;
    for (const DILocation *Loc = MI.getDebugLoc(); Loc;
         Loc = Loc->getInlinedAt()) {
      SourceFrame Frame = getSourceFrame(*Loc);
      if (MI.getAsmPrinterFlags() & PassedStackStore)
        for (const DILocalVariable *V : Frames[Frame])
          if (InMemory.contains({V, Frame.second}))
            Moved[&MI].emplace_back(V, Frame.second);
      const StretchTable *Table = Marks.getTable(Frame);
      if (!Table)
        continue;
      auto [Now, IsFirst] = Current.try_emplace(Frame);
      if (IsFirst)
        Now->second = Marks.findOnEntry(MBB, Frame);
      bool IsInLoop =
          Now->second.IsInLoop || MI.getAsmPrinterFlags() & LeftUnmarkedLoop;
      unsigned Line = Loc->getLine();
      for (unsigned Stretch : Now->second.Latest) {
        if (!IsInLoop && binary_search(Table->Lines, std::pair(Line, Stretch)))
          continue;
        // A vector loop has records of its own, but stores lanes too early.
        for (const DILocalVariable *V : Frames[Frame])
          if (IsInLoop ? InMemory.contains({V, Frame.second}) &&
                             !Table->isSteady(*V, Stretch, Line)
                       : !Table->isCurrent(*V, Stretch, Line))
            Moved[&MI].emplace_back(V, Frame.second);
      }
    }
    if (!Moved.contains(&MI))
      LinesInPlace.insert(getLine(MI));
  }
}

static bool isIntegerArithmetic(const MachineInstr &MI) {
  return getLane(MI) == Lane::Main && !MI.mayLoadOrStore() && !MI.isCall() &&
         !MI.isTerminator() && !MI.hasUnmodeledSideEffects();
}

void MovedCode::dropLines() {
  for (MachineInstr *MI : to_vector(make_first_range(Moved)))
    if (isIntegerArithmetic(*MI) && LinesInPlace.contains(getLine(*MI))) {
      MI->setDebugLoc(DebugLoc());
      Moved.erase(MI);
    }
}

/// \p Info gives a variable one address for the whole function.
void MovedCode::describeInEachBlock(
    const MachineFunction::VariableDbgInfo &Info) {
  const TargetSubtargetInfo &ST = MF.getSubtarget();
  Register Base;
  StackOffset Offset = ST.getFrameLowering()->getFrameIndexReference(
      MF, Info.getStackSlot(), Base);
  const DIExpression *Expr = DIExpression::prepend(
      Info.Expr, DIExpression::ApplyOffset, Offset.getFixed());
  for (MachineBasicBlock &MBB : MF) {
    auto Prologue = find_if(reverse(MBB), [](const MachineInstr &MI) {
      return MI.getFlag(MachineInstr::FrameSetup);
    });
    BuildMI(MBB,
            Prologue == MBB.rend() ? MBB.begin()
                                   : std::next(Prologue.getReverse()),
            Info.Loc, ST.getInstrInfo()->get(TargetOpcode::DBG_VALUE),
            /*IsIndirect=*/true, Base, Info.Var, Expr);
  }
}

void MovedCode::hide(MachineBasicBlock &MBB) {
  if (none_of(MBB, [&](MachineInstr &MI) { return Moved.contains(&MI); }))
    return;
  struct Place {
    MachineInstr *Value;
    bool IsHidden = false;
  };
  SmallVector<Place> Places;
  Names Wrong;
  for (MachineInstr &MI : MBB) {
    if (hasRow(MI))
      Wrong = Moved.lookup(&MI);
    if (!MI.isMetaInstruction())
      for (Place &P : Places) {
        bool IsWrong = is_contained(Wrong, getName(*P.Value));
        if (std::exchange(P.IsHidden, IsWrong) == IsWrong)
          continue;
        MachineInstr *Copy = MF.CloneMachineInstr(P.Value);
        MBB.insert(MI, Copy);
        if (IsWrong)
          endValue(*Copy);
      }
    erase_if(Places, [&](const Place &P) { return ends(MI, *P.Value); });
    if (MI.isDebugValue() && !MI.isUndefDebugValue())
      Places.push_back({&MI});
  }
}

void MovedCode::run() {
  findMarks();
  for (MachineBasicBlock &MBB : MF)
    findMoved(MBB);
  dropLines();

  DenseSet<Name> Hidden;
  for (const Names &Wrong : make_second_range(Moved))
    Hidden.insert(Wrong.begin(), Wrong.end());
  erase_if(MF.getVariableDbgInfo(), [&](const auto &Info) {
    if (!Info.inStackSlot() ||
        !Hidden.contains({Info.Var, Info.Loc->getInlinedAt()}))
      return false;
    describeInEachBlock(Info);
    return true;
  });
  for (MachineBasicBlock &MBB : MF)
    hide(MBB);
}
