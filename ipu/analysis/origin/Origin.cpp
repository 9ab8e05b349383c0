//===-- Origin.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The walk alternates between memory and registers. In memory, a watch finds
// the last write. In registers, BitFlow finds the load or the computation.

#include "ipu/analysis/origin/Origin.h"
#include "ipu/analysis/origin/Operations.h"
#include "ipu/analysis/unwind/GraphPosition.h"
#include "ipu/support/Errors.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace ipu::origin;
using namespace llvm;

namespace {
/// Bits of a tile's memory, counted from address 0, as they were at some time.
struct MemoryBits {
  unsigned Tile;
  Image::Range Bits;
  Position Before;

  VariablePlace getPlace() const {
    VariablePlace Place =
        VariablePlace::ofField(Bits.Begin, Bits.End - Bits.Begin);
    if (Bits.Begin % 8 == 0 && Bits.End % 8 == 0)
      Place.Field.reset();
    return Place;
  }
};

class Walker {
public:
  Walker(Device &Dev, UnwinderCache &Unwinders, const OriginQuestion &Question,
         HistoryEvents::Check CanGoOn)
      : Dev(Dev), Hist(*Dev.history()), Unwinders(Unwinders),
        Question(Question), CanGoOn(CanGoOn), Type(Question.Type),
        Choices(Question.Operands) {}

  Expected<std::vector<Hop>> walk();

private:
  /// Where the chain goes on in memory, unless it has ended.
  using Next = Expected<std::optional<MemoryBits>>;

  /// What a store did to the bits that are wanted.
  struct Stored {
    /// Those that it gave a value. Null stands for a register that is zero.
    std::optional<WrittenBits> New;
    /// If it only wrote back what had been loaded, when that was.
    Position LoadedAt = {};
  };

  void enter(unsigned Number);
  Hop &add(Hop::HopKind Kind, const HistoryEvent &Event);
  void addFrames(Hop &To);
  Next start();
  Next followMemory(MemoryBits Wanted);
  Expected<Stored> examineStore(const HistoryEvent &Store, Image::Range Bits);
  Next followRegister(WrittenBits Wanted);
  Error followAccumulators(const HistoryEvent &ReadOut);
  Error choose(Hop &Last);

  Device &Dev;
  History &Hist;
  UnwinderCache &Unwinders;
  const OriginQuestion &Question;
  const HistoryEvents::Check CanGoOn;

  std::optional<NumberType> Type;
  ArrayRef<unsigned> Choices;
  std::vector<Hop> Hops;

  // Of the tile that the walk is on.
  unsigned Tile = 0;
  std::shared_ptr<const Unwinder> Program;
  std::optional<RegisterHistory> Registers;
  std::optional<BitFlow> Flow;
};
} // namespace

/// Begins afresh, with no write of a register in hand.
void Walker::enter(unsigned Number) {
  if (!Registers || Number != Tile) {
    Tile = Number;
    Program = Unwinders.get(Dev.program(Tile));
    Registers.emplace(Hist, Tile, *Dev.program(Tile), *Program, CanGoOn);
  }
  Registers->clear();
  Flow.emplace(*Registers);
}

Hop &Walker::add(Hop::HopKind Kind, const HistoryEvent &Event) {
  return Hops.emplace_back(Hop{Kind, Tile, Event});
}

void Walker::addFrames(Hop &To) {
  HistoryReader Reader(Hist, Tile, To.Event);
  To.Frames = getBacktrace(*Program, To.Event.PC, Reader);
  if (const GraphMap *Graph = Dev.program(Tile)->getGraph())
    if (std::optional<GraphPosition> At = GraphPosition::read(*Graph, Reader))
      To.Position = At->describe();
  if (To.Register || To.Bytes.Begin < To.Event.SP)
    return;
  std::vector<Frame> Calls = Program->unwind(To.Event.PC, Reader);
  uint32_t SP = To.Event.SP;
  for (auto [Callee, Caller] : zip(Calls, drop_begin(Calls))) {
    if (To.Bytes.Begin < Caller.HighestSP) {
      To.Slot = {
          Callee.Site, To.Bytes.Begin - SP,
          any_of(Program->getSymbolizer().lookUp(Callee.Site), isUsersCode)};
      return;
    }
    SP = Caller.HighestSP;
  }
}

