//===-- Edits.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/history/Edits.h"
#include "ipu/sim/core/Tile.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

bool sim::isDebugRegister(unsigned Index) {
  return Index > scsr::DBG_DATA && Index <= scsr::DBG_DBRK0_SIDA;
}

/// Calls \p Visit with each piece of state that \p Owner has, in the order of
/// their places.
template <typename Visitor>
static void forEachPiece(Tile &T, unsigned Owner, Visitor Visit) {
  auto Piece = [&](auto &...Values) { (Visit(&Values, sizeof Values), ...); };
  if (Owner == NumContexts) {
    return Piece(T.Csr, T.Weights.edit(), T.CounterOffset, T.Live, T.Syncing);
  }
  Context &C = T.Contexts[Owner];
  FloatState &F = C.Float;
  Visit(&C.Regs, 4 * Context::Sink);
  Piece(C.PC, C.RepeatCount, C.RepeatTotal, C.RepeatFirst, C.RepeatEnd,
        F.Random, F.Status, F.Control, F.TAS, F.QuarterFormat, F.QuarterScale,
        F.FirstAccumulators, C.Banks[F.Bank]);
}

static void gather(Tile &T, unsigned Owner, SmallVectorImpl<uint32_t> &Words) {
  Words.clear();
  forEachPiece(T, Owner, [&](const void *Bytes, size_t Size) {
    size_t Place = Words.size();
    Words.resize(Place + divideCeil(Size, 4));
    std::memcpy(&Words[Place], Bytes, Size);
  });
}

void sim::applyEdit(Tile &T, unsigned Owner, unsigned Place, uint32_t Value) {
  // These have effects beyond their values.
  if (Owner == NumContexts && Place < T.Csr.size()) {
    T.putSupervisor(Place, Value);
    return;
  }
  size_t Offset = 4 * Place;
  forEachPiece(T, Owner, [&](void *Bytes, size_t Size) {
    if (Offset < Size)
      std::memcpy(static_cast<char *>(Bytes) + Offset, &Value,
                  std::min<size_t>(Size, 4));
    Offset -= alignTo(Size, 4);
  });
}

void EditTracker::track(Tile &T, unsigned Context) {
  flush();
  Tracked = &T;
  TrackedContext = Context;
  gather(T, Context, OfContext);
  gather(T, NumContexts, OfTile);
}

void EditTracker::addChanges(unsigned Owner, const Words &Before) {
  gather(*Tracked, Owner, Scratch);
  if (Scratch == Before)
    return;
  for (auto [Place, Old, New] : enumerate(Before, Scratch))
    if (Old != New && !(Owner == NumContexts && isDebugRegister(Place)))
      Tracked->History.Log->add(*Tracked, {Entry::Edit, {Owner, Place, New}});
}

void EditTracker::addDifferences(Tile &T, Tile &Before) {
  flush();
  Tracked = &T;
  for (unsigned Owner = 0; Owner <= NumContexts; ++Owner) {
    gather(Before, Owner, OfContext);
    addChanges(Owner, OfContext);
  }
  Tracked = nullptr;
}

void EditTracker::addChanges() {
  addChanges(TrackedContext, OfContext);
  addChanges(NumContexts, OfTile);
  Tracked = nullptr;
}
