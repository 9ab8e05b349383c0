//===-- Step.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_GRAPH_STEP_H
#define IPU_POPLAR_GRAPH_STEP_H

#include <poplar/Program.hpp>

namespace poplar::core {

/// A node of a program. Which members count depends on its kind.
struct Step {
  enum KindType {
    Sequence,
    /// Runs compute set Subject, and writes its status to any Writes[0].
    Execute,
    Copy,
    /// Sends Reads to the host's end Subject, and then receives Writes.
    Transfer,
    Print,
    /// Value times.
    Repeat,
    /// Runs its first child, and then its second while Reads[0] is Value.
    While,
    If,
    /// The first child is the default, and the rest go with Cases.
    Switch,
    Call,
    Barrier,
    Abort,
    /// Each writes two words of Writes[0].
    ReadClock,
    ReadElapsed,
    /// Sets the bits Mask of the workers' $FP_CTL to those of Value.
    SetFloatBits,
  };

  KindType Kind;
  DebugContext Context;
  std::vector<program::Program> Children = {};
  std::vector<Tensor> Reads = {}, Writes = {};
  Handle Subject = {};
  uint32_t Value = 0, Mask = 0;
  std::vector<int32_t> Cases = {};
  /// A title or a message.
  std::string Text = {};
  PrintTensorFmt Format = {};
  /// Of the steps below it.
  unsigned Depth = 0;

  SourceLocation where() const { return Context.getSourceLocation(); }
};

/// Lowering and freeing a program both recurse.
constexpr unsigned DeepestProgram = 4000;

} // namespace poplar::core

#endif // IPU_POPLAR_GRAPH_STEP_H