/// A tile writes a byte by rewriting its whole word, so a store may well be
/// meant only for the neighbours of \p Bits.
Expected<Walker::Stored> Walker::examineStore(const HistoryEvent &Store,
                                              Image::Range Bits) {
  std::optional<unsigned> Data;
  for (const Instruction &I : Registers->decodeAt(Store))
    for (const AccessInfo &A : I.Form->Accesses)
      if (A.IsStore)
        Data = getRegister(I, A.Data) + A.DataOffset;
  History::Registers Values = Registers->readRegisters(Store.At, Store.Context);
  std::vector<uint8_t> Old;
  if (Error E = Hist.readMemoryAt(Tile, Store.At, Store.Address, Store.Size)
                    .moveInto(Old))
    return E;
  if (Error E = Registers->takeError())
    return E;
  if (!Data)
    return makeError("the store at {0:x} on tile {1} cannot be decoded",
                     Store.PC, Tile);

  Stored Result;
  for (unsigned Word = Store.Size / 4; Word--;) {
    const uint32_t Base = 8 * Store.Address + 32 * Word;
    const uint32_t Begin = std::max(Bits.Begin, Base);
    const uint32_t End = std::min(Bits.End, Base + 32);
    if (Begin >= End)
      continue;
    BitField Wanted = {uint8_t(Begin - Base), uint8_t(End - Begin)};
    if (isZeroRegister(*Data))
      return Stored{WrittenBits{nullptr, Wanted}};
    const RegisterWrite &W =
        Registers->find(*Data + Word, Store, Values[*Data + Word]);
    uint32_t New = Wanted.mask();
    for (uint32_t Bit = Begin; Bit != End; ++Bit)
      if (auto Loaded = Flow->findLoaded(W, Bit - Base);
          Loaded && Loaded->second == Bit) {
        New &= ~(1u << (Bit - Base));
        Result.LoadedAt = std::min(Result.LoadedAt, Loaded->first->Event.At);
      }
    // Writing back an old value undoes whatever has been stored meanwhile.
    if (!New && Wanted.get(W.Value ^ support::endian::read32le(&Old[4 * Word])))
      New = Wanted.mask();
    if (New) {
      uint8_t Top = bit_width(New), Width = countl_one(New << (32 - Top));
      return Stored{WrittenBits{&W, {uint8_t(Top - Width), Width}}};
    }
  }
  return Result;
}

static Hop::HopKind getKind(const HistoryEvent &Write) {
  switch (Write.Kind) {
  case HistoryEvent::Store:
    return Hop::Store;
  case HistoryEvent::Receive:
    return Hop::Exchange;
  case HistoryEvent::FromHost:
    return Hop::Stream;
  default:
    return Hop::Debugger;
  }
}

Walker::Next Walker::followMemory(MemoryBits Wanted) {
  enter(Wanted.Tile);
  const VariablePlace Place = Wanted.getPlace();
  Probe::Watch Writes;
  Writes.Address = Place.Begin;
  Writes.Size = Place.End - Place.Begin;
  Writes.Stores = Writes.Edits = true;
  HistoryEvents Events(Hist, Tile, CanGoOn);
  Events.restart(Wanted.Before, {{}, {Writes}});

  std::optional<HistoryEvent> Event;
  Stored Effect;
  while (!Effect.New) {
    if (Error E = Events.next().moveInto(Event))
      return E;
    if (!Event) {
      const Position &Start = Events.getFrontier();
      add(Start.Cycle ? Hop::Forgotten : Hop::Never,
          {HistoryEvent::Edit, Start})
          .Bytes = Place;
      return std::nullopt;
    }
    if (Event->Kind != HistoryEvent::Store)
      break;
    enter(Tile);
    if (Error E = examineStore(*Event, Wanted.Bits).moveInto(Effect))
      return E;
    if (!Effect.New && Event->Address <= Place.Begin &&
        Place.End <= Event->Address + Event->Size)
      Events.restart(Effect.LoadedAt, {{}, {Writes}});
  }

  Hop &Write = add(getKind(*Event), *Event);
  Write.Bytes = Place;
  if (Write.Kind != Hop::Debugger)
    addFrames(Write);
  if (Write.Kind == Hop::Exchange && Dev.program(Event->Sender)) {
    uint32_t Begin = 8 * Event->Address, End = Begin + 8 * Event->Size;
    uint32_t Shift = 8 * Event->SentFrom - Begin;
    return MemoryBits{Event->Sender,
                      {std::max(Wanted.Bits.Begin, Begin) + Shift,
                       std::min(Wanted.Bits.End, End) + Shift},
                      Position::atCycle(Event->SentIn)};
  }
  if (!Effect.New)
    return std::nullopt;
  if (Effect.New->By)
    return followRegister(*Effect.New);
  Hop &Zero = add(Hop::Constant, *Event);
  Zero.Register = RegisterBits{mreg::Zero};
  Zero.Value = Number();
  addFrames(Zero);
  return std::nullopt;
}

