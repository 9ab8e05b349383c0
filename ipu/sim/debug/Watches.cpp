//===-- Watches.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/debug/Watches.h"
#include "ipu/sim/debug/Breaks.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static bool overlaps(const Simulator::Watch &W, uint64_t Address,
                     unsigned Size) {
  return Address < uint64_t(W.Address) + W.Size && W.Address < Address + Size;
}

void sim::setWatches(Tile &T, std::vector<Simulator::Watch> List) {
  T.Debug.Watches = std::move(List);
  for (Context &C : T.Contexts)
    C.WatchHit.reset();
  updateWatchedPages(T);
}

void sim::updateWatchedPages(Tile &T) {
  Memory::PageSet Reads, Writes;
  if (isChannelOn(T, DataChannel))
    Writes = Memory::getPages(T.Csr[scsr::DBG_DBRK0_BASE],
                              T.Csr[scsr::DBG_DBRK0_SIDA]);
  for (const Simulator::Watch &W : T.Debug.Watches) {
    if (W.Reads)
      Reads |= Memory::getPages(W.Address, W.Size);
    if (W.Writes)
      Writes |= Memory::getPages(W.Address, W.Size);
  }
  T.Mem.watch(Reads, Writes);
}

std::optional<unsigned> sim::findWatch(const Tile &T, uint32_t Address,
                                       unsigned Size, bool IsStore) {
  for (auto [Index, W] : enumerate(T.Debug.Watches))
    if ((IsStore ? W.Writes : W.Reads) && overlaps(W, Address, Size))
      return Index;
  return std::nullopt;
}

bool sim::passWatches(Tile &T, uint32_t Address, unsigned Size, bool IsStore) {
  if (T.Debug.Watches.empty() || T.Debug.IsInjecting || T.Debug.PendingWatch)
    return true;
  if (T.InBurst)
    return !findWatch(T, Address, Size, IsStore);
  T.Debug.PendingWatch = findWatch(T, Address, Size, IsStore);
  return true;
}

bool sim::matchesDataBreak(const Tile &T, const Context &C, uint32_t Address,
                           unsigned Size) {
  if (!isChannelOn(T, DataChannel) || T.Debug.IsInjecting)
    return false;
  uint32_t Control = T.Csr[scsr::DBG_DBRK0_CTL];
  uint32_t Base = T.Csr[scsr::DBG_DBRK0_BASE];
  uint32_t End = std::min(Address + Size, Base + T.Csr[scsr::DBG_DBRK0_SIDA]);
  return std::max(Address, Base) < End &&
         scsr::DBG_DBRK0_CTL_MSTNI.get(Control) &&
         (scsr::DBG_DBRK0_CTL_CTXT.get(Control) & C.mask());
}
