//===-- LocalConversation.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/LocalConversation.h"
#include "ipu/access/Findings.h"
#include "ipu/access/Loading.h"
#include "ipu/access/remote/WireHistory.h"
#include "ipu/image/Image.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include <chrono>

using namespace ipu;
using namespace llvm;
using wire::Call;

/// Bounds on a run ahead, whatever the client allows.
static constexpr uint32_t MostMilliseconds = 1000;
static constexpr size_t MostNewsBytes = 1 << 20;
/// Of one reply. The rest of a message is for the log and the news.
static constexpr size_t MostResultBytes = LargestMessage / 8 * 7;
static constexpr size_t MostLogBytes = LargestMessage / 16;

LocalConversation::~LocalConversation() {
  Dev.setLog({});
  Dev.setHost(nullptr);
}

void LocalConversation::undo(bool HasLeft) {
  Dev.setLog({});
  Dev.setHost(nullptr);
  if (HasLeft)
    Dev.letGo(Touched);
  else
    Dev.abandon(Touched);
}

Error LocalConversation::greet(wire::Reply &Reply) {
  for (const auto &[Program, Tiles] : groupByImage(Dev.ownTiles(), Dev))
    (*Reply.mutable_welcome()->add_programs() = toWire(*Program))
        .set_tiles(Tiles.str());
  return addNews(Reply);
}

Expected<std::shared_ptr<const Image>>
LocalConversation::shareImage(const wire::Program &Program) {
  std::weak_ptr<const Image> &Entry = Images[Program.name()];
  if (std::shared_ptr<const Image> Known = Entry.lock();
      Known && Known->getFile().getBuffer() == Program.elf())
    return Known;
  Expected<std::shared_ptr<const Image>> New = readImage(Program);
  if (New)
    Entry = *New;
  return New;
}

Error LocalConversation::load(const TileSet &Tiles, const Call::Load &Load) {
  std::shared_ptr<const Image> Program;
  const bool IsForOthers =
      Dev.ranks().count() > 1 && (Tiles & Dev.ownTiles()).empty();
  if (Error E = Dev.ranks().agree(
          IsForOthers ? Error::success()
                      : shareImage(Load.program()).moveInto(Program)))
    return E;
  return Dev.load(Tiles, std::move(Program),
                  {Load.arguments().begin(), Load.arguments().end()});
}

Error LocalConversation::advance(const Call::Advance &Limits,
                                 wire::Result &Result) {
  if (Relay && Dev.ranks().any(Relay->isFull()))
    Result.add_epochs();
  else if (Error E = runEpochs(Limits, Result))
    return E;
  if (Relay)
    Relay->report(Result);
  return Error::success();
}

Error LocalConversation::runEpochs(const Call::Advance &Limits,
                                   wire::Result &Result) {
  auto Deadline = std::chrono::steady_clock::now() +
                  std::chrono::milliseconds(
                      std::min(Limits.most_milliseconds(), MostMilliseconds));
  size_t Bytes = 0;
  while (true) {
    if (Relay)
      Relay->willAdvance();
    Expected<bool> More = Dev.advanceAhead(Limits.most_epochs());
    if (!More)
      return More.takeError();
    DeviceEvents Events = Dev.takeEvents();
    Bytes += (*Result.add_epochs() = toWire(Events)).ByteSizeLong();
    Result.set_more(*More);
    // Nothing can be done about a tile that has exited.
    bool NeedsClient =
        !Events.Moved.empty() ||
        (!Events.Stopped.empty() &&
         !(Events.Stopped - Dev.tilesIn(TileState::Exited)).empty());
    if (!*More || uint64_t(Result.epochs_size()) >= Limits.most_epochs() ||
        !Limits.most_milliseconds() ||
        Dev.ranks().any(NeedsClient || !LogLines.empty() ||
                        Bytes > MostNewsBytes / Dev.ranks().count() ||
                        (Relay && Relay->isFull()) ||
                        std::chrono::steady_clock::now() >= Deadline))
      return Error::success();
  }
}

