//===-- Trace.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_JIT_TRACE_H
#define IPU_SIM_JIT_TRACE_H

#include "ipu/sim/jit/Region.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace ipu::sim::jit {

/// A sample of what tiles run, as a graph with a count on each edge. It shows
/// where branches and returns go, so no code has to be analysed.
class Trace {
public:
  struct Edge {
    Place To;
    uint32_t Count;
  };
  struct Node {
    Step Code;
    uint32_t Count = 0;
    llvm::SmallVector<Edge, 2> Edges = {};
  };

  /// Whether \p Mem has the code of every node. If only such tiles add to the
  /// trace, its regions never mix two programs.
  bool admits(Memory &Mem);
  /// \p I has been issued at \p From with \p SP in $sp, and has led to \p To.
  void add(Place From, const Op *I, uint32_t SP, Place To);
  /// Notes that a translation of \p Known could have been entered.
  void addKnown(const Region &Known) { KnownRegions.insert(&Known); }

  uint64_t getLength() const { return Length; }
  llvm::ArrayRef<Node> nodes() const { return Nodes; }
  std::optional<unsigned> find(Place Where) const;
  const llvm::SmallPtrSetImpl<const Region *> &getKnownRegions() const {
    return KnownRegions;
  }

private:
  std::vector<Node> Nodes;
  llvm::DenseMap<uint64_t, unsigned> Indices;
  llvm::SmallPtrSet<const Region *, 8> KnownRegions;
  uint64_t Length = 0;
  /// For each memory, a version of its code and how many nodes that has. Tiles
  /// that keep meeting at barriers ask again after a few instructions.
  llvm::DenseMap<const Memory *, std::pair<uint64_t, size_t>> Admitted;
};

} // namespace ipu::sim::jit

#endif // IPU_SIM_JIT_TRACE_H
