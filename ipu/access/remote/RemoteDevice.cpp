//===-- RemoteDevice.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The half of RemoteDevice that turns each call into a message, or finds that
// it needs none. Where a call might be refused, the server is asked, so that
// its reasons are the only ones.

#include "ipu/access/remote/RemoteDevice.h"
#include "ipu/access/Findings.h"
#include "ipu/arch/Registers.h"
#include "ipu/image/CodeStructure.h"
#include "ipu/image/Image.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace llvm;

/// No other call gets through during a run ahead, so its time starts short and
/// doubles for as long as none has come.
static constexpr unsigned ShortestSlice = 10, LongestSlice = 160;

RemoteDevice::RemoteDevice(DeviceSpec Spec, std::unique_ptr<Channel> Link,
                           bool RunsAhead)
    : Device(std::move(Spec)), Link(std::move(Link)), RunsAhead(RunsAhead),
      Reader(spec().tileCount()),
      Statuses(spec().tileCount(), std::make_shared<TileStatus>()),
      ByState{{TileState::Idle, tiles()}}, Programs(spec().tileCount()) {}

void RemoteDevice::close() {
  std::lock_guard Lock(Mutex);
  Logger = {};
  wire::Call Call;
  Call.mutable_leave();
  add({}, std::move(Call), Effect::Nothing);
  send();
  lose(createStringError("the device has been disconnected"));
  Link.reset();
}

Error RemoteDevice::start(const wire::Reply &Reply) {
  for (const wire::Program &Program : Reply.welcome().programs()) {
    Expected<std::shared_ptr<const Image>> Read = readImage(Program);
    if (!Read)
      return Read.takeError();
    setPrograms(Reader.tiles(Program.tiles()), *Read);
  }
  takeNews(Reply);
  return takeFailure();
}

bool RemoteDevice::haveProgram(const TileSet &Tiles) const {
  return (Tiles - Programmed).empty();
}

bool RemoteDevice::areHeld(const TileSet &Tiles) const {
  return (Tiles - Held).empty() && (Tiles & Stale).empty();
}

/// A caller that names many tiles is already reading in batches, and one that
/// has asked to see each injection should see those of its own read.
bool RemoteDevice::mayCache(const TileSet &Tiles) {
  if (Tiles.size() != 1 || Logger.level() <= LogLevel::Debug)
    return false;
  update(Tiles);
  return areHeld(Tiles) && Lost.empty();
}

void RemoteDevice::setPrograms(const TileSet &Tiles,
                               std::shared_ptr<const Image> Program) {
  for (unsigned Tile : Tiles)
    Programs[Tile] = Program;
  if (Program)
    Programmed |= Tiles;
  else
    Programmed -= Tiles;
}

void RemoteDevice::dropEvents(const TileSet &Tiles) {
  Events.Stopped -= Tiles;
  Events.Moved -= Tiles;
}

Simulation *RemoteDevice::simulation() {
  return spec().Kind == DeviceKind::Card ? nullptr : this;
}

void RemoteDevice::setLog(Log NewLog) {
  std::lock_guard Lock(Mutex);
  Logger = std::move(NewLog);
  wire::Call Call;
  Call.set_set_log_level(toWire(Logger.level()));
  add({}, std::move(Call), Effect::Nothing);
}

Error RemoteDevice::load(const TileSet &Tiles,
                         std::shared_ptr<const Image> Program,
                         std::vector<std::string> Arguments) {
  if (Error E = spec().checkLoads(Tiles, Program->getArchitecture()))
    return E;
  if (Tiles.empty())
    return Error::success();
  wire::Call Call;
  *Call.mutable_load()->mutable_program() = toWire(*Program);
  for (std::string &Argument : Arguments)
    Call.mutable_load()->add_arguments(std::move(Argument));
  std::lock_guard Lock(Mutex);
  if (Error E = change(Tiles, std::move(Call), true, Effect::Anything))
    return E;
  dropEvents(Tiles);
  setPrograms(Tiles, std::move(Program));
  return Error::success();
}

