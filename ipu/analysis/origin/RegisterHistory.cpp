//===-- RegisterHistory.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/origin/RegisterHistory.h"
#include "ipu/image/CodeStructure.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace ipu::origin;
using namespace llvm;

const AccessInfo *origin::findLoad(const Instruction &I, unsigned Reg) {
  for (const AccessInfo &A : I.Form->Accesses)
    if (!A.IsStore && !A.loadsWeights() &&
        Reg - getRegister(I, A.Data) - A.DataOffset < divideCeil(A.Size, 4))
      return &A;
  return nullptr;
}

static bool writes(const Instruction &I, unsigned Reg) {
  for (auto [N, Operand] : enumerate(I.Form->Operands)) {
    if (!Operand.IsWritten || Reg - getRegister(I, N) >= Operand.numRegisters())
      continue;
    // A load need not fill all of its group.
    return findLoad(I, Reg) ||
           none_of(I.Form->Accesses,
                   [N = N](const AccessInfo &A) { return A.Data == N; });
  }
  return false;
}

static SmallVector<Instruction, 2>
decodeIssue(uint32_t PC, function_ref<uint32_t(uint32_t)> ReadWord) {
  SmallVector<Instruction, 2> Issue;
  uint32_t First = ReadWord(PC);
  if (!isSendPicP(First))
    for (unsigned Offset = 0; Offset != getIssueSize(First); Offset += 4)
      if (std::optional<Instruction> I = decode(ReadWord(PC + Offset)))
        Issue.push_back(*I);
  return Issue;
}

static std::optional<Instruction> findWriter(ArrayRef<Instruction> Issue,
                                             unsigned Reg) {
  for (const Instruction &I : Issue)
    if (writes(I, Reg))
      return I;
  return std::nullopt;
}

static bool hasRole(ArrayRef<Instruction> Issue, InstructionRole Role) {
  return !Issue.empty() && Issue.front().Form->is(Role);
}

std::optional<uint32_t> RegisterWrite::findLoadedBit(unsigned Index) const {
  const AccessInfo *Load = getLoad();
  if (!Load || (Index >= 8 * Load->Size && Load->Widen != Widening::Broadcast))
    return std::nullopt;
  uint32_t Address = Load->getAddress([&](OperandPart Part, unsigned Second) {
    return I->Form->Operands[Part.Operand].numRegisters()
               ? Before[getRegister(*I, Part.Operand) + Second]
               : I->Operands[Part.Operand];
  });
  unsigned Word = Reg - getRegister(*I, Load->Data) - Load->DataOffset;
  return 8 * Address + (32 * Word + Index) % (8 * Load->Size);
}

RegisterHistory::RegisterHistory(History &Hist, unsigned Tile,
                                 const Image &Code, const Unwinder &Program,
                                 HistoryEvents::Check CanGoOn)
    : Hist(Hist), Tile(Tile), Code(Code), Program(Program), CanGoOn(CanGoOn),
      Functions(Program.getSymbolizer().getFunctions()) {}

void RegisterHistory::clear() {
  Blocks.clear();
  Known.clear();
}

template <typename T> T RegisterHistory::keep(Expected<T> Result) {
  if (Result)
    return std::move(*Result);
  if (Failure)
    consumeError(Result.takeError());
  else
    Failure = Result.takeError();
  return T();
}

std::optional<HistoryEvent> RegisterHistory::next(HistoryEvents &Events,
                                                  unsigned Context) {
  while (!Failure) {
    std::optional<HistoryEvent> Event = keep(Events.next());
    if (!Event ||
        (Event->Kind == HistoryEvent::Issue && Event->Context == Context))
      return Event;
  }
  return std::nullopt;
}

History::Registers RegisterHistory::readRegisters(const Position &When,
                                                  unsigned Context) {
  return keep(Hist.readRegistersAt(Tile, When, Context));
}

/// Nothing from outside has reached the tile since the instruction.
uint32_t RegisterHistory::readAfter(const HistoryEvent &Event, unsigned Reg) {
  Position After = Position::atCycle(Event.At.Cycle + 1);
  After.Offset = Event.At.Offset;
  return readRegisters(After, Event.Context)[Reg];
}

SmallVector<Instruction, 2>
RegisterHistory::decodeAt(const HistoryEvent &Event) {
  constexpr uint32_t BlockSize = 1024;
  return decodeIssue(Event.PC, [&](uint32_t Address) -> uint32_t {
    auto [Block, IsNew] = Blocks.try_emplace(alignDown(Address, BlockSize));
    if (IsNew)
      Block->second =
          keep(Hist.readMemoryAt(Tile, Event.At, Block->first, BlockSize));
    if (Address % BlockSize + 4 > Block->second.size())
      return UINT32_MAX;
    return support::endian::read32le(&Block->second[Address % BlockSize]);
  });
}

