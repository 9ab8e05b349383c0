//===-- Mover.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/Mover.h"

using namespace poplar;
using namespace poplar::core;

void Mover::addLocal(std::vector<LocalCopy> &Copies, LocalCopy New) {
  if (LocalCopy *Last = Copies.empty() ? nullptr : &Copies.back();
      Last && New.Count == 1 && Last->Size == New.Size &&
      Last->To.Buffer == New.To.Buffer &&
      Last->From.Buffer == New.From.Buffer) {
    if (Last->Count == 1) {
      Last->ToStride = New.To.Value - Last->To.Value;
      Last->FromStride = New.From.Value - Last->From.Value;
    }
    if (Last->To + Last->Count * Last->ToStride == New.To &&
        Last->From + Last->Count * Last->FromStride == New.From) {
      ++Last->Count;
      return;
    }
  }
  Copies.push_back(New);
}

Word Mover::stage(const Piece &From, uint32_t Size, unsigned Tile) {
  auto [Known, IsNew] = Stages.try_emplace(Tile);
  if (IsNew)
    Known->second = P.addTemporary(Tile, 0).At.Buffer;
  uint64_t &Used = P[Tile].Buffers[Known->second].Size;
  uint32_t Skew = From.At.Value % 4, Words = llvm::divideCeil(Skew + Size, 4);
  Word To(Used, Known->second);
  Used += 4 * Words;
  Messages.push_back({From.Tile, Tile, From.At + -Skew, To, Words});
  return To + Skew;
}

void Mover::addPiece(Piece From, Piece To, uint32_t ElementSize) {
  const uint32_t Size = To.Size;
  const bool IsLocal = From.Tile == To.Tile;
  if (From.Repeats)
    return addLocal(Local[To.Tile],
                    {To.At,
                     IsLocal ? From.At : stage(From, ElementSize, To.Tile),
                     ElementSize, Size / ElementSize, ElementSize, 0});
  if (IsLocal)
    return addLocal(Local[To.Tile], {To.At, From.At, Size});

  auto Stage = [&](uint32_t Begin, uint32_t End) {
    if (Begin != End)
      addLocal(Local[To.Tile],
               {To.At + Begin,
                stage({From.Tile, From.At + Begin, 0}, End - Begin, To.Tile),
                End - Begin});
  };
  // An exchange moves whole words.
  uint32_t Head = -To.At.Value % 4;
  if (From.At.Value % 4 != To.At.Value % 4 || Size < Head + 4)
    return Stage(0, Size);
  uint32_t Words = (Size - Head) / 4;
  Stage(0, Head);
  Messages.push_back({From.Tile, To.Tile, From.At + Head, To.At + Head, Words});
  Stage(Head + 4 * Words, Size);
}

void Mover::add(llvm::ArrayRef<Piece> From, llvm::ArrayRef<Piece> To,
                uint32_t ElementSize) {
  uint64_t Taken = 0;
  for (Piece Rest : To) {
    while (Rest.Size) {
      Piece Source = From.front();
      uint64_t Size = std::min(Rest.Size, Source.Size - Taken);
      Source.At.Value += Source.Repeats ? 0 : Taken;
      addPiece(Source, {Rest.Tile, Rest.At, Size}, ElementSize);
      Rest = {Rest.Tile, Rest.At + Size, Rest.Size - Size};
      if ((Taken += Size) == Source.Size) {
        From = From.drop_front();
        Taken = 0;
      }
    }
  }
}

void Mover::finish() {
  llvm::stable_sort(Messages, [](const Message &A, const Message &B) {
    return std::pair(A.source(), A.Receiver) <
           std::pair(B.source(), B.Receiver);
  });
  // A tile that wants the same words twice receives them once.
  LocalCopies Repeated;
  std::vector<Message> Distinct;
  for (const Message &M : Messages) {
    if (!Distinct.empty() && Distinct.back().source() == M.source() &&
        Distinct.back().Receiver == M.Receiver)
      addLocal(Repeated[M.Receiver], {M.To, Distinct.back().To, 4 * M.Words});
    else
      Distinct.push_back(M);
  }
  Messages = {};
  scheduleExchange(P, Distinct);
  for (const LocalCopies *Copies : {&Repeated, &Local})
    for (const auto &[Tile, Own] : *Copies)
      for (const LocalCopy &C : Own)
        P.act(Tile, {ACTION_COPY, C.To, C.From, C.Size, C.Count, C.ToStride,
                     C.FromStride});
}