Error RemoteDevice::adopt(const TileSet &Tiles,
                          std::shared_ptr<const Image> Program) {
  std::lock_guard Lock(Mutex);
  TileSet Unknown = Tiles - Programmed;
  if (Unknown.empty() || spec().Kind != DeviceKind::Card)
    return Error::success();
  wire::Call Call;
  *Call.mutable_adopt() = toWire(*Program);
  if (Error E = change(Unknown, std::move(Call), false, Effect::Anything))
    return E;
  setPrograms(Unknown, std::move(Program));
  return Error::success();
}

Error RemoteDevice::kill(const TileSet &Tiles) {
  wire::Call Call;
  Call.mutable_kill();
  std::lock_guard Lock(Mutex);
  return change(Tiles, std::move(Call), haveProgram(Tiles), Effect::Anything);
}

Error RemoteDevice::unload(const TileSet &Tiles) {
  wire::Call Call;
  Call.mutable_unload();
  std::lock_guard Lock(Mutex);
  if (Error E = change(Tiles, std::move(Call), true, Effect::Anything))
    return E;
  dropEvents(Tiles);
  setPrograms(Tiles, nullptr);
  return Error::success();
}

std::shared_ptr<const Image> RemoteDevice::program(unsigned Tile) {
  std::lock_guard Lock(Mutex);
  return Tile < Programs.size() ? Programs[Tile] : nullptr;
}

Error RemoteDevice::resume(const TileSet &Tiles, RunPlan Plan) {
  wire::Call Call;
  *Call.mutable_resume() = toWire(Plan);
  std::lock_guard Lock(Mutex);
  bool IsSure =
      areHeld(Tiles) && !errorToBool(spec().checkResumes()) &&
      (Tiles & (ByState[TileState::Exited] | ByState[TileState::Faulted]))
          .empty();
  return change(Tiles, std::move(Call), IsSure, Effect::Anything);
}

Error RemoteDevice::interrupt(const TileSet &Tiles) {
  wire::Call Call;
  Call.mutable_interrupt();
  std::lock_guard Lock(Mutex);
  bool IsSure = areHeld(Tiles);
  return change(Tiles, std::move(Call), IsSure,
                IsSure ? Effect::Nothing : Effect::Anything);
}

Error RemoteDevice::runAhead(uint64_t Epochs) {
  unsigned Slice =
      std::clamp(2 * SliceMilliseconds, ShortestSlice, LongestSlice);
  wire::Call Call;
  Call.mutable_advance()->set_most_epochs(Epochs);
  Call.mutable_advance()->set_most_milliseconds(RunsAhead ? Slice : 0);
  Expected<wire::Result> Result = ask({}, std::move(Call), Effect::Anything);
  if (!Result)
    return Result.takeError();
  SliceMilliseconds = Slice;
  for (const wire::Events &One : Result->epochs())
    Ahead.push_back({Reader.read(One), /*More=*/true});
  if (Reader.check(!Ahead.empty(), "list of epochs"))
    Ahead.back().More = Result->more();
  Settled = !Result->more() && simulation();
  IsHostDue = Result->has_for_host();
  for (wire::HostMessage &Sent :
       *Result->mutable_for_host()->mutable_messages())
    if (Reader.check(Sent.tile() < spec().tileCount(), "tile"))
      ForHost.push_back({Sent.tile(), std::move(*Sent.mutable_data())});
  lose(Reader.takeError());
  return takeFailure();
}

Expected<wire::HistoryResult>
RemoteDevice::askHistory(const TileSet &Tiles,
                         const wire::HistoryCall &Wanted) {
  wire::Call Call;
  *Call.mutable_history() = Wanted;
  std::lock_guard Lock(Mutex);
  HasRewound |= Wanted.has_rewind();
  Expected<wire::Result> Result =
      ask(Tiles, std::move(Call),
          onlyLooksBack(Wanted) ? Effect::Nothing : Effect::Anything);
  if (!Result)
    return Result.takeError();
  return std::move(*Result->mutable_history());
}