/// History does not show the accumulators. So this adds the latest instruction
/// to give them a NaN or an infinity since they were cleared, if there is one.
Error Walker::followAccumulators(const HistoryEvent &ReadOut) {
  const unsigned Mask = 1u << ReadOut.Context;
  HistoryEvents Events(Hist, Tile, CanGoOn);
  Events.restart(ReadOut.At, {{}, {}, /*Traced=*/Mask, /*Launched=*/Mask});
  while (true) {
    std::optional<HistoryEvent> Event;
    if (Error E = Events.next().moveInto(Event))
      return E;
    if (!Event || Event->Kind == HistoryEvent::Launch)
      return Error::success();
    if (Event->Kind != HistoryEvent::Issue)
      continue;
    for (const Instruction &I : Registers->decodeAt(*Event)) {
      if (I.opcode() == Opcode::UPUT_za &&
          UpperRegisterBase + I.Operands[0] == wcsr::FP_CLR &&
          wcsr::FP_CLR_ZAACC.get(Registers->readRegisters(
              Event->At, Event->Context)[getRegister(I, 1)]))
        return Error::success();
      if (!I.Form->is(InstructionRole::Accumulate))
        continue;
      Hop Input{Hop::Accumulated, Tile, *Event};
      addLanes(I, Registers->readRegisters(Event->At, Event->Context),
               std::nullopt, Input);
      Input.Followed = findNaNOrInfinity(Input.Operands);
      if (!Input.Followed)
        continue;
      Input.Operation = I;
      Input.Register = Input.Operands[*Input.Followed].Place;
      Input.Value = Input.Operands[*Input.Followed].Value;
      addFrames(Hops.emplace_back(std::move(Input)));
      return Error::success();
    }
  }
}

/// Makes the user's next choice, if there is one, at a computation that would
/// end the chain.
Error Walker::choose(Hop &Last) {
  if (Last.Followed || Last.Kind != Hop::Computed || Choices.empty())
    return Error::success();
  if (Choices.front() >= Last.Operands.size())
    return makeError("there is no operand {0}: the computation at {1} has {2}",
                     Choices.front() + 1, describeLine(Last.Frames.front()),
                     Last.Operands.size());
  Last.Followed = Choices.front();
  Choices = Choices.drop_front();
  return Error::success();
}