/// Empty if \p PC is in none.
Image::Range RegisterHistory::findFunction(uint32_t PC) const {
  auto Next = upper_bound(Functions, PC);
  for (Image::Range Section : Code.getCodeRanges())
    if (Next != Functions.begin() && Next[-1] >= Section.Begin &&
        PC < Section.End)
      return {Next[-1], Next == Functions.end() ? Section.End
                                                : std::min(*Next, Section.End)};
  return {0, 0};
}

/// Goes back at full speed to the latest instruction that might matter in the
/// call that \p From is in. That passes over long loops, and over callees that
/// only save and restore the register. It gives nothing if the register had
/// another value there after all.
std::optional<HistoryEvent> RegisterHistory::leap(const RegisterWrite &Wanted,
                                                  const HistoryEvent &From) {
  Image::Range Function = findFunction(From.PC);
  auto ReadWord = [&](uint32_t Address) { return getCodeWord(Code, Address); };
  Probe Stops;
  bool MayHaveChanged = true;
  for (uint32_t PC = Function.Begin; PC < Function.End;
       PC += getIssueSize(ReadWord(PC))) {
    SmallVector<Instruction, 2> Issue = decodeIssue(PC, ReadWord);
    if (MayHaveChanged || findWriter(Issue, Wanted.Reg))
      Stops.Breaks.push_back(PC);
    MayHaveChanged = !isKeptAcrossCalls(Wanted.Reg) &&
                     (hasRole(Issue, InstructionRole::Call) ||
                      hasRole(Issue, InstructionRole::JumpIndirect) ||
                      hasRole(Issue, InstructionRole::Trap));
  }
  HistoryEvents Events(Hist, Tile, CanGoOn);
  Events.restart(From.At, std::move(Stops));
  // In a recursion, deeper calls have run the same instructions since.
  std::optional<HistoryEvent> Event;
  do
    Event = next(Events, From.Context);
  while (Event && Event->SP < From.SP);
  return Event && readAfter(*Event, Wanted.Reg) == Wanted.Value ? Event
                                                                : std::nullopt;
}

static void endAt(RegisterWrite &Wanted, const Position &Start) {
  Wanted.Event.At = Start;
  Wanted.Kind = Start.Cycle ? Hop::Forgotten : Hop::Never;
}

void RegisterHistory::findLaunch(RegisterWrite &Wanted,
                                 const HistoryEvent &From) {
  HistoryEvents Events(Hist, Tile, CanGoOn);
  Events.restart(From.At, {{}, {}, 0, /*Launched=*/1u << From.Context});
  std::optional<HistoryEvent> Launch = keep(Events.next());
  if (!Launch)
    return endAt(Wanted, Events.getFrontier());
  Wanted.Kind = Hop::Launch;
  Wanted.Event = *Launch;
}

void RegisterHistory::search(RegisterWrite &Wanted, const HistoryEvent &From) {
  constexpr unsigned LongWay = 4096;
  const unsigned Reg = Wanted.Reg, Context = From.Context;
  const Probe Trace = {{}, {}, /*Traced=*/1u << Context};
  HistoryEvents Events(Hist, Tile, CanGoOn);
  Events.restart(From.At, Trace);
  // The owner is in the call that has the register, not in one that it makes.
  HistoryEvent Later = From, Owner = From;
  bool MayLeap = true;
  unsigned Count = 0;
  for (std::optional<HistoryEvent> Event; (Event = next(Events, Context));
       Later = *Event) {
    if (!isKeptAcrossCalls(Reg) ||
        (Later.PC == findFunction(Owner.PC).Begin && Later.SP >= Owner.SP))
      Owner = *Event;
    SmallVector<Instruction, 2> Issue = decodeAt(*Event);
    std::optional<Instruction> Writer = findWriter(Issue, Reg);
    bool IsRestore =
        Writer && findLoad(*Writer, Reg) && Event->SP < Owner.SP &&
        findFunction(Event->PC).Begin != findFunction(Owner.PC).Begin;
    if (MayLeap && (Writer ? IsRestore : ++Count % LongWay == 0)) {
      std::optional<HistoryEvent> Far = leap(Wanted, Owner);
      MayLeap = Far.has_value();
      if (Far && Far->At < Event->At) {
        Later = *(Event = Far);
        Events.restart(Far->At, Trace);
        Issue = decodeAt(*Event);
        Writer = findWriter(Issue, Reg);
      }
    }
    // History has no event for a write from outside, but only these allow one.
    if ((Event->At.When.Phase != Later.At.When.Phase ||
         hasRole(Issue, InstructionRole::Trap)) &&
        readAfter(*Event, Reg) != Wanted.Value) {
      Wanted.Kind = Hop::Debugger;
      Wanted.Event = Later;
      return;
    }
    if (Writer) {
      Wanted.Event = *Event;
      Wanted.I = Writer;
      Wanted.Before = readRegisters(Event->At, Context);
      return;
    }
  }
  endAt(Wanted, Events.getFrontier());
  if (readRegisters(Wanted.Event.At, Context)[Reg] != Wanted.Value) {
    Wanted.Kind = Hop::Debugger;
    Wanted.Event = Later;
  }
}