/// Reads each tile, and gives those that read the same one row.
static Error
readRows(const TileSet &Tiles, wire::Result &Result,
         function_ref<Expected<std::vector<uint8_t>>(unsigned Tile)> Read) {
  StringMap<TileSet> Rows;
  size_t Total = 0;
  for (unsigned Tile : Tiles) {
    Expected<std::vector<uint8_t>> Bytes = Read(Tile);
    if (!Bytes)
      return Bytes.takeError();
    auto [Row, IsNew] = Rows.try_emplace(toStringRef(*Bytes));
    Row->second.insert(Tile);
    if (IsNew && (Total += Bytes->size()) > MostResultBytes)
      return makeError("that is too much to read from a server at once: name "
                       "fewer tiles");
  }
  for (const auto &[Bytes, Those] : Rows) {
    wire::Result::Row &Row = *Result.add_rows();
    Row.set_tiles(Those.str());
    Row.set_data(Bytes.str());
  }
  return Error::success();
}

static Expected<std::vector<uint8_t>>
readRegisters(Device &Dev, unsigned Tile, unsigned Context,
              ArrayRef<RegisterId> Registers) {
  std::vector<uint8_t> Bytes(4 * Registers.size());
  for (auto [Index, Reg] : enumerate(Registers)) {
    Expected<std::vector<uint32_t>> Value =
        Dev.readRegister(Tile, Context, Reg);
    if (!Value)
      return Value.takeError();
    support::endian::write32le(&Bytes[4 * Index], Value->front());
  }
  return Bytes;
}

template <typename Value, typename Field>
static Error addEach(Expected<std::vector<Value>> Values, Field &Messages) {
  if (!Values)
    return Values.takeError();
  for (const Value &One : *Values)
    *Messages.Add() = toWire(One);
  return Error::success();
}

static Error addDump(Device &Dev, const TileSet &Tiles, wire::Result &Result) {
  if (count_if(Tiles, [&](unsigned Tile) { return Dev.program(Tile); }) >
      int(MostTilesInDump))
    return makeError("a server dumps at most {0} tiles at once",
                     MostTilesInDump);
  Expected<Dump> All = Dev.dump(Tiles);
  if (!All)
    return All.takeError();
  for (const TileDump &One : All->Tiles)
    *Result.add_dumps() = toWire(One);
  Result.set_pages(std::move(All->Pages));
  return Error::success();
}

static bool onlyReads(const Call &C) {
  if (C.has_history())
    return onlyLooksBack(C.history());
  return C.has_read_registers() || C.has_read_memory() || C.has_counts() ||
         C.has_read_configuration() || C.has_barriers() || C.has_profiles() ||
         C.has_divergences() || C.has_checks() || C.has_set_log_level() ||
         C.has_leave();
}

bool ipu::concernsOnlyOwners(const Call &C) {
  if (C.has_history())
    return onlyLooksBack(C.history()) && !C.history().has_search();
  return C.has_read_registers() || C.has_read_memory() || C.has_counts() ||
         C.has_read_configuration() || C.has_checks() || C.has_dump();
}

static bool needsSimulation(const Call &C) {
  return C.has_counts() || C.has_barriers() || C.has_profiles() ||
         C.has_divergences() || C.has_change_checks() || C.has_checks() ||
         C.has_reset_profiles();
}

void LocalConversation::log(StringRef Line) {
  if (LogBytes > MostLogBytes)
    return;
  LogBytes += Line.size();
  LogLines.push_back(LogBytes > MostLogBytes
                         ? "the rest of this log is too long to send\n"
                         : Line.str());
}

