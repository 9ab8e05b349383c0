//===-- ColossusStretches.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSSTRETCHES_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSSTRETCHES_H

// A stretch is a part of a function's source in which nothing is assigned.
// Before any optimisation, each one gets a mark: a debug record that gives its
// number to an artificial variable.
//
//   store 1, ptr %x                     store 1, ptr %x
//                                         #dbg_value(5, ".stretch")
//   %n = load ptr %y              =>    %n = load ptr %y
//
// The optimiser moves instructions, but leaves records in the source's order.
// So the latest mark says for which place in the source the variables are
// described, whatever the line of the next instruction is.

#include "llvm/ADT/GraphTraits.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/PassManager.h"
#include <map>

namespace llvm {

class FunctionPass;
class PassRegistry;

namespace Colossus {

/// What is known of one function's stretches. It travels with their marks.
class StretchTable {
public:
  /// Each stretch from which a version holds, and that version. Two stretches
  /// that have the same version have no assignment between them.
  using Versions = SmallVector<std::pair<unsigned, unsigned>, 0>;

  struct Variable {
    Versions Assigned;
    /// These also change at each test that may leave a loop which assigns it.
    /// The body never sees the value with which the loop ends.
    Versions Seen;
    /// Whether a call or a store through a pointer may change it too.
    bool Escapes = false;
  };

  StretchTable() = default;
  explicit StretchTable(const DILocalVariable &Mark);

  /// Returns the variable of the marks, which holds this table.
  DILocalVariable *createMark(DISubprogram &Function) const;
  static bool isMark(const DILocalVariable &V);

  /// Whether the source may assign \p V by name between two stretches.
  bool isAssigned(const DILocalVariable &V, unsigned A, unsigned B) const;
  /// Whether a call or a pointer may change \p V between them.
  bool isExposed(const DILocalVariable &V, unsigned A, unsigned B) const;
  /// Whether \p V has in \p Stretch a value that it has on \p Line.
  bool isCurrent(const DILocalVariable &V, unsigned Stretch,
                 unsigned Line) const;
  /// Whether it has that value throughout \p Line.
  bool isSteady(const DILocalVariable &V, unsigned Stretch,
                unsigned Line) const;

  /// Each line with each of its stretches, in order.
  SmallVector<std::pair<unsigned, unsigned>, 0> Lines;
  /// The versions that are seen of all that escapes.
  Versions Memory;
  MapVector<const DILocalVariable *, Variable> Variables;
};

/// A function, and the call at which it is inlined, if any.
using SourceFrame = std::pair<const DISubprogram *, const DILocation *>;

inline SourceFrame getSourceFrame(const DILocation &Loc) {
  return {Loc.getScope()->getSubprogram(), Loc.getInlinedAt()};
}

bool readsMemory(const DIExpression &Expr);

/// The marks of an optimised function, whose blocks are of type \p Block.
template <typename Block> class StretchMarks {
public:
  using Stretches = SmallSetVector<unsigned, 2>;

  /// Takes a block's marks in their order.
  void add(const Block &BB, const DILocalVariable &Mark, SourceFrame Frame,
           unsigned Stretch) {
    Tables.try_emplace(Frame.first, Mark);
    Last[{&BB, Frame}] = Stretch;
  }

  /// Null if the frame's function has no marks.
  const StretchTable *getTable(SourceFrame Frame) const {
    auto Found = Tables.find(Frame.first);
    return Found == Tables.end() ? nullptr : &Found->second;
  }

  struct Position {
    Stretches Latest;
    /// Whether a loop without marks, such as the vectorizer writes, has begun
    /// since.
    bool IsInLoop = false;
  };

  /// Where in the source \p Start may begin.
  Position findOnEntry(const Block &Start, SourceFrame Frame) const {
    Position Found;
    SmallSetVector<const Block *, 8> Unmarked;
    Unmarked.insert(&Start);
    for (unsigned Next = 0; Next != Unmarked.size(); ++Next) {
      if (Unmarked[Next]->isEntryBlock())
        Found.Latest.insert(0);
      for (const Block *BB : inverse_children<const Block *>(Unmarked[Next])) {
        if (auto Mark = Last.find({BB, Frame}); Mark != Last.end())
          Found.Latest.insert(Mark->second);
        else if (BB == &Start)
          Found.IsInLoop = true;
        else
          Unmarked.insert(BB);
      }
    }
    return Found;
  }

private:
  std::map<const DISubprogram *, StretchTable> Tables;
  DenseMap<std::pair<const Block *, SourceFrame>, unsigned> Last;
};

} // namespace Colossus

/// Runs before any optimisation.
struct ColossusMarkStretchesPass : PassInfoMixin<ColossusMarkStretchesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM);
};

/// Runs after the last pass that changes the IR's blocks.
FunctionPass *createColossusLostAssignmentsPass();
void initializeColossusLostAssignmentsPass(PassRegistry &);

/// Runs after the last pass that moves an instruction, and removes the marks.
FunctionPass *createColossusMovedCodePass();
void initializeColossusMovedCodePass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSSTRETCHES_H