/// The first instruction after the call that began at \p Entry, if that has
/// ended between \p Inside and \p From.
std::optional<HistoryEvent>
RegisterHistory::findReturn(const HistoryEvent &Entry,
                            const HistoryEvent &Inside,
                            const HistoryEvent &From) {
  uint32_t Address = readRegisters(Entry.At, Entry.Context)[mreg::LR];
  std::optional<HistoryEvent> First, Event;
  if (From.PC == Address)
    First = From;
  HistoryEvents Events(Hist, Tile, CanGoOn);
  Events.restart(From.At, {{}, {}, /*Traced=*/1u << From.Context});
  while ((Event = next(Events, From.Context)) && Inside.At < Event->At)
    if (Event->PC == Address)
      First = Event;
  return First;
}

/// Makes \p Write that of a whole call, if it is the result of a Routine.
void RegisterHistory::recogniseCall(RegisterWrite &Write,
                                    const HistoryEvent &From) {
  const Symbolizer &Symbols = Program.getSymbolizer();
  if (Write.Reg % RegistersPerFile > 1 ||
      any_of(Symbols.lookUp(Write.Event.PC), isUsersCode))
    return;
  HistoryReader Reader(Hist, Tile, Write.Event);
  SmallVector<uint32_t> Entries;
  for (const Frame &F : Program.unwind(Write.Event.PC, Reader)) {
    // The routine itself has no frame if it has ended in a jump to another.
    std::optional<Instruction> I = decode(getCodeWord(Code, F.PC - 4));
    if (!Entries.empty() && I && I->Form->is(InstructionRole::Call))
      Entries.push_back(I->Operands[1]);
    if (any_of(Symbols.lookUp(F.Site), isUsersCode))
      break;
    Entries.push_back(findFunction(F.Site).Begin);
  }
  for (uint32_t Address : reverse(Entries)) {
    const SourceLocation &Start = Symbols.lookUp(Address).back();
    std::optional<Routine> Callee = Routine::find(Start.Function);
    if (!Callee || isUsersCode(Start) || Write.Reg < Callee->Result.Reg ||
        Write.Reg > Callee->Result.getLastRegister())
      continue;
    HistoryEvents Events(Hist, Tile, CanGoOn);
    Events.restart(Write.Event.At, {{Address}, {}});
    std::optional<HistoryEvent> Entry =
        Write.Event.PC == Address ? Write.Event : next(Events, From.Context);
    auto Return = Entry ? findReturn(*Entry, Write.Event, From) : std::nullopt;
    if (!Return)
      continue;
    Events.restart(Entry->At, {{}, {}, /*Traced=*/1u << From.Context});
    HistoryEvent Site = next(Events, From.Context).value_or(*Entry);
    History::Registers After = readRegisters(Return->At, From.Context);
    uint64_t Result =
        Make_64(After[Callee->Result.Reg + 1], After[Callee->Result.Reg]);
    Write.Returned = {std::move(*Callee), Site, Result};
    Write.I.reset();
    Write.Event = *Entry;
    Write.Before = readRegisters(Entry->At, From.Context);
    return;
  }
}

const RegisterWrite &
RegisterHistory::find(unsigned Reg, const HistoryEvent &From, uint32_t Value) {
  RegisterWrite Write{Hop::Computed, From, Reg, Value};
  if (Reg == mreg::WorkerBase || Reg == mreg::VertexBase)
    findLaunch(Write, From);
  else
    search(Write, From);
  if (Write.I)
    recogniseCall(Write, From);
  std::tuple Key(Write.Event.At, Write.Kind, From.Context, Reg);
  return Known.try_emplace(Key, std::move(Write)).first->second;
}

const RegisterWrite &RegisterHistory::findInput(const RegisterWrite &Reader,
                                                unsigned Reg) {
  for (const RegisterWrite *Input : Reader.Inputs)
    if (Input->Reg == Reg)
      return *Input;
  Reader.Inputs.push_back(&find(Reg, Reader.Event, Reader.Before[Reg]));
  return *Reader.Inputs.back();
}