Error LocalConversation::perform(const Call &C, WireReader &Reader,
                                 wire::Result &Result) {
  const TileSet Tiles = Reader.tiles(C.tiles());
  const TileSet Own = IsOverfull ? TileSet() : Tiles & Dev.ownTiles();
  if (!onlyReads(C) && !C.has_dump())
    Touched |= Tiles;
  Simulation *Sim = Dev.simulation();
  if (!Reader.check(Sim || !needsSimulation(C), "call for a card"))
    return Error::success();
  switch (C.action_case()) {
  case Call::kSetLogLevel:
    Dev.setLog(Log(Reader.read(C.set_log_level()),
                   [this](StringRef Line) { log(Line); }));
    return Error::success();
  case Call::kLoad:
    return load(Tiles, C.load());
  case Call::kAdopt: {
    Expected<std::shared_ptr<const Image>> Program = shareImage(C.adopt());
    return Program ? Dev.adopt(Tiles, *Program) : Program.takeError();
  }
  case Call::kKill:
    return Dev.kill(Tiles);
  case Call::kUnload:
    return Dev.unload(Tiles);
  case Call::kResume:
    return Dev.resume(Tiles, Reader.read(C.resume()));
  case Call::kInterrupt:
    return Dev.interrupt(Tiles);
  case Call::kAdvance:
    return advance(C.advance(), Result);
  case Call::kSetHost:
    if (C.set_host() != bool(Relay))
      Relay = C.set_host() ? std::make_shared<HostRelay>() : nullptr;
    Dev.setHost(Relay);
    return Error::success();
  case Call::kDeliver: {
    std::vector<HostMessage> Messages;
    for (const wire::HostMessage &Message : C.deliver().messages())
      Messages.push_back({Message.tile(), Message.data()});
    return Dev.deliver(std::move(Messages));
  }
  case Call::kReadRegisters: {
    std::vector<RegisterId> Registers = Reader.read(C.read_registers());
    return readRows(Own, Result, [&](unsigned Tile) {
      return readRegisters(Dev, Tile, C.read_registers().context(), Registers);
    });
  }
  case Call::kWriteRegister: {
    const Call::WriteRegister &Write = C.write_register();
    for (RegisterId Reg : Reader.read(Write.registers()))
      if (Error E = Dev.ranks().agree(Dev.writeRegister(
              Tiles, Write.registers().context(), Reg, Write.value())))
        return E;
    return Error::success();
  }
  case Call::kReadMemory:
    return readRows(Own, Result, [&](unsigned Tile) {
      return Dev.readMemory(Tile, C.read_memory().address(),
                            C.read_memory().size());
    });
  case Call::kWriteMemory:
    return Dev.writeMemory(Tiles, C.write_memory().address(),
                           arrayRefFromStringRef(C.write_memory().data()));
  case Call::kReadConfiguration: {
    if (Dev.shares().getOwnerOfIPU(C.read_configuration().ipu()) !=
        Dev.ranks().index())
      return Error::success();
    const auto &Offsets = C.read_configuration().offsets();
    Expected<std::vector<uint32_t>> Words = Dev.readConfigurations(
        C.read_configuration().ipu(), ArrayRef(Offsets.data(), Offsets.size()));
    if (Words)
      Result.mutable_words()->Add(Words->begin(), Words->end());
    return Words.takeError();
  }
  case Call::kAddBreak:
    return Dev.addBreak(Tiles, C.add_break().address(),
                        Reader.read(C.add_break()));
  case Call::kRemoveBreak:
    return Dev.removeBreak(Tiles, C.remove_break().address(),
                           Reader.read(C.remove_break()));
  case Call::kAddWatch:
    return Dev.addWatch(Tiles, Reader.read(C.add_watch()));
  case Call::kRemoveWatch:
    return Dev.removeWatch(Tiles, C.remove_watch());
  case Call::kBeginCall:
  case Call::kEndCall:
    if (!Reader.check(Tiles.size() == 1, "set of tiles"))
      return Error::success();
    if (C.has_begin_call())
      return Dev.beginCall(Tiles.front(), C.begin_call());
    return Dev.endCall(Tiles.front(), C.end_call().context(),
                       C.end_call().undo());
  case Call::kCounts: {
    Simulation::Counts Counts = Sim->counts(Own);
    Result.set_instructions(Counts.Instructions);
    Result.set_cycles(Counts.Cycles);
    return Error::success();
  }
  case Call::kBarriers:
    for (const Simulation::Barrier &Barrier : Sim->barriers(Own))
      *Result.add_barriers() = toWire(Barrier);
    return Error::success();
  case Call::kProfiles:
    return addEach(
        Sim->profiles(Own, {C.profiles().with_spans(), C.profiles().exact()}),
        *Result.mutable_profiles());
  case Call::kResetProfiles:
    return Sim->resetProfiles(Own);
  case Call::kDivergences:
    return addEach(
        Sim->divergences(Own, Reader.tiles(C.divergences().others())),
        *Result.mutable_divergences());
  case Call::kDump:
    return addDump(Dev, Own, Result);
  case Call::kChangeChecks: {
    const Call::ChangeChecks &Change = C.change_checks();
    if (!Reader.check(Change.enable() <= AllChecks, "set of checkers"))
      return Error::success();
    return Sim->changeChecks(
        Tiles, {Change.enable(), Change.disable(), Change.stops()});
  }
  case Call::kChecks:
    return addEach(Sim->checks(Own), *Result.mutable_checks());
  case Call::kHistory:
    // Going back moves every tile.
    if (C.history().has_rewind())
      Touched = Dev.tiles();
    return performHistoryCall(Dev, Tiles, C.history(), Reader,
                              *Result.mutable_history());
  case Call::kLeave:

  case Call::kRefresh:
    return Error::success();
  case Call::ACTION_NOT_SET:
    break;
  }
  Reader.check(false, "call");
  return Error::success();
}

