//===-- Sync.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/exchange/Sync.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

void sim::beginSync(Tile &T, SyncZone Zone) {
  T.readPhase();
  T.Syncing = Zone;
  if (isBarrier(Zone))
    T.Exchange.SyncedExternally = Zone != SyncZone::INTERNAL;
  T.Exchange.WaitBegan = T.Cycle;
}

std::optional<uint64_t> sim::getWaitStart(const Tile &T) {
  if (!T.Syncing && T.Live != Tile::AllWorkers)
    return std::nullopt;
  return T.Exchange.WaitBegan;
}

static void finishSync(Tile &T) {
  T.Syncing.reset();
  T.Csr[scsr::INCOMING_DELTA] = T.Csr[scsr::INCOMING_SINIT];
  T.getSupervisor().PC += 4;
  T.retire(T.getSupervisor());
}

void sim::pollSync(Tile &T) {
  if (T.Syncing == SyncZone::RECV) {
    if (std::exchange(T.Csr[scsr::INCOMING_DCOUNT], 0))
      T.warn("the program waited for data from the host, which is not "
             "simulated; nothing was delivered");
    finishSync(T);
  } else if (T.Syncing == SyncZone::ANS && !T.Csr[scsr::ANS_DCOUNT]) {
    if (!T.Live && T.Cycle < T.Exchange.AnswerCycle) {
      T.Profile.waited(T.Cycle, T.Exchange.AnswerCycle, T.Exchange.AnswerCycle);
      T.Cycle = T.Exchange.AnswerCycle;
    }
    finishSync(T);
  } else if (T.Syncing == SyncZone::LOCAL && !T.Live) {
    finishSync(T);
  }
}

void sim::answerBarriers(Tile &T, uint32_t Count) {
  T.Csr[scsr::ANS_DCOUNT] = SaturatingAdd(T.Csr[scsr::ANS_DCOUNT], Count);
  T.Exchange.AnswerCycle = std::max(T.Exchange.AnswerCycle, T.Cycle + 1);
  T.Exchange.Answer = scsr::SSR_LC.get(T.Csr[scsr::SSR]);
}

std::pair<uint64_t, bool> sim::getArrival(const Tile &T) {
  if (T.Csr[scsr::ANS_DCOUNT])
    return {T.Exchange.AnswerCycle, T.Exchange.Answer};
  return {std::max(T.Cycle, T.Exchange.AnswerCycle),
          scsr::SSR_LC.get(T.Csr[scsr::SSR])};
}

void sim::awaitBarrier(Tile &T, uint64_t When) {
  if (!T.Csr[scsr::ANS_DCOUNT] && !T.History.IsReplaying)
    T.Exchange.Input.catchUpTo(T, When);
}

void sim::passBarrier(Tile &T, uint64_t When, bool Consensus, uint64_t Typical,
                      bool SpansDevice) {
  awaitBarrier(T, When);
  if (T.History.Log)
    T.History.Log->add(
        T, {Entry::Barrier, {When, Consensus, Typical, SpansDevice}});
  if (T.Csr[scsr::ANS_DCOUNT]) {
    --T.Csr[scsr::ANS_DCOUNT];
    T.Exchange.AnswerCycle = When;
    pollSync(T);
    return;
  }
  T.Profile.waited(T.Cycle, When, Typical);
  T.Cycle = When;
  T.Csr[scsr::SSR] &= ~scsr::SSR_GC.mask();
  T.Csr[scsr::SSR] |= scsr::SSR_GC.make(Consensus);
  T.Exchange.Input.skipTo(When);
  if (T.Syncing)
    finishSync(T);
}
