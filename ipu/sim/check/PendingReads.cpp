//===-- PendingReads.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/PendingReads.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

template <typename Visitor> static void forEachBit(uint32_t Bits, Visitor Do) {
  for (; Bits; Bits &= Bits - 1)
    Do(countr_zero(Bits));
}

uint32_t PendingReads::gather(uint32_t From) const {
  uint32_t All = 0;
  forEachBit(From & Places, [&](unsigned Place) { All |= Sources[Place]; });
  return All;
}

void PendingReads::set(unsigned Place, uint32_t New) {
  if (Place >= Context::Sink)
    return;
  Sources[Place] = New;
  Places = (Places & ~(1u << Place)) | unsigned(New != 0) << Place;
}

void PendingReads::clear(uint32_t Cleared) {
  forEachBit(Cleared & Places, [&](unsigned Place) { set(Place, 0); });
}

void PendingReads::use(uint32_t Used, Recorder Record) {
  uint32_t Due = gather(Used);
  if (!Due)
    return;
  forEachBit(Places,
             [&](unsigned Place) { set(Place, Sources[Place] & ~Due); });
  while (Due) {
    Read First = Reads[countr_zero(Due)];
    // The words of a pair are recorded as quickly as one.
    if (Due &= Due - 1)
      if (Read Next = Reads[countr_zero(Due)];
          Next.Bytes.Begin == First.Bytes.End &&
          Next.Where.getKey() == First.Where.getKey()) {
        First.Bytes.End = Next.Bytes.End;
        Due &= Due - 1;
      }
    Record(First.Bytes, First.Where);
  }
}

void PendingReads::load(unsigned Place, Span Bytes, Site Where,
                        Recorder Record) {
  set(Place, 0);
  uint32_t Taken = gather(Places);
  // What so many have gone into is a sum, which will be used.
  if (!~Taken) {
    const uint32_t *Sum = max_element(Sources, [](uint32_t A, uint32_t B) {
      return popcount(A) < popcount(B);
    });
    use(1u << (Sum - Sources.data()), Record);
    Taken = gather(Places);
  }
  Reads[countr_one(Taken)] = {Bytes, Where};
  set(Place, 1u << countr_one(Taken));
}

void PendingReads::follow(const Operation &O, const Op &I) {
  unsigned Count = popcount(O.Written[0]);
  uint32_t Inputs = gather(O.getReadPlaces(I));
  std::array<uint32_t, 2> Result = {Inputs, Inputs};
  if (O.Role == InstructionRole::Accumulate) {
    // What comes out went in earlier.
    Result.fill(Sources[AccumulatorPlace]);
    set(AccumulatorPlace, Sources[AccumulatorPlace] | Inputs);
  } else if (Count == 2 && O.Form->Computes != Formula::Permute &&
             O.Form->Computes != Formula::Clamp) {
    // Each word of a pair comes from the same word of the others.
    Result = {};
    for (auto [Mask, Place] : zip(O.Read, I.Source))
      for (unsigned W : {0, 1})
        Result[W] |= gather(uint32_t(Mask == 3 ? 1 << W : Mask) << Place);
  }
  for (unsigned W = 0; W != Count && I.Destination[0] != Context::Sink; ++W)
    set(I.Source[0] + W, Result[W]);
}