Expected<bool> RemoteDevice::runTiles(uint64_t Epochs) {
  auto Moment = stopTime();
  Mutex.giveWay();
  std::lock_guard Lock(Mutex);
  if (Ahead.empty()) {
    if (Settled)
      return false;
    if (Error E = runAhead(Epochs))
      return E;
  }
  bool More = Ahead.front().More;
  takeEpoch();
  return More;
}

Expected<bool> RemoteDevice::advanceAhead(uint64_t Epochs) {
  std::lock_guard Turn(Serving);
  Expected<bool> More = runTiles(Epochs);
  std::unique_lock Lock(Mutex);
  std::shared_ptr<Host> Callee = TheHost;
  if (!More || !Callee || !IsHostDue)
    return More;
  // The host must not hear of an epoch before the caller has.
  std::vector<HostMessage> Sent;
  if (Ahead.empty())
    Sent.swap(ForHost);
  Lock.unlock();

  Expected<Host::Reply> Reply = Callee->serve(std::move(Sent), !*More);
  if (!Reply)
    return Reply.takeError();
  if (Error E = deliver(Reply->ToTiles))
    return E;
  return *More || Reply->HasMore || !Reply->ToTiles.empty();
}

void RemoteDevice::setHost(std::shared_ptr<Host> New) {
  wire::Call Call;
  Call.set_set_host(bool(New));
  // The old one is destroyed without the lock.
  std::lock_guard Lock(Mutex);
  TheHost.swap(New);
  if (!TheHost)
    ForHost.clear();
  add({}, std::move(Call), Effect::Anything);
}

/// The bytes go with the next request, unless they are many.
Error RemoteDevice::deliver(ArrayRef<HostMessage> Messages) {
  constexpr size_t MostInCall = 16 << 20;
  for (const HostMessage &Message : Messages)
    if (Error E = spec().checkHas(Message.Tile))
      return E;
  std::lock_guard Lock(Mutex);
  wire::Call Call;
  size_t Bytes = 0;
  auto Post = [&] {
    Bytes = 0;
    return change(tiles().front(), std::exchange(Call, {}), /*IsSure=*/true,
                  Effect::Nothing);
  };
  for (const HostMessage &Message : Messages)
    for (size_t At = 0; At < Message.Bytes.size(); At += MostInCall) {
      wire::HostMessage &Added = *Call.mutable_deliver()->add_messages();
      Added.set_tile(Message.Tile);
      Added.set_data(Message.Bytes.substr(At, MostInCall));
      Settled = false;
      if ((Bytes += Added.data().size()) >= MostInCall)
        if (Error E = Post())
          return E;
    }
  return Bytes ? Post() : Error::success();
}

DeviceEvents RemoteDevice::takeEvents() {
  std::lock_guard Lock(Mutex);
  if (!Stale.empty())
    send();
  return std::exchange(Events, {});
}

TileSet RemoteDevice::tilesIn(TileState State) {
  std::lock_guard Lock(Mutex);
  update(tiles());
  return ByState[State];
}

Expected<std::vector<TileStatus>> RemoteDevice::status(const TileSet &Tiles) {
  if (Error E = spec().checkHas(Tiles))
    return E;
  std::lock_guard Lock(Mutex);
  update(Tiles);
  if (Error E = takeFailure())
    return E;
  std::vector<TileStatus> All;
  All.reserve(Tiles.size());
  for (unsigned Tile : Tiles)
    All.push_back(*Statuses[Tile]);
  return All;
}

static void setRegister(wire::Call::Registers &M, unsigned Context,
                        RegisterId Reg) {
  M.set_context(Context);
  M.set_file(toWire(Reg.In));
  M.add_indices(Reg.Index);
}

