//===-- Landmarks.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The instructions of a program that decide which barriers a tile goes to.
//
// Those are the calls that may lead to a barrier, the branches on which such a
// call depends, and the heads of the loops round them. Tiles that are in step
// pass the same landmarks, however much the work between differs.

#ifndef IPU_ANALYSIS_DIAGNOSIS_LANDMARKS_H
#define IPU_ANALYSIS_DIAGNOSIS_LANDMARKS_H

#include "ipu/analysis/unwind/Symbolizer.h"
#include "ipu/arch/Instructions.h"

namespace ipu::diagnosis {

struct Landmark {
  Instruction I;
  /// Whether it is a branch, or a jump through a table.
  bool IsChoice;
  /// Where its function starts.
  uint32_t Function;
  bool IsLoopHead;
  /// Ranks within the function, which only a jump back to the head of a loop
  /// lowers: of the heads of its loops, outermost first, and then its own.
  llvm::SmallVector<unsigned, 4> Ranks;
  /// The addresses of the landmarks of its function that may come next.
  llvm::SmallVector<uint32_t, 2> Next;
};

struct BarrierSite {
  /// The operand of its `sync`.
  uint32_t Zone;
  bool IsExchange;
};

struct Landmarks {
  static Landmarks find(const Image &Program, const Symbolizer &Symbols);

  /// These are by address. The runtime has barriers, but no landmarks.
  std::map<uint32_t, Landmark> Marks;
  std::map<uint32_t, BarrierSite> Barriers;
  /// The addresses of `sans` instructions.
  std::vector<uint32_t> SitOuts;
};

} // namespace ipu::diagnosis

#endif // IPU_ANALYSIS_DIAGNOSIS_LANDMARKS_H
