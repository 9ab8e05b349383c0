//===-- Journal.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An entry is its kind, then the cycles since the last and its operands, each
// as a ULEB128.

#include "ipu/sim/history/Journal.h"
#include "ipu/sim/core/Tile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LEB128.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static unsigned countOperands(Entry::EntryKind Kind) {
  static constexpr uint8_t Counts[] = {1, 1, 3, 2, 2, 1, 5, 0, 6, 1, 3, 0};
  static_assert(std::size(Counts) == Entry::End + 1);
  return Counts[Kind];
}

static Arrival getSuccessor(const Arrival &Last, uint32_t Word) {
  return {Last.Address + 4, Word,          Last.Source, Last.SentFrom + 4,
          Last.SentIn + 1,  Last.Cycle + 1};
}

Arrival Bookmark::getArrival(const Entry &E) const {
  auto [Address, Word, Source, SentFrom, SentIn, Cycle] = E.Operands;
  if (E.Kind == Entry::Follow)
    return getSuccessor(LastArrival, E.Operands[0]);
  return {uint32_t(Address),  uint32_t(Word), unsigned(Source),
          uint32_t(SentFrom), SentIn,         Cycle};
}

Moment Bookmark::getMoment(const Entry &E) const {
  Moment When = {Latest.Phase, E.Stamp};
  switch (E.Kind) {
  case Entry::Phase:
    When.Phase = E.Operands[0];
    break;
  case Entry::Raise:
  case Entry::Stall:
    ++When.Cycle;
    break;
  case Entry::Receive:
  case Entry::Follow:
    When.Cycle = std::max(When.Cycle, getArrival(E).Cycle + 1);
    break;
  case Entry::Barrier:
    When.Cycle = E.Operands[0];
    break;
  default:
    break;
  }
  return When;
}

void Bookmark::pass(const Entry &E) {
  // What takes the slot of a cycle may still leave that slot to be used.
  bool UsesSlot = E.Kind == Entry::Raise;
  Moment When = getMoment(E);
  Latest = {When.Phase, std::max(Latest.Cycle, When.Cycle - UsesSlot)};
  Offset = E.Next;
  Stamp = E.Stamp;
  switch (E.Kind) {
  case Entry::Holds:
    Holds = E.Operands[0];
    break;
  case Entry::Raise:
    Holds |= 1 << E.Operands[0];
    break;
  case Entry::Borrow:
    erase_if(Borrowed, [&](auto Old) { return Old.first == E.Operands[0]; });
    // No instruction is all ones, so that stands for the code's own word.
    if (E.Operands[1] != UINT32_MAX)
      Borrowed.emplace_back(E.Operands[0], E.Operands[1]);
    break;
  case Entry::Receive:
  case Entry::Follow:
    LastArrival = getArrival(E);
    break;
  case Entry::Barrier:
    LastBarrier = E.Operands[0];
    break;
  default:
    break;
  }
}

void Journal::append(Tile &T, Entry E) {
  uint8_t Buffer[80], *Next = Buffer;
  E.Stamp = T.Cycle;
  *Next++ = E.Kind;
  Next += encodeULEB128(E.Stamp - T.History.Mark.Stamp, Next);
  for (uint64_t Operand : ArrayRef(E.Operands.data(), countOperands(E.Kind)))
    Next += encodeULEB128(Operand, Next);
  Bytes.insert(Bytes.end(), Buffer, Next);
  append_range(Bytes, E.Text);
  E.Next = end();
  T.History.Mark.pass(E);
}

Entry Journal::read(const Bookmark &At) const {
  const uint8_t *Next = &Bytes[At.Offset - Base];
  Entry E{Entry::EntryKind(*Next++)};
  E.Stamp = At.Stamp + decodeULEB128AndIncUnsafe(Next);
  for (unsigned N = 0; N != countOperands(E.Kind); ++N)
    E.Operands[N] = decodeULEB128AndIncUnsafe(Next);
  if (E.Kind == Entry::Fail)
    E.Text = toStringRef(ArrayRef(Next, E.Operands[3]));
  E.Next = Base + (Next - Bytes.data()) + E.Text.size();
  return E;
}

void Journal::notePhase(Tile &T) {
  if (T.History.Mark.Latest.Phase != Phase)
    append(T, {Entry::Phase, {Phase}});
}

void Journal::add(Tile &T, Entry E) {
  notePhase(T);
  append(T, E);
}

void Journal::sync(Tile &T) {
  notePhase(T);
  if (T.Excepted != T.History.Mark.Holds)
    append(T, {Entry::Holds, {T.Excepted}});
}

void Journal::addArrival(Tile &T, const Arrival &New) {
  auto GetOperands = [](const Arrival &A) {
    return std::array<uint64_t, 6>{A.Address,  A.Word,   A.Source,
                                   A.SentFrom, A.SentIn, A.Cycle};
  };
  if (GetOperands(New) ==
      GetOperands(getSuccessor(T.History.Mark.LastArrival, New.Word)))
    add(T, {Entry::Follow, {New.Word}});
  else
    add(T, {Entry::Receive, GetOperands(New)});
}

void Journal::borrow(Tile &T, uint32_t Address, PatchedWord New) {
  add(T, {Entry::Borrow,
          {Address, New.Word == New.Original ? UINT32_MAX : New.Word}});
}

void Journal::dropBefore(uint64_t Offset) {
  Bytes.erase(Bytes.begin(), Bytes.begin() + (Offset - Base));
  Bytes.shrink_to_fit();
  Base = Offset;
}