Expected<std::vector<uint32_t>> RemoteDevice::readRegister(const TileSet &Tiles,
                                                           unsigned Context,
                                                           RegisterId Reg) {
  if (Error E = spec().checkRegister(Context, Reg, /*Writing=*/false))
    return E;
  std::lock_guard Lock(Mutex);
  // Reading changes the debug interface, and a card's counters never stop.
  bool IsSteady = Reg.In == RegisterId::Control
                      ? Reg.Index == scsr::PC || simulation()
                      : Reg.In != RegisterId::Debug;
  if (IsSteady && mayCache(Tiles)) {
    Block B = Block::around(*spec().Arch, Context, Reg);
    if (const std::string *Words = findOrFetch(Tiles.front(), B)) {
      std::vector<uint32_t> Indices = B.registers(*spec().Arch);
      size_t Place = find(Indices, Reg.Index) - Indices.begin();
      return std::vector{support::endian::read32le(&(*Words)[4 * Place])};
    }
  }
  wire::Call Call;
  setRegister(*Call.mutable_read_registers(), Context, Reg);
  Expected<std::vector<uint8_t>> Words = askRows(Tiles, std::move(Call), 4);
  if (!Words)
    return Words.takeError();
  std::vector<uint32_t> Values;
  for (size_t Offset = 0; Offset != Words->size(); Offset += 4)
    Values.push_back(support::endian::read32le(&(*Words)[Offset]));
  return Values;
}

Error RemoteDevice::writeRegister(const TileSet &Tiles, unsigned Context,
                                  RegisterId Reg, uint32_t Value) {
  if (Error E = spec().checkRegister(Context, Reg, /*Writing=*/true))
    return E;
  wire::Call Call;
  setRegister(*Call.mutable_write_register()->mutable_registers(), Context,
              Reg);
  Call.mutable_write_register()->set_value(Value);
  std::lock_guard Lock(Mutex);
  bool IsSure = areHeld(Tiles) && !HasRewound &&
                (Reg.In == RegisterId::Main || Reg.In == RegisterId::Aux ||
                 Reg.In == RegisterId::Accumulator);
  return change(Tiles, std::move(Call), IsSure,
                IsSure ? Effect::Contents : Effect::Anything);
}

Expected<std::vector<uint8_t>> RemoteDevice::readMemory(const TileSet &Tiles,
                                                        uint64_t Address,
                                                        uint64_t Size) {
  if (Error E = spec().checkMemory(Address, Size))
    return E;
  std::lock_guard Lock(Mutex);
  if (Size && mayCache(Tiles)) {
    Block B = Block::around(Address, Size);
    if (const std::string *Bytes = findOrFetch(Tiles.front(), B))
      return arrayRefFromStringRef(*Bytes).slice(Address - B.Begin, Size).vec();
  }
  wire::Call Call;
  Call.mutable_read_memory()->set_address(Address);
  Call.mutable_read_memory()->set_size(Size);
  return askRows(Tiles, std::move(Call), Size);
}

Error RemoteDevice::writeMemory(const TileSet &Tiles, uint64_t Address,
                                ArrayRef<uint8_t> Bytes) {
  if (Error E = spec().checkMemory(Address, Bytes.size()))
    return E;
  wire::Call Call;
  Call.mutable_write_memory()->set_address(Address);
  Call.mutable_write_memory()->set_data(toStringRef(Bytes).str());
  std::lock_guard Lock(Mutex);
  return change(Tiles, std::move(Call), areHeld(Tiles) && !HasRewound,
                HasRewound ? Effect::Anything : Effect::Contents);
}

Expected<uint32_t> RemoteDevice::readConfiguration(unsigned Ipu,
                                                   uint32_t Offset) {
  Expected<std::vector<uint32_t>> Words = readConfigurations(Ipu, Offset);
  if (!Words)
    return Words.takeError();
  return Words->front();
}

Expected<std::vector<uint32_t>>
RemoteDevice::readConfigurations(unsigned Ipu, ArrayRef<uint32_t> Offsets) {
  wire::Call Call;
  Call.mutable_read_configuration()->set_ipu(Ipu);
  Call.mutable_read_configuration()->mutable_offsets()->Add(Offsets.begin(),
                                                            Offsets.end());
  std::lock_guard Lock(Mutex);
  Expected<wire::Result> Result = ask({}, std::move(Call));
  if (!Result)
    return Result.takeError();
  std::vector<uint32_t> Words(Result->words().begin(), Result->words().end());
  Reader.check(Words.size() == Offsets.size(), "number of words");
  if (Error E = Reader.takeError())
    return E;
  return Words;
}