Error LocalConversation::addNews(wire::Reply &Reply) {
  *Reply.mutable_events() = toWire(Dev.takeEvents());
  Expected<std::vector<TileStatus>> Now = Dev.status(Dev.ownTiles());
  if (!Now)
    return Now.takeError();
  // Neighbours are mostly alike.
  std::vector<std::pair<const TileStatus *, TileSet>> Changes;
  for (auto [Tile, Status, Old] : zip(Dev.ownTiles(), *Now, Sent)) {
    if (isSameOnWire(Status, Old))
      continue;
    if (Changes.empty() || !isSameOnWire(Status, *Changes.back().first))
      Changes.emplace_back(&Status, TileSet());
    Changes.back().second.insert(Tile);
  }
  for (const auto &[Status, Tiles] : Changes)
    (*Reply.add_changes() = toWire(*Status)).set_tiles(Tiles.str());
  Sent = std::move(*Now);
  return Error::success();
}

Error LocalConversation::answer(const wire::Request &Request,
                                wire::Reply &Reply) {
  WireReader Reader(Dev.spec().tileCount());
  size_t Bytes = 0;
  for (const Call &C : Request.calls()) {
    wire::Result &Result = *Reply.add_results();
    if (Error E = perform(C, Reader, Result))
      Result.set_error(toString(std::move(E)));
    if (Error E = Reader.takeError())
      return E;
    // The other ranks would wait for this one in the calls that are left.
    Bytes += Result.ByteSizeLong();
    if ((IsOverfull = Bytes > MostResultBytes + MostNewsBytes))
      Result = {};
  }
  if (IsOverfull)
    return makeError("a reply can have at most {0} bytes", MostResultBytes);
  if (!all_of(Request.calls(), onlyReads))
    if (Error E = addNews(Reply))
      return E;
  LogBytes = 0;
  for (std::string &Line : std::exchange(LogLines, {}))
    Reply.add_log(std::move(Line));
  return Error::success();
}
