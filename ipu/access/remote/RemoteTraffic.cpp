//===-- RemoteTraffic.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The half of RemoteDevice that sends requests and takes in replies.

#include "ipu/access/remote/RemoteDevice.h"
#include "ipu/arch/Registers.h"
#include "llvm/ADT/DenseMap.h"

using namespace ipu;
using namespace llvm;

static constexpr size_t MostPostedBytes = 16 << 20;
/// For how long what was read from a card is believed.
static constexpr std::chrono::milliseconds CardLifetime(250);

void RemoteDevice::lose(Error E) {
  if (!E)
    return;
  std::string Why = toString(std::move(E));
  if (!Lost.empty())
    return;
  Lost = Why;
  // Whoever waits for these must wake, and learns why by asking their status.
  Events.Stopped |= (Programmed - Held) | Stale;
  Stale = {};
  Settled = false;
}

Error RemoteDevice::takeFailure() {
  if (Lost.empty())
    lose(Link->check());
  if (!Lost.empty())
    return createStringError(Lost);
  if (!Unreported.empty())
    return createStringError(std::exchange(Unreported, {}));
  return Error::success();
}

static void append(DeviceEvents &Events, DeviceEvents Later) {
  Events.Stopped |= Later.Stopped;
  Events.Moved |= Later.Moved;
  move(Later.Output, std::back_inserter(Events.Output));
}

void RemoteDevice::takeEpoch() {
  append(Events, std::move(Ahead.front().Events));
  Ahead.pop_front();
}

void RemoteDevice::takeNews(const wire::Reply &Reply) {
  for (const wire::Status &Change : Reply.changes()) {
    auto Status = std::make_shared<const TileStatus>(Reader.read(Change));
    TileSet Tiles = Reader.tiles(Change.tiles());
    for (unsigned Tile : Tiles)
      Statuses[Tile] = Status;
    for (auto &[State, Those] : ByState)
      Those -= Tiles;
    ByState[Status->State] |= Tiles;
    if (Status->Held)
      Held |= Tiles;
    else
      Held -= Tiles;
  }
  append(Events, Reader.read(Reply.events()));
  for (const std::string &Line : Reply.log())
    Logger.relay(Line);
  lose(Reader.takeError());
}

void RemoteDevice::add(const TileSet &Tiles, wire::Call Call, Effect E) {
  if (!Lost.empty())
    return;
  if (E == Effect::Contents)
    Cache.forget(Tiles);
  if (E == Effect::Anything) {
    // The caller has changed its mind, as if another thread had run these.
    while (!Ahead.empty())
      takeEpoch();
    Cache.forgetAll();
    Refreshed = Clock::now();
    Stale |= Tiles;
    Settled = false;
  }
  Call.set_tiles(Tiles.str());
  PostedBytes += Call.ByteSizeLong();
  *Posted.add_calls() = std::move(Call);
}

/// Returns the bytes that it reads from each tile.
static size_t describeRead(const Architecture &Arch, const Block &B,
                           wire::Call &Call) {
  if (!B.File) {
    Call.mutable_read_memory()->set_address(B.Begin);
    Call.mutable_read_memory()->set_size(B.End - B.Begin);
    return B.End - B.Begin;
  }
  wire::Call::Registers &Registers = *Call.mutable_read_registers();
  Registers.set_context(B.Context);
  Registers.set_file(toWire(*B.File));
  for (uint32_t Index : B.registers(Arch))
    Registers.add_indices(Index);
  return 4 * Registers.indices_size();
}

/// Sends the posted calls, the last of which wants \p Answer if that is given.
void RemoteDevice::send(ArrayRef<Fetch> Fetches, wire::Result *Answer) {
  if (!Lost.empty())
    return;
  wire::Request Request = std::exchange(Posted, {});
  PostedBytes = SliceMilliseconds = 0;
  int Calls = Request.calls_size();
  std::vector<size_t> Sizes;
  for (const Fetch &F : Fetches) {
    wire::Call &Call = *Request.add_calls();
    Call.set_tiles(F.Tiles.str());
    Sizes.push_back(describeRead(*spec().Arch, F.What, Call));
  }

  wire::Reply Reply;
  if (Error E = Link->exchange(Request, Reply))
    return lose(std::move(E));
  if (!Reader.check(Reply.results_size() == Request.calls_size(), "reply"))
    return lose(Reader.takeError());
  for (int Index = 0; Index != Calls - bool(Answer); ++Index)
    if (Unreported.empty())
      Unreported = Reply.results(Index).error();
  if (Answer)
    Answer->Swap(Reply.mutable_results(Calls - 1));
  // A fetch that is refused was a wrong guess, and has no rows.
  for (auto [F, Size, Result] :
       zip(Fetches, Sizes, drop_begin(*Reply.mutable_results(), Calls)))
    for (wire::Result::Row &Row : *Result.mutable_rows())
      if (Reader.check(Row.data().size() == Size, "size of row"))
        Cache.insert(Reader.tiles(Row.tiles()), F.What,
                     std::move(*Row.mutable_data()));
  takeNews(Reply);
  Stale = {};
}