Expected<Dump> RemoteDevice::dump(const TileSet &Tiles) {
  wire::Call Call;
  Call.mutable_dump();
  std::lock_guard Lock(Mutex);
  // A tile that runs may stop in the act of being held.
  bool Moves = !areHeld(Tiles & Programmed);
  Expected<wire::Result> Result =
      ask(Tiles, std::move(Call), Moves ? Effect::Anything : Effect::Nothing);
  if (!Result)
    return Result.takeError();
  Dump All;
  All.Pages = std::move(*Result->mutable_pages());
  for (const wire::Result::TileDump &One : Result->dumps()) {
    All.Tiles.push_back(Reader.read(One, *spec().Arch));
    for (uint32_t Page : One.pages())
      Reader.check(Page < All.pageCount(), "page");
  }
  Reader.check(All.Tiles.size() == Tiles.size(), "number of tiles");
  if (Error E = Reader.takeError())
    return E;
  return All;
}

Error RemoteDevice::beginCall(unsigned Tile, unsigned Context) {
  wire::Call Call;
  Call.set_begin_call(Context);
  std::lock_guard Lock(Mutex);
  bool IsSure = areHeld(Tile) && !HasRewound && Context < NumContexts &&
                Statuses[Tile]->Contexts[Context].Live;
  return change(Tile, std::move(Call), IsSure,
                IsSure ? Effect::Nothing : Effect::Anything);
}

Error RemoteDevice::endCall(unsigned Tile, unsigned Context, bool Undo) {
  wire::Call Call;
  Call.mutable_end_call()->set_context(Context);
  Call.mutable_end_call()->set_undo(Undo);
  std::lock_guard Lock(Mutex);
  return change(Tile, std::move(Call), areHeld(Tile),
                Undo ? Effect::Anything : Effect::Nothing);
}

Error RemoteDevice::addBreak(const TileSet &Tiles, uint64_t Address,
                             const Break &What) {
  wire::Call Call;
  *Call.mutable_add_break() = toWire(Address, What);
  std::lock_guard Lock(Mutex);
  const Image *Checked = nullptr;
  auto TakesTrap = [&](unsigned Tile) {
    const Image *Program = Programs[Tile].get();
    return Program && (std::exchange(Checked, Program) == Program ||
                       (holdsCode(*Program, Address) &&
                        findBreakPlace(*Program, Address) == Address));
  };
  // A trap is hidden from reads.
  bool IsSure = What.Kind == BreakKind::Trap && areHeld(Tiles) &&
                spec().Arch->isExecutable(Address) && all_of(Tiles, TakesTrap);
  return change(Tiles, std::move(Call), IsSure,
                IsSure ? Effect::Nothing : Effect::Anything);
}

Error RemoteDevice::removeBreak(const TileSet &Tiles, uint64_t Address,
                                const Break &What) {
  wire::Call Call;
  *Call.mutable_remove_break() = toWire(Address, What);
  std::lock_guard Lock(Mutex);
  return change(Tiles, std::move(Call), haveProgram(Tiles),
                !areHeld(Tiles)                ? Effect::Anything
                : What.Kind == BreakKind::Trap ? Effect::Nothing
                                               : Effect::Contents);
}

Error RemoteDevice::addWatch(const TileSet &Tiles, const Watch &New) {
  wire::Call Call;
  *Call.mutable_add_watch() = toWire(New);
  std::lock_guard Lock(Mutex);
  // A simulator has any number of watches.
  bool IsSure = simulation() && areHeld(Tiles) && New.Size &&
                spec().Arch->contains(New.Address, New.Size);
  return change(Tiles, std::move(Call), IsSure,
                IsSure ? Effect::Contents : Effect::Anything);
}

