//===-- SimulatedBreaks.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_SIMULATED_SIMULATEDBREAKS_H
#define IPU_ACCESS_SIMULATED_SIMULATEDBREAKS_H

#include "ipu/access/HistoryEvents.h"
#include "ipu/access/control/BreakTable.h"
#include "ipu/sim/pod/Simulator.h"

namespace ipu {

/// A simulator is only told of its breaks, so they change no code.
class SimulatedBreaks final : public BreakTable {
public:
  SimulatedBreaks(TileLink &Link, Simulator &Sim);

  /// The breakpoints and watches, to look for in history.
  Probe getProbe() const;

  /// The watch that \p Context has just hit, or null.
  const Watch *takeWatchHit(unsigned Context);

private:
  void setPlanted(uint32_t Address, bool On) override;
  /// A simulator can stop in a loop, at a break of its own.
  std::optional<uint32_t> findGuard(uint32_t Address) const override {
    return Address;
  }
  void willPatch(uint32_t Address, uint32_t Original, uint32_t Word) override;
  void didChangeWatches() override;
  void store(uint32_t Address, llvm::ArrayRef<uint8_t> Bytes) override;

  Simulator &Sim;
  std::vector<uint32_t> Planted;
};

/// A word takes three injections, so variables are read and written that way,
/// and anything larger by the simulator's direct path.
constexpr size_t LargestInjectedAccess = 32;

} // namespace ipu

#endif // IPU_ACCESS_SIMULATED_SIMULATEDBREAKS_H
