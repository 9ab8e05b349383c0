//===-- CallTree.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PROFILE_CALLTREE_H
#define IPU_ANALYSIS_PROFILE_CALLTREE_H

#include "ipu/analysis/profile/ProgramCosts.h"
#include "llvm/Support/JSON.h"

namespace ipu {

/// Cycles by call stack, as the source has it: calls from one line are one, and
/// an inlined call has a node of its own.
class CallTree {
public:
  explicit CallTree(llvm::ArrayRef<ProgramCosts> Programs);

  /// Unless \p InFull, it leaves out what has less than a hundredth.
  void print(llvm::raw_ostream &OS, bool InFull) const;
  llvm::json::Object toJSON() const;

private:
  struct Node {
    /// The callee, and the line that called it.
    SourceLocation Call;
    bool IsInlined = false;
    size_t Parent = 0;
    double Self = 0, Cycles = 0;
    /// The costliest come first.
    std::vector<size_t> Children = {};
  };

  /// Where a chain of frames has led: a node, and a line of its function.
  struct Position {
    size_t Index = 0;
    const SourceLocation *Line = nullptr;
  };

  Position descend(Position From, llvm::ArrayRef<SourceLocation> Frames);
  /// Returns whether it has left anything out.
  bool printChildren(const Node &Parent, unsigned Depth, double Least,
                     llvm::raw_ostream &OS) const;
  llvm::json::Array childrenToJSON(const Node &Parent) const;

  /// The first is above every function.
  std::vector<Node> Nodes = {Node()};
  /// By parent, callee, file and line.
  std::map<std::tuple<size_t, std::string, std::string, unsigned>, size_t>
      Indices;
};

} // namespace ipu

#endif // IPU_ANALYSIS_PROFILE_CALLTREE_H
