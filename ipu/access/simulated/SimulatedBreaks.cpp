//===-- SimulatedBreaks.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/simulated/SimulatedBreaks.h"
#include "ipu/sim/history/DeviceHistory.h"

using namespace ipu;
using namespace llvm;

SimulatedBreaks::SimulatedBreaks(TileLink &Link, Simulator &Sim)
    : BreakTable(Link), Sim(Sim) {
  // From here on, a worker can stop inside a `rpt` body.
  Sim.setBreaks(Link.Number, {});
}

void SimulatedBreaks::setPlanted(uint32_t Address, bool On) {
  erase(Planted, Address);
  if (On)
    Planted.push_back(Address);
  Sim.setBreaks(Link.Number, Planted);
}

/// History leaves such a change out.
void SimulatedBreaks::willPatch(uint32_t Address, uint32_t Original,
                                uint32_t Word) {
  Sim.getHistory().borrow(Link.Number, Address, {Original, Word});
}

void SimulatedBreaks::didChangeWatches() {
  std::vector<Simulator::Watch> List;
  for (const Watch &W : watches())
    List.push_back({uint32_t(W.Address), uint32_t(W.Size), W.OnLoads,
                    W.OnStores != Watch::NoStores});
  Sim.setWatches(Link.Number, std::move(List));
}

const Watch *SimulatedBreaks::takeWatchHit(unsigned Context) {
  if (watches().empty())
    return nullptr;
  std::optional<unsigned> Index = Sim.takeWatchHit(Link.Number, Context);
  return Index ? &watches()[*Index] : nullptr;
}

Probe SimulatedBreaks::getProbe() const {
  Probe Wanted;
  append_range(Wanted.Breaks, breakpoints());
  for (const Watch &W : watches())
    Wanted.Watches.push_back({W.Id, uint32_t(W.Address), uint32_t(W.Size),
                              W.OnLoads, W.OnStores != Watch::NoStores,
                              W.OnStores == Watch::ChangingStores});
  return Wanted;
}

void SimulatedBreaks::store(uint32_t Address, ArrayRef<uint8_t> Bytes) {
  auto Overlaps = [&](Image::Range Code) {
    return Address < Code.End && Code.Begin < Address + Bytes.size();
  };
  if (Bytes.size() <= LargestInjectedAccess ||
      any_of(Link.Program->getCodeRanges(), Overlaps))
    Link.Debug.writeMemory(SupervisorContext, Address, Bytes);
  else
    cantFail(Sim.writeMemory(Link.Number, Address, Bytes));
}
