//===-- ColossusLostAssignments.cpp ---------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Ends a variable where its stretches show an assignment that has no record:
//
//     #dbg_value(1, "x")                  #dbg_value(1, "x")
//     #dbg_value(4, ".stretch")           #dbg_value(4, ".stretch")
//   call @f()                     =>    call @f()
//     #dbg_value(6, ".stretch")           #dbg_value(6, ".stretch")
//                                         #dbg_value(poison, "x")
//
// Many passes delete a block with its records, or run it whatever its condition
// is. The old value would stay in view, or one that was never assigned.

#include "ColossusFallbacks.h"
#include "ColossusStretches.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace llvm::Colossus;

#define DEBUG_TYPE "colossus-lost-assignments"

namespace {
class ColossusLostAssignments : public FunctionPass {
public:
  static char ID;

  ColossusLostAssignments() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
  }
  bool runOnFunction(Function &F) override;
};

using Marks = StretchMarks<BasicBlock>;

struct Variable {
  /// One of those that give it a value, if any does.
  DbgVariableRecord *Record = nullptr;
  /// An address is good whatever is assigned.
  bool HasAddress = false;
  /// Stores through pointers went with its slot, and left no records.
  bool HasLostSlot = false;
};
using Variables = MapVector<const DILocalVariable *, Variable>;
} // namespace

char ColossusLostAssignments::ID = 0;
INITIALIZE_PASS(ColossusLostAssignments, DEBUG_TYPE,
                "Colossus assignments without a record", false, false)

FunctionPass *llvm::createColossusLostAssignmentsPass() {
  return new ColossusLostAssignments;
}

static std::optional<unsigned> getStretch(const DbgVariableRecord &Record) {
  if (!StretchTable::isMark(*Record.getVariable()) || Record.isKillLocation())
    return std::nullopt;
  return cast<ConstantInt>(Record.getValue())->getZExtValue();
}

/// Whether \p Record stood for a slot that the optimiser has deleted unread.
static bool isDeletedSlot(const DbgVariableRecord &Record) {
  return Record.isDbgAssign() && Record.isKillAddress() &&
         Record.isKillLocation() && !Record.getExpression()->isFragment();
}

static void end(const DbgVariableRecord &Model, Instruction &Before) {
  LLVMContext &Context = Before.getContext();
  Before.getParent()->insertDbgRecordBefore(
      DbgVariableRecord::createDbgVariableRecord(
          PoisonValue::get(Type::getInt1Ty(Context)), Model.getVariable(),
          DIExpression::get(Context, {}), Model.getDebugLoc()),
      Before.getIterator());
}

static void endLost(BasicBlock &BB, const Marks &All,
                    DenseMap<SourceFrame, Variables> &Frames) {
  DenseMap<SourceFrame, Marks::Stretches> Current;
  // Those that have had a record since their frame's last mark.
  DenseMap<SourceFrame, SmallPtrSet<const DILocalVariable *, 4>> Described;
  for (Instruction &I : BB) {
    SmallMapVector<SourceFrame, unsigned, 2> Begun;
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
      SourceFrame Frame = getSourceFrame(*Record.getDebugLoc());
      Described[Frame].insert(Record.getVariable());
      if (std::optional<unsigned> Stretch = getStretch(Record))
        Begun[Frame] = *Stretch;
    }
    for (auto [Frame, Stretch] : Begun) {
      auto [Before, IsFirst] = Current.try_emplace(Frame);
      if (IsFirst)
        if (Marks::Position Start = All.findOnEntry(BB, Frame); !Start.IsInLoop)
          Before->second = Start.Latest;
      const StretchTable &Table = *All.getTable(Frame);
      for (const auto &[V, Facts] : Frames[Frame]) {
        if (!Facts.Record || Facts.HasAddress)
          continue;
        for (unsigned Old : Before->second)
          if ((Table.isAssigned(getOriginal(*V), Old, Stretch) &&
               !Described[Frame].contains(V)) ||
              (Facts.HasLostSlot && Table.isExposed(*V, Old, Stretch))) {
            end(*Facts.Record, I);
            break;
          }
      }
      Described[Frame].clear();
      Before->second.clear();
      Before->second.insert(Stretch);
    }
  }
}

bool ColossusLostAssignments::runOnFunction(Function &F) {
  if (!F.getSubprogram())
    return false;
  Marks All;
  DenseMap<SourceFrame, Variables> Frames;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
      SourceFrame Frame = getSourceFrame(*Record.getDebugLoc());
      if (std::optional<unsigned> Stretch = getStretch(Record)) {
        All.add(*I.getParent(), *Record.getVariable(), Frame, *Stretch);
        continue;
      }
      Variable &V = Frames[Frame][Record.getVariable()];
      V.HasAddress |=
          Record.isDbgDeclare() || readsMemory(*Record.getExpression());
      V.HasLostSlot |= isDeletedSlot(Record);
      if (!Record.isKillLocation())
        V.Record = &Record;
    }
  for (BasicBlock &BB : F)
    endLost(BB, All, Frames);
  return true;
}
