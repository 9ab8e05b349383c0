//===-- Profiles.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The figures that an engine reports.

#ifndef IPU_POPLAR_ENGINE_PROFILES_H
#define IPU_POPLAR_ENGINE_PROFILES_H

#include "ipu/poplar/link/Link.pb.h"
#include "ipu/poplar/lower/CompiledGraph.pb.h"
#include "llvm/Support/JSON.h"
#include <map>

namespace ipu {
class GraphMap;
} // namespace ipu

namespace poplar::core {

/// Adds up the device's counts, over the times when profiling was enabled.
class ExecutionProfile {
public:
  /// Takes what has happened since the counts before \p Now.
  void update(const ipu::link::Reply &Now);
  /// Leaves it out instead.
  void skip(const ipu::link::Reply &Now) { Last = Now; }
  /// The device's counts start from nothing again.
  void restart() { Last = {}; }
  void clear();

  llvm::json::Object toJSON(const stored::Graph &Graph) const;

  bool IsEnabled = true;

private:
  ipu::link::Reply Last;
  uint64_t Cycles = 0, Instructions = 0;
  /// Cycles of compute, exchange and sync.
  std::map<uint32_t, std::array<uint64_t, 3>> Phases;
};

/// The names that travel with the graph. Throws if they are damaged.
std::unique_ptr<const ipu::GraphMap> readMap(const stored::Graph &Graph);

llvm::json::Object describeGraph(const stored::Graph &Graph);

/// Prints the results of describeGraph and ExecutionProfile::toJSON.
void printSummary(const llvm::json::Object &Graph,
                  const llvm::json::Object &Execution, bool WithAllSteps,
                  llvm::raw_ostream &OS);

} // namespace poplar::core

#endif // IPU_POPLAR_ENGINE_PROFILES_H
