//===-- Driver.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_ENGINE_DRIVER_H
#define IPU_POPLAR_ENGINE_DRIVER_H

#include "ipu/poplar/engine/HostEnds.h"
#include "ipu/poplar/engine/Profiles.h"
#include "ipu/poplar/engine/Session.h"
#include "ipu/poplar/lower/Compile.h"

namespace poplar::core {

/// What the copies of a Device share.
struct DeviceState {
  bool IsAttached = false;
  std::weak_ptr<Session> Loaded;
};

/// The host's part in a graph's programs.
class Driver {
public:
  Driver(std::shared_ptr<const CompiledGraph> Compiled, double Timeout,
         bool Prefetches);

  void load(const Target &Shape, DeviceState &Dev);
  /// \p Index counts the programs of host writes and reads too.
  void run(unsigned Index);

  const stored::Graph &getGraph() const { return Compiled->Stored; }
  Executable getExecutable() const { return Executable(Compiled); }
  llvm::ArrayRef<HostEnding> getEnds() const { return Ends; }
  /// Throws an error that lists the others, if there is no such \p Noun.
  HostEnding &findEnd(StringRef Name, llvm::StringRef Noun,
                      llvm::ArrayRef<stored::Endpoint::Kind> Kinds);

  /// The profile, with all runs so far.
  ExecutionProfile &updateProfile();

  std::ostream *PrintStream = &std::cerr;

private:
  unsigned getTile(unsigned Replica, unsigned Tile) const {
    return Replica * getGraph().ipus() * getGraph().tiles_per_ipu() + Tile;
  }
  unsigned getLead(unsigned Replica) const {
    return getTile(Replica, getGraph().tiles(0).number());
  }
  /// Serves the tiles until they are between runs.
  void serve();
  void serve(const stored::HostStep &Step, unsigned Replica);
  void warnOfFalse(unsigned Tile, uint32_t Notice);

  const std::shared_ptr<const CompiledGraph> Compiled;
  const double Timeout;
  std::vector<HostEnding> Ends;
  std::shared_ptr<Session> Loaded;
  bool IsRunning = false;
  ExecutionProfile Profile;
  /// Those that have had their warning.
  std::set<uint32_t> FalsePhases;
};

} // namespace poplar::core

#endif // IPU_POPLAR_ENGINE_DRIVER_H
