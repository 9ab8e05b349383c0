//===-- Journal.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An entry is its kind, then the cycles since the last and its operands, each
// as a ULEB128. A run of words then has a 16-bit count, and the words.

#include "ipu/sim/history/Journal.h"
#include "ipu/sim/core/Tile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

namespace {
/// The places of the operands of a Receive.
enum ReceiveOperand {
  AddressAt,
  SourceAt,
  SentFromAt,
  SentInAt,
  CycleAt,
  PaceAt
};
} // namespace

static constexpr size_t SmallestBlock = 64, LargestBlock = 16 << 10;
static constexpr size_t CountSize = 2;

static unsigned countOperands(Entry::EntryKind Kind) {
  static constexpr uint8_t Counts[] = {1, 1, 3, 1, 4, 2, 1, 5, 0, 6, 1, 4, 0};
  static_assert(std::size(Counts) == Entry::End + 1);
  return Counts[Kind];
}

Entry Entry::skip(uint32_t Count) const {
  Entry Later = *this;
  Later.Operands[AddressAt] += 4 * Count;
  if (Kind == Receive) {
    Later.Operands[SentFromAt] += 4 * Count;
    Later.Operands[SentInAt] += Count;
    Later.Operands[CycleAt] += Count;
    Later.Stamp += Count * Operands[PaceAt];
  }
  Later.Bytes = Bytes.substr(4 * Count);
  Later.Next += 4 * Count;
  Later.Index += Count;
  return Later;
}

Arrival Entry::getArrival() const {
  return {uint32_t(Operands[AddressAt]), unsigned(Operands[SourceAt]),
          uint32_t(Operands[SentFromAt]), Operands[SentInAt],
          Operands[CycleAt]};
}

/// The operands of a word that comes \p Gap cycles later than \p E.
static auto delay(const Entry &E, uint64_t Gap) {
  auto Operands = E.Operands;
  Operands[SentInAt] += Gap;
  Operands[CycleAt] += Gap;
  return Operands;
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
    When.Cycle = std::max(When.Cycle, E.Operands[CycleAt] + 1);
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
  case Entry::Write:
  case Entry::Host:
  case Entry::Receive:
    Run = E.skip(1);
    WordsLeft = std::exchange(Run.Bytes, {}).size() / 4;
    break;
  case Entry::Barrier:
    LastBarrier = E.Operands[0];
    break;
  default:
    break;
  }
}

size_t Journal::getRoom() const {
  return Blocks.empty()
             ? 0
             : Blocks.back().Bytes.capacity() - Blocks.back().Bytes.size();
}

void Journal::write(StringRef Bytes) {
  append_range(Blocks.back().Bytes, arrayRefFromStringRef(Bytes));
  End += Bytes.size();
}

/// Writes all but the Bytes of \p E, in a block with \p Room to spare.
void Journal::writeHead(const Bookmark &At, const Entry &E, size_t Room) {
  uint64_t Gap = E.Operands[CycleAt] - At.Run.Operands[CycleAt];
  bool Follows = E.Kind == Entry::Receive && At.Run.Kind == Entry::Receive &&
                 E.Operands == delay(At.Run, Gap);
  uint8_t Buffer[80], *Next = Buffer;
  *Next++ = Follows ? Entry::Follow : E.Kind;
  Next += encodeULEB128(E.Stamp - At.Stamp, Next);
  for (uint64_t Operand :
       Follows ? ArrayRef(Gap)
               : ArrayRef(E.Operands.data(), countOperands(E.Kind)))
    Next += encodeULEB128(Operand, Next);
  if (E.hasWords())
    Next = std::fill_n(Next, CountSize, 0);

  if (size_t Size = Next - Buffer + Room; Size > getRoom()) {
    Size =
        std::max(Size, std::clamp(Capacity / 4, SmallestBlock, LargestBlock));
    Blocks.push_back({End, {}});
    Blocks.back().Bytes.reserve(Size);
    Capacity += Size;
    Growth += Size;
  }
  write(toStringRef(ArrayRef(Buffer, Next)));
}

/// The run that \p At is in, or at the end of, must be in the last block.
void Journal::setRunLength(const Bookmark &At, uint32_t Words) {
  uint64_t Offset = At.Offset - 4 * At.Run.Index - CountSize;
  support::endian::write16le(&Blocks.back().Bytes[Offset - Blocks.back().Begin],
                             Words);
}

void Journal::append(Tile &T, Entry E) {
  E.Stamp = T.Cycle;
  writeHead(T.History.Mark, E, E.Bytes.size());
  write(E.Bytes);
  E.Next = End;
  T.History.Mark.pass(E);
  endRun();
}

