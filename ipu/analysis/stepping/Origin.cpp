//===-- Origin.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/stepping/Origin.h"

using namespace ipu;
using namespace llvm;

const SourceFrame &LastWrite::getUsersFrame() const {
  auto Found = find_if(
      Frames, [](const SourceFrame &F) { return isUsersCode(*F.Location); });
  return Found == Frames.end() ? Frames.front() : *Found;
}

/// Whether a store that covers \p Bytes was meant for their neighbours. A tile
/// writes a byte or a half by rewriting its whole word.
static bool isForNeighbours(const HistoryEvent &Store, Image::Range Bytes,
                            const Unwinder &Program, ContextReader &Context) {
  auto Holds = [&](uint32_t At) { return At >= Bytes.Begin && At < Bytes.End; };
  unsigned Own = 0;
  for (unsigned Byte = 0; Byte != Store.Size; ++Byte)
    Own |= Holds(Store.Address + Byte) << Byte;
  if (Store.Size != 4 || Own == 0xf || (Store.Changed & Own))
    return false;

  // The runtime's narrow stores have the address in $m0.
  const SourceLocation &Where = Program.getSymbolizer().lookUp(Store.PC).back();
  StringRef Name = Where.Function;
  if (!isUsersCode(Where) && Name.consume_front("__") &&
      (Name.starts_with("st") || Name.starts_with("supervisor_st"))) {
    uint32_t Address = Context.readRegister(0).value_or(0);
    bool IsHalf = Name.ends_with("st16") || Name.ends_with("align2");
    return !Holds(Address) && !Holds(Address + IsHalf);
  }
  // In other code, a whole word that is stored cannot be told from a merge.
  return false;
}

/// The bits of a bit-field at \p When, in place among zeros.
static Expected<std::vector<uint8_t>>
readField(History &Hist, const LastWrite &Write, const Position &When) {
  const VariablePlace &Place = Write.Bytes;
  Expected<std::vector<uint8_t>> Bytes =
      Hist.readMemoryAt(Write.Tile, When, Place.Begin, Place.End - Place.Begin);
  for (uint32_t Bit = 8 * Place.Begin; Bytes && Bit != 8 * Place.End; ++Bit)
    if (Bit < Place.Field->Begin || Bit >= Place.Field->End)
      (*Bytes)[Bit / 8 - Place.Begin] &= ~(1 << Bit % 8);
  return Bytes;
}

/// Whether \p Store changed only the neighbours of a bit-field, which has kept
/// its value from then to \p Later.
static Expected<bool> isForOtherFields(History &Hist, const LastWrite &Write,
                                       const HistoryEvent &Store,
                                       const Position &Later) {
  if (!Write.Bytes.Field || !Store.Changed)
    return false;
  std::vector<uint8_t> Old, New;
  if (Error E = readField(Hist, Write, Later).moveInto(New))
    return E;
  if (Error E = readField(Hist, Write, Store.At).moveInto(Old))
    return E;
  return Old == New;
}

static Error findLastWrite(History &Hist, const Unwinder &Program,
                           const Position &Before, HistoryEvents::Check CanGoOn,
                           LastWrite &Write) {
  Probe::Watch Wanted;
  Wanted.Address = Write.Bytes.Begin;
  Wanted.Size = Write.Bytes.End - Write.Bytes.Begin;
  Wanted.Stores = Wanted.Edits = true;
  HistoryEvents Events(Hist, Write.Tile, CanGoOn);
  Events.restart(Before, {{}, {Wanted}});

  while (true) {
    std::optional<HistoryEvent> Event;
    if (Error E = Events.next().moveInto(Event))
      return E;
    if (!Event) {
      Write.Event.At = Events.getFrontier();
      Write.Kind =
          Write.Event.At.Cycle ? LastWrite::Forgotten : LastWrite::Never;
      return Error::success();
    }
    HistoryReader Context(Hist, Write.Tile, *Event);
    if (Event->Kind == HistoryEvent::Store) {
      if (isForNeighbours(*Event, Write.Bytes, Program, Context))
        continue;
      Expected<bool> IsOthers = isForOtherFields(Hist, Write, *Event, Before);
      if (!IsOthers)
        return IsOthers.takeError();
      if (*IsOthers)
        continue;
    }
    Write.Event = *Event;
    Write.Kind = Event->Kind == HistoryEvent::Store     ? LastWrite::Store
                 : Event->Kind == HistoryEvent::Receive ? LastWrite::Exchange
                                                        : LastWrite::Host;
    if (Write.Kind != LastWrite::Host)
      Write.Frames = getBacktrace(Program, Event->PC, Context);
    return Error::success();
  }
}

Expected<std::vector<LastWrite>>
ipu::findOrigin(Device &Dev, UnwinderCache &Unwinders, unsigned Tile,
                VariablePlace Bytes, HistoryEvents::Check CanGoOn) {
  if (Error E = Dev.spec().checkMemory(Bytes.Begin, Bytes.End - Bytes.Begin))
    return E;
  Expected<std::vector<Position>> Now = Dev.history()->positions(Tile);
  if (!Now)
    return Now.takeError();

  std::vector<LastWrite> Writes;
  for (Position Before = Now->front();;) {
    LastWrite &Write =
        Writes.emplace_back(LastWrite{LastWrite::Never, Tile, Bytes});
    if (Error E =
            findLastWrite(*Dev.history(), *Unwinders.get(Dev.program(Tile)),
                          Before, CanGoOn, Write))
      return E;
    const HistoryEvent &Word = Write.Event;
    if (Write.Kind != LastWrite::Exchange || !Dev.program(Word.Sender))
      return Writes;
    uint32_t Shift = Word.SentFrom - Word.Address;
    Bytes.Begin = std::max(Bytes.Begin, Word.Address) + Shift;
    Bytes.End = std::min(Bytes.End, Word.Address + Word.Size) + Shift;
    if (std::optional<Image::Range> &Bits = Bytes.Field)
      Bits = {Bits->Begin + 8 * Shift, Bits->End + 8 * Shift};
    Tile = Word.Sender;
    Before = Position::atCycle(Word.SentIn);
  }
}
