//===-- Mover.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/Mover.h"

using namespace poplar;
using namespace poplar::core;

/// A tile gathers so many short messages, such as a column's, into one. Each
/// would be an instruction of its own on both tiles, and slow to simulate.
static constexpr size_t LeastPacked = 8;
static constexpr uint32_t LongestPacked = 2;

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

Word Mover::reserve(unsigned Tile, uint32_t Words) {
  auto [Known, IsNew] = Stages.try_emplace(Tile);
  if (IsNew)
    Known->second = P.addTemporary(Tile, 0).At.Buffer;
  uint64_t &Used = P[Tile].Buffers[Known->second].Size;
  return Word(std::exchange(Used, Used + 4 * Words), Known->second);
}

Word Mover::stage(const Piece &From, uint32_t Size, unsigned Tile) {
  uint32_t Skew = From.At.Value % 4, Words = llvm::divideCeil(Skew + Size, 4);
  Word To = reserve(Tile, Words);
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

static void sortBySource(std::vector<Message> &Messages) {
  llvm::stable_sort(Messages, [](const Message &A, const Message &B) {
    return std::pair(A.source(), A.Receiver) <
           std::pair(B.source(), B.Receiver);
  });
}

/// How many of the first \p Messages differ only by even strides.
static size_t countStrided(llvm::ArrayRef<Message> Messages) {
  const Message &First = Messages.front();
  uint32_t Count = 1;
  for (const Message &M : Messages.drop_front()) {
    auto Expect = [&](Word Message::*Side) {
      return First.*Side +
             Count * ((Messages[1].*Side).Value - (First.*Side).Value);
    };
    if (M.Sender != First.Sender || M.Receiver != First.Receiver ||
        M.Words != First.Words || !(M.From == Expect(&Message::From)) ||
        !(M.To == Expect(&Message::To)))
      break;
    ++Count;
  }
  return Count;
}

Message Mover::packRun(llvm::ArrayRef<Message> Run) {
  Message All = Run.front();
  const uint32_t Size = 4 * All.Words, Count = Run.size();
  All.Words *= Count;
  // Even from words in a row, so that no other message has the same source.
  All.From = reserve(All.Sender, All.Words);
  Gathers[All.Sender].push_back({All.From, Run[0].From, Size, Count, Size,
                                 Run[1].From.Value - Run[0].From.Value});
  if (uint32_t Stride = Run[1].To.Value - All.To.Value; Stride != Size) {
    All.To = reserve(All.Receiver, All.Words);
    Scatters[All.Receiver].push_back(
        {Run[0].To, All.To, Size, Count, Stride, Size});
  }
  return All;
}

std::vector<Message> Mover::pack(llvm::ArrayRef<Message> Given) {
  std::vector<Message> Packed, Short;
  while (!Given.empty()) {
    llvm::ArrayRef<Message> Copies = Given.take_while(
        [&](const Message &M) { return M.source() == Given.front().source(); });
    Given = Given.drop_front(Copies.size());
    bool IsShort =
        Copies.size() < LeastMulticast && Copies.front().Words <= LongestPacked;
    llvm::append_range(IsShort ? Short : Packed, Copies);
  }
  llvm::stable_sort(Short, [](const Message &A, const Message &B) {
    return std::pair(A.Sender, A.Receiver) < std::pair(B.Sender, B.Receiver);
  });
  for (llvm::ArrayRef<Message> Left = Short; !Left.empty();) {
    size_t Count = countStrided(Left);
    bool Packs = Count >= LeastPacked;
    Packed.push_back(Packs ? packRun(Left.take_front(Count)) : Left.front());
    Left = Left.drop_front(Packs ? Count : 1);
  }
  sortBySource(Packed);
  return Packed;
}

void Mover::emit(const LocalCopies &Copies) {
  for (const auto &[Tile, Own] : Copies)
    for (const LocalCopy &C : Own)
      P.act(Tile, {ACTION_COPY, C.To, C.From, C.Size, C.Count, C.ToStride,
                   C.FromStride});
}

void Mover::finish() {
  sortBySource(Messages);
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
  Distinct = pack(Distinct);

  emit(Gathers);
  scheduleExchange(P, Distinct);
  emit(Scatters);
  emit(Repeated);
  emit(Local);
}
