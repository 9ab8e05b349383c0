//===-- ProgramCosts.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PROFILE_PROGRAMCOSTS_H
#define IPU_ANALYSIS_PROFILE_PROGRAMCOSTS_H

#include "ipu/analysis/profile/Recording.h"

namespace ipu {

struct InstructionCost {
  uint64_t Issues = 0;
  double Cycles = 0;
  std::array<double, NumContexts> ByContext{};
  /// The cycles of what it has called, in all and by the callee's address.
  double Called = 0;
  std::map<uint32_t, double> Callees;
};

/// What the instructions of one program have cost, over the tiles that run it.
class ProgramCosts {
public:
  /// A chain of calls, in any context. The first stands for none.
  struct Stack {
    uint32_t Caller = 0, Site = 0, Entry = 0;
    /// By address.
    std::map<uint32_t, double> Cycles = {};
  };

  ProgramCosts(std::shared_ptr<const Image> Program, UnwinderCache &Unwinders)
      : Program(std::move(Program)), Code(Unwinders.get(this->Program)) {}

  /// Takes in the samples, and the counts of \p Contexts, which is a mask.
  void add(unsigned Tile, const TileProfile &P, unsigned Contexts);
  /// Must follow the last add().
  void finish();

  const Image &getProgram() const { return *Program; }
  const TileSet &tiles() const { return Tiles; }
  llvm::ArrayRef<Stack> stacks() const { return Stacks; }
  /// Those that have run, by address.
  const std::map<uint32_t, InstructionCost> &instructions() const {
    return Instructions;
  }
  /// Those from \p Begin up to \p End.
  auto instructions(uint32_t Begin, uint32_t End) const {
    return llvm::make_range(Instructions.lower_bound(Begin),
                            Instructions.lower_bound(End));
  }
  double getCycles() const { return Cycles; }

  llvm::ArrayRef<SourceLocation> lookUp(uint32_t Address) const {
    return Code->getSymbolizer().lookUp(Address);
  }
  /// The code round \p Address that has the same symbol.
  Image::Range findFunction(uint32_t Address) const;

private:
  std::shared_ptr<const Image> Program;
  std::shared_ptr<const Unwinder> Code;
  TileSet Tiles;
  std::vector<Stack> Stacks = {Stack()};
  std::map<uint32_t, InstructionCost> Instructions;
  double Cycles = 0;

  /// By caller, site and entry.
  std::map<std::array<uint32_t, 3>, uint32_t> StackIndices;
  /// Until finish(): issues and ticks, by stack, context, begin and end.
  std::map<std::array<uint32_t, 4>, std::pair<uint64_t, uint64_t>> Runs;
};

} // namespace ipu

#endif // IPU_ANALYSIS_PROFILE_PROGRAMCOSTS_H