Error RemoteDevice::removeWatch(const TileSet &Tiles, unsigned Id) {
  wire::Call Call;
  Call.set_remove_watch(Id);
  std::lock_guard Lock(Mutex);
  return change(Tiles, std::move(Call), haveProgram(Tiles),
                areHeld(Tiles) ? Effect::Contents : Effect::Anything);
}

// These two cannot fail. Once the server has gone they give nothing, and the
// next call says why.

Simulation::Counts RemoteDevice::counts(const TileSet &Tiles) {
  wire::Call Call;
  Call.mutable_counts();
  std::lock_guard Lock(Mutex);
  wire::Result Result = expectedToStdOptional(ask(Tiles & tiles(), Call))
                            .value_or(wire::Result());
  return {Result.instructions(), Result.cycles()};
}

std::vector<Simulation::Barrier> RemoteDevice::barriers(const TileSet &Tiles) {
  std::lock_guard Lock(Mutex);
  update(Tiles);
  TileSet Waiting = Tiles & ByState[TileState::Waiting];
  std::vector<Barrier> Found;
  if (Waiting.empty())
    return Found;
  wire::Call Call;
  Call.mutable_barriers();
  if (auto Result = expectedToStdOptional(ask(Waiting, Call)))
    for (const wire::Result::Barrier &One : Result->barriers())
      Found.push_back(Reader.read(One));
  return Found;
}

/// Reads an answer that has one message for each of \p Tiles.
template <typename Messages>
static auto readEach(const Messages &Answers, const TileSet &Tiles,
                     WireReader &Reader)
    -> Expected<std::vector<decltype(Reader.read(Answers[0]))>> {
  std::vector<decltype(Reader.read(Answers[0]))> All;
  for (const auto &One : Answers)
    All.push_back(Reader.read(One));
  Reader.check(All.size() == Tiles.size(), "number of tiles");
  if (Error E = Reader.takeError())
    return E;
  return All;
}

Expected<std::vector<TileProfile>>
RemoteDevice::profiles(const TileSet &Tiles, ProfileRequest Request) {
  wire::Call Call;
  Call.mutable_profiles()->set_with_spans(Request.WithSpans);
  Call.mutable_profiles()->set_exact(Request.Exact);
  std::lock_guard Lock(Mutex);
  Expected<wire::Result> Result = ask(Tiles, Call);
  if (!Result)
    return Result.takeError();
  return readEach(Result->profiles(), Tiles, Reader);
}

Error RemoteDevice::resetProfiles(const TileSet &Tiles) {
  wire::Call Call;
  Call.mutable_reset_profiles();
  std::lock_guard Lock(Mutex);
  return ask(Tiles, Call).takeError();
}

Expected<std::vector<std::vector<BranchOutcome>>>
RemoteDevice::divergences(const TileSet &Tiles, const TileSet &Others) {
  wire::Call Call;
  Call.mutable_divergences()->set_others(Others.str());
  std::lock_guard Lock(Mutex);
  Expected<wire::Result> Result = ask(Tiles, Call);
  if (!Result)
    return Result.takeError();
  return readEach(Result->divergences(), Tiles, Reader);
}

Error RemoteDevice::changeChecks(const TileSet &Tiles, CheckChange Change) {
  if (Error E = spec().checkHas(Tiles))
    return E;
  wire::Call Call;
  Call.mutable_change_checks()->set_enable(Change.Enable);
  Call.mutable_change_checks()->set_disable(Change.Disable);
  Call.mutable_change_checks()->set_stops(Change.Stops);
  std::lock_guard Lock(Mutex);
  return ask(Tiles, Call, Effect::Anything).takeError();
}

Expected<std::vector<TileChecks>> RemoteDevice::checks(const TileSet &Tiles) {
  wire::Call Call;
  Call.mutable_checks();
  std::lock_guard Lock(Mutex);
  Expected<wire::Result> Result = ask(Tiles, Call);
  if (!Result)
    return Result.takeError();
  return readEach(Result->checks(), Tiles, Reader);
}