Walker::Next Walker::followRegister(WrittenBits Wanted) {
  while (Hops.size() < MostHops) {
    WrittenBits Made = Flow->findMaker(Wanted);
    const RegisterWrite &W = *Made.By;
    if (const AccessInfo *Load = W.getLoad()) {
      if (Hops.empty()) {
        add(Hop::Load, W.Event).Register = RegisterBits{W.Reg, Made.Bits};
        addFrames(Hops.back());
      }
      // What a load has added to a narrow value stands for that value.
      uint32_t Begin =
          W.findLoadedBit(Made.Bits.Shift).value_or(*W.findLoadedBit(0));
      uint32_t End = alignTo(Begin + 1, std::min(8 * Load->Size, 32));
      return MemoryBits{
          Tile, {Begin, std::min(End, Begin + Made.Bits.Width)}, W.Event.At};
    }

    Hop &Maker = add(W.Kind, W.Event);
    Maker.Register = RegisterBits{W.Reg, Made.Bits};
    if (W.Kind == Hop::Launch)
      addFrames(Maker);
    if (W.Kind != Hop::Computed)
      break;
    describeOperation(Made, Type, Maker);
    addFrames(Maker);
    if (Flow->isConstant(Made)) {
      Maker.Kind = Hop::Constant;
      if (Maker.Value->Type.Kind != 'f' && Made.Bits.Width != 32)
        Maker.Value->Bits = Made.Bits.get(W.Value);
      Maker.Operation.reset();
      Maker.Operands.clear();
      Maker.Followed.reset();
    } else if (W.I && W.I->Form->is(InstructionRole::Accumulate) &&
               RegisterNumber{{}, *Maker.Value}.isNaNOrInfinity()) {
      if (Error E = followAccumulators(W.Event))
        return E;
    }

    Hop &Last = Hops.back();
    if (Error E = choose(Last))
      return E;
    if (!Last.Followed)
      break;
    const RegisterNumber Operand = Last.Operands[*Last.Followed];
    const HistoryEvent From = Last.Kind == Hop::Computed ? W.Event : Last.Event;
    if (isZeroRegister(Operand.Place.Reg))
      break;
    // The high word of a double shows as an integer.
    if (Operand.Value.Type.Kind == 'f' || !W.I || !Type || Type->Size != 8)
      Type = Operand.Value.Type;
    const unsigned Reg = Operand.Place.Reg;
    uint32_t Value = Registers->readRegisters(From.At, From.Context)[Reg];
    enter(Tile);
    Wanted = {&Registers->find(Reg, From, Value), Operand.Place.Bits};
  }
  return std::nullopt;
}

Walker::Next Walker::start() {
  Expected<std::vector<Position>> Now = Hist.positions(Question.Tile);
  if (!Now)
    return Now.takeError();
  enter(Question.Tile);
  if (!Question.Register) {
    const VariablePlace &Bytes = Question.Bytes;
    if (Error E = Dev.spec().checkMemory(Bytes.Begin, Bytes.End - Bytes.Begin))
      return E;
    return MemoryBits{
        Tile,
        Bytes.Field.value_or(Image::Range{8 * Bytes.Begin, 8 * Bytes.End}),
        Now->front()};
  }
  auto [Reg, Bits] = *Question.Register;
  if (isZeroRegister(Reg))
    return makeError("that register is always 0");
  Expected<std::vector<TileStatus>> Status = Dev.status(Tile);
  if (!Status)
    return Status.takeError();
  History::Registers Values =
      Registers->readRegisters(Now->front(), Question.Context);
  HistoryEvent From{HistoryEvent::Issue, Now->front(), Question.Context,
                    Status->front().Contexts[Question.Context].PC,
                    Values[mreg::SP]};
  return followRegister({&Registers->find(Reg, From, Values[Reg]), Bits});
}

Expected<std::vector<Hop>> Walker::walk() {
  std::optional<MemoryBits> Wanted;
  do {
    if (Error E = (Wanted ? followMemory(*Wanted) : start()).moveInto(Wanted))
      return E;
    if (Error E = Registers->takeError())
      return E;
  } while (Wanted && Hops.size() < MostHops);
  if (!Choices.empty())
    return makeError("there is no operand {0}: the chain does not end at a "
                     "computation",
                     Choices.front() + 1);
  return std::move(Hops);
}

Expected<std::vector<Hop>> ipu::findOrigin(Device &Dev,
                                           UnwinderCache &Unwinders,
                                           const OriginQuestion &Question,
                                           HistoryEvents::Check CanGoOn) {
  if (!Dev.history())
    return makeError("{0} has no history", Dev.spec().Name);
  Expected<std::vector<Hop>> Hops =
      Walker(Dev, Unwinders, Question, CanGoOn).walk();
  const VariablePlace &Bytes = Question.Bytes;
  if (!Hops || Hops->back().Kind != Hop::Constant || Bytes.Field ||
      Bytes.End - Bytes.Begin != 8)
    return Hops;
  // One word of a wide number is often a constant, and the other then says
  // more.
  for (uint32_t Word : {Bytes.Begin, Bytes.Begin + 4}) {
    OriginQuestion Half = Question;
    Half.Bytes = {{Word, Word + 4}};
    auto Other = Walker(Dev, Unwinders, Half, CanGoOn).walk();
    if (!Other || Other->back().Kind != Hop::Constant)
      return Other;
  }
  return Hops;
}