std::vector<RemoteDevice::Fetch> RemoteDevice::guessReads() const {
  std::vector<Fetch> Fetches;
  if (Logger.level() > LogLevel::Debug)
    for (const Block &B : Cache.recent())
      Fetches.push_back({Cache.focus(), B});
  return Fetches;
}

Expected<wire::Result> RemoteDevice::ask(const TileSet &Tiles, wire::Call Call,
                                         Effect E) {
  if (Error Refusal = spec().checkHas(Tiles))
    return Refusal;
  if (Error Failure = takeFailure())
    return Failure;
  add(Tiles, std::move(Call), E);
  wire::Result Result;
  send(E == Effect::Anything ? guessReads() : std::vector<Fetch>(), &Result);
  if (!Lost.empty())
    return takeFailure();
  if (Result.has_error())
    return createStringError(Result.error());
  return Result;
}

Error RemoteDevice::change(const TileSet &Tiles, wire::Call Call, bool IsSure,
                           Effect E) {
  if (Tiles.empty() && IsSure)
    return takeFailure();
  if (!IsSure || Logger.level() <= LogLevel::Info ||
      PostedBytes > MostPostedBytes)
    return ask(Tiles, std::move(Call), E).takeError();
  if (Error Refusal = spec().checkHas(Tiles))
    return Refusal;
  if (Error Failure = takeFailure())
    return Failure;
  add(Tiles, std::move(Call), E);
  return Error::success();
}

Expected<std::vector<uint8_t>>
RemoteDevice::askRows(const TileSet &Tiles, wire::Call Call, size_t Size) {
  Expected<wire::Result> Result = ask(Tiles, std::move(Call));
  if (!Result)
    return Result.takeError();
  DenseMap<unsigned, const std::string *> Rows;
  for (const wire::Result::Row &Row : Result->rows())
    if (Row.data().size() == Size)
      for (unsigned Tile : Reader.tiles(Row.tiles()))
        Rows[Tile] = &Row.data();
  std::vector<uint8_t> Bytes;
  Bytes.reserve(Tiles.size() * Size);
  for (unsigned Tile : Tiles)
    if (const std::string *Row = Rows.lookup(Tile); Reader.check(Row, "row"))
      append_range(Bytes, *Row);
  if (Error E = Reader.takeError())
    return E;
  return Bytes;
}

const std::string *RemoteDevice::findOrFetch(unsigned Tile, const Block &B) {
  if (const std::string *Bytes = Cache.find(Tile, B))
    return Bytes;
  TileSet Readable = Held - Stale;
  std::vector<Fetch> Fetches = {{Cache.widen(Tile, B, Readable), B}};
  // To show or resume a tile, LLDB looks at the frame of each of its threads.
  if (B.File && B.End <= RegistersPerFile)
    for (auto [Context, Status] : enumerate(Statuses[Tile]->Contexts))
      for (RegisterId Reg : {RegisterId{RegisterId::Main, 0},
                             RegisterId{RegisterId::Control, scsr::PC}})
        if (Block Other = Block::around(*spec().Arch, Context, Reg);
            Status.Live && !(Other == B) && !Cache.find(Tile, Other))
          Fetches.push_back({Cache.widen(Tile, Other, Readable), Other});
  send(Fetches);
  return Cache.find(Tile, B);
}

/// A card's tiles run, and write to each other, without being told to.
void RemoteDevice::expire() {
  if (simulation() || Clock::now() - Refreshed < CardLifetime)
    return;
  wire::Call Call;
  Call.mutable_refresh();
  add({}, std::move(Call), Effect::Anything);
  send(guessReads());
  Refreshed = Clock::now();
}

/// Brings the status of \p Tiles up to date.
void RemoteDevice::update(const TileSet &Tiles) {
  if (Lost.empty())
    lose(Link->check());
  expire();
  if (!(Tiles & Stale).empty())
    send(guessReads());
}