void Journal::addWords(Tile &T, Entry E) {
  notePhase(T);
  Bookmark &Mark = T.History.Mark;
  while (!E.Bytes.empty()) {
    bool GoesOn = IsInRun && getRoom() >= 4 && E.Kind == Mark.Run.Kind &&
                  E.Operands == Mark.Run.Operands && E.Stamp == Mark.Run.Stamp;
    if (!GoesOn)
      writeHead(Mark, E, 4);
    size_t Count = std::min(E.countWords(), getRoom() / 4);
    E.Index = GoesOn ? Mark.Run.Index : 0;
    E.Next = End + 4;
    write(E.Bytes.take_front(4 * Count));
    Mark.pass(E.skip(Count - 1));
    Mark.WordsLeft = 0;
    setRunLength(Mark, Mark.Run.Index);
    IsInRun = true;
    E = E.skip(Count);
  }
}

Entry Journal::read(const Bookmark &At) const {
  const Block &B = *std::prev(partition_point(
      Blocks, [&](const Block &B) { return B.Begin <= At.Offset; }));
  const uint8_t *Next = &B.Bytes[At.Offset - B.Begin];
  Entry E = At.Run;
  size_t Size = 4 * At.WordsLeft;
  if (!Size) {
    E = {Entry::EntryKind(*Next++)};
    E.Stamp = At.Stamp + decodeULEB128AndIncUnsafe(Next);
    for (unsigned N = 0; N != countOperands(E.Kind); ++N)
      E.Operands[N] = decodeULEB128AndIncUnsafe(Next);
    if (E.Kind == Entry::Follow) {
      E.Kind = Entry::Receive;
      E.Operands = delay(At.Run, E.Operands[0]);
    }
    if (E.hasWords())
      Size = 4 * support::endian::readNext<uint16_t, endianness::little>(Next);
    else if (E.Kind == Entry::Fail)
      Size = E.Operands[3];
  }
  E.Bytes = toStringRef(ArrayRef(Next, Size));
  E.Next = B.Begin + (Next - B.Bytes.data()) + (E.hasWords() ? 4 : Size);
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
  endRun();
  notePhase(T);
  if (T.Excepted != T.History.Mark.Holds)
    append(T, {Entry::Holds, {T.Excepted}});
}

void Journal::addWrite(Tile &T, uint32_t Address, uint32_t Word) {
  uint8_t Bytes[4];
  support::endian::write32le(Bytes, Word);
  addWrites(T, Address, Bytes);
}

void Journal::addWrites(Tile &T, uint32_t Address, ArrayRef<uint8_t> Words) {
  addWords(T, {Entry::Write, {Address}, toStringRef(Words), T.Cycle});
}

void Journal::addHostData(Tile &T, unsigned Context, uint32_t Begin,
                          uint32_t End) {
  while (Begin != End) {
    // Whole words of one page, or else a part of one word.
    uint32_t First = Begin % 4, Count = std::min(4 - First, End - Begin);
    uint32_t Size =
        Count == 4 ? std::min((End - Begin) & ~3, PageSize - Begin % PageSize)
                   : Count;
    ArrayRef Words(T.Mem.getBytes(Begin - First), alignTo<4>(Size));
    addWords(T, {Entry::Host,
                 {Begin - First, Context, First, Count},
                 toStringRef(Words),
                 T.Cycle});
    Begin += Size;
  }
}

void Journal::addArrivals(Tile &T, const Arrival &First,
                          ArrayRef<uint8_t> Words, bool IsOnTime) {
  addWords(T, {Entry::Receive,
               {First.Address, First.Source, First.SentFrom, First.SentIn,
                First.Cycle, IsOnTime},
               toStringRef(Words),
               IsOnTime ? First.Cycle + 1 : T.Cycle});
}

void Journal::borrow(Tile &T, uint32_t Address, PatchedWord New) {
  add(T, {Entry::Borrow,
          {Address, New.Word == New.Original ? UINT32_MAX : New.Word}});
}

void Journal::measure() {
  Capacity = 0;
  for (const Block &B : Blocks)
    Capacity += B.Bytes.capacity();
}

void Journal::dropBefore(uint64_t Offset) {
  erase_if(Blocks,
           [&](const Block &B) { return B.Begin + B.Bytes.size() <= Offset; });
  if (!Blocks.empty() && Blocks.front().Begin < Offset) {
    Block &First = Blocks.front();
    First = {Offset, ArrayRef(First.Bytes).slice(Offset - First.Begin)};
  }
  measure();
}

void Journal::dropFrom(Bookmark &At) {
  End = At.Offset;
  erase_if(Blocks, [&](const Block &B) { return B.Begin >= End; });
  if (!Blocks.empty())
    Blocks.back().Bytes.resize(End - Blocks.back().Begin);
  if (std::exchange(At.WordsLeft, 0))
    setRunLength(At, At.Run.Index);
  endRun();
  measure();
}
