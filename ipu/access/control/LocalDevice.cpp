//===-- LocalDevice.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/LocalDevice.h"
#include "ipu/access/control/Dumper.h"
#include "ipu/support/Errors.h"

using namespace ipu;
using namespace llvm;

LocalDevice::LocalDevice(DeviceSpec Spec, Ranks &Team)
    : Device(std::move(Spec)), Team(Team), Own(shares().getTiles(Team.index())),
      Controls(spec().tileCount()) {}

void LocalDevice::setLog(Log NewLog) {
  auto Lock = lock();
  Logger = std::move(NewLog);
}

static Error anyTile(TileControl &) { return Error::success(); }

static Error checkStopped(TileControl &Control) {
  if (Control.isRunning())
    return makeError("tile {0} is running", Control.link().Number);
  return Error::success();
}

Error LocalDevice::act(TileControl &Control, Action Act) {
  Act(Control);
  if (Control.isRunning() && Control.plan().StopIfStalled)
    Awaited.insert(Control.link().Number);
  else
    Awaited.erase(Control.link().Number);
  return Control.link().Debug.takeError();
}

Error LocalDevice::checkEach(const TileSet &Tiles, Check CanAct) {
  if (Error E = spec().checkHas(Tiles))
    return E;
  for (unsigned Tile : Own &Tiles) {
    if (!Controls[Tile])
      return makeError("tile {0} has no program", Tile);
    if (Error E = CanAct(*Controls[Tile]))
      return E;
  }
  return Error::success();
}

Error LocalDevice::actOnEach(const TileSet &Tiles, Action Act) {
  for (unsigned Tile : Own &Tiles)
    if (Error E = act(*Controls[Tile], Act))
      return E;
  return Error::success();
}

Error LocalDevice::inspect(const TileSet &Tiles, Action Read) {
  auto Lock = lock();
  if (Error E = checkEach(Tiles, checkStopped))
    return E;
  return actOnEach(Tiles, Read);
}

Error LocalDevice::change(const TileSet &Tiles, Check CanAct, Action Act,
                          function_ref<Error()> Prepare, bool IsEdit) {
  if (Tiles.empty())
    return Error::success();
  auto Lock = lock();
  if (Error E = Team.agree(checkEach(Tiles, CanAct)))
    return E;
  // Dropping a future moves tiles.
  IsEdit &= !MayHaveFuture;
  if (Error E = Prepare ? Prepare() : Error::success())
    return E;
  Error E = actOnEach(Tiles, Act);
  didChange(IsEdit);
  return E;
}

Error LocalDevice::write(const TileSet &Tiles, Check CanWrite,
                         function_ref<bool(TileControl &)> IsIdle,
                         Action Write) {
  auto Changes = [&](unsigned Tile) { return !IsIdle(*Controls[Tile]); };
  return change(
      Tiles, CanWrite,
      [&](TileControl &T) {
        if (!MayHaveFuture)
          Write(T);
      },
      [&]() -> Error {
        if (MayHaveFuture && !Team.any(any_of(Own & Tiles, Changes)))
          return Error::success();
        if (Error E = checkMayChange())
          return E;
        willChange();
        return Error::success();
      },
      /*IsEdit=*/true);
}

TileLink LocalDevice::makeLink(unsigned Tile,
                               std::shared_ptr<const Image> Program,
                               TileLink::ArgumentList Arguments) {
  return {Tile,
          spec(),
          port(Tile / spec().TilesPerIPU),
          std::move(Program),
          std::move(Arguments),
          Events,
          Logger};
}

Error LocalDevice::addControl(std::unique_ptr<TileControl> Control) {
  TileLink &Link = Control->link();
  Controls[Link.Number] = std::move(Control);
  return Link.Debug.takeError();
}

void LocalDevice::dropControls(const TileSet &Tiles) {
  for (unsigned Tile : Tiles)
    Controls[Tile] = nullptr;
  Awaited -= Tiles;
  Events.Stopped -= Tiles;
  Events.Moved -= Tiles;
}

void LocalDevice::letGo(const TileSet &Tiles) {
  auto Lock = lock();
  bool Resumes = !errorToBool(spec().checkResumes());
  willResume();
  dismiss(Tiles, [&](TileControl &T) { T.letGo(Resumes); });
}

void LocalDevice::abandon(const TileSet &Tiles) {
  auto Lock = lock();
  dismiss(Tiles, [](TileControl &T) { T.abandon(); });
}

void LocalDevice::dismiss(const TileSet &Tiles, Action Act) {
  // One tile that does not answer is no reason to keep the others.
  for (unsigned Tile : Tiles)
    if (Controls[Tile])
      consumeError(act(*Controls[Tile], Act));
  Events.Stopped -= Tiles;
  didChange(/*IsEdit=*/false);
}

Error LocalDevice::deliver(std::vector<HostMessage>) {
  return makeError("a host program can reach only a simulator");
}

Error LocalDevice::kill(const TileSet &Tiles) {
  return change(
      Tiles, anyTile, [](TileControl &T) { T.kill(); },
      [&] {
        willChange(/*Warn=*/false);
        return Error::success();
      });
}

std::shared_ptr<const Image> LocalDevice::program(unsigned Tile) {
  auto Lock = lock();
  if (Tile >= Controls.size() || !Controls[Tile])
    return nullptr;
  return Controls[Tile]->link().Program;
}

Error LocalDevice::resume(const TileSet &Tiles, RunPlan Plan) {
  if (!Tiles.empty())
    if (Error E = spec().checkResumes())
      return E;
  return change(
      Tiles,
      [](TileControl &T) { return T.status().checkCanResume(T.link().Number); },
      [&](TileControl &T) {
        if (T.noticeRelease())
          Events.Moved.insert(T.link().Number);
        T.resume(Plan);
      },
      [&] {
        willResume();
        return Error::success();
      });
}

Error LocalDevice::interrupt(const TileSet &Tiles) {
  return change(Tiles, anyTile, [](TileControl &T) { T.interrupt(); });
}

/// A stopped tile stays joined to its barrier, which another tile may open.
void LocalDevice::noticeReleases() {
  for (const std::unique_ptr<TileControl> &Control : Controls)
    if (Control && Control->noticeRelease())
      Events.Moved.insert(Control->link().Number);
}

DeviceEvents LocalDevice::takeEvents() {
  auto Lock = lock();
  if (mayHaveReleased())
    noticeReleases();
  return std::exchange(Events, {});
}

TileSet LocalDevice::tilesIn(TileState State) {
  auto Lock = lock();
  TileSet Tiles;
  for (auto [Tile, Control] : enumerate(Controls))
    if ((Control ? Control->state() : stateWithoutControl(Tile)) == State)
      Tiles.insert(Tile);
  return Tiles;
}

Expected<std::vector<TileStatus>> LocalDevice::status(const TileSet &Tiles) {
  auto Lock = lock();
  if (Error E = spec().checkHas(Tiles))
    return E;
  std::vector<TileStatus> All;
  All.reserve(Tiles.size());
  for (unsigned Tile : Tiles) {
    if (Controls[Tile])
      All.push_back(Controls[Tile]->status());
    else
      All.emplace_back().State = stateWithoutControl(Tile);
  }
  return All;
}

Expected<std::vector<uint32_t>> LocalDevice::readRegister(const TileSet &Tiles,
                                                          unsigned Context,
                                                          RegisterId Reg) {
  if (Error E = spec().checkRegister(Context, Reg, /*Writing=*/false))
    return E;
  std::vector<uint32_t> Values;
  if (Error E = inspect(Tiles, [&](TileControl &T) {
        Values.push_back(T.registers().read(Context, Reg));
      }))
    return E;
  return Values;
}

Error LocalDevice::writeRegister(const TileSet &Tiles, unsigned Context,
                                 RegisterId Reg, uint32_t Value) {
  if (Error E = spec().checkRegister(Context, Reg, /*Writing=*/true))
    return E;
  auto CanWrite = [&](TileControl &T) -> Error {
    if (Error E = checkStopped(T))
      return E;
    return T.registers().checkWrite(Context, Reg, Value);
  };
  auto IsIdle = [&](TileControl &T) {
    return T.registers().read(Context, Reg) == Value;
  };
  auto Write = [&](TileControl &T) {
    T.registers().write(Context, Reg, Value);
  };
  if (Reg.In != RegisterId::Debug)
    return write(Tiles, CanWrite, IsIdle, Write);
  // The program cannot see these.
  return change(Tiles, CanWrite, [&](TileControl &T) {
    if (!MayHaveFuture || !IsIdle(T))
      Write(T);
  });
}

Expected<std::vector<uint8_t>>
LocalDevice::readMemory(const TileSet &Tiles, uint64_t Address, uint64_t Size) {
  if (Error E = spec().checkMemory(Address, Size))
    return E;
  std::vector<uint8_t> Bytes;
  if (Error E = inspect(Tiles, [&](TileControl &T) {
        append_range(Bytes, T.breaks().readMemory(Address, Size));
      }))
    return E;
  return Bytes;
}

Error LocalDevice::writeMemory(const TileSet &Tiles, uint64_t Address,
                               ArrayRef<uint8_t> Bytes) {
  if (Error E = spec().checkMemory(Address, Bytes.size()))
    return E;
  return write(
      Tiles, checkStopped,
      [&](TileControl &T) {
        return Bytes.equals(T.breaks().readMemory(Address, Bytes.size()));
      },
      [&](TileControl &T) { T.breaks().writeMemory(Address, Bytes); });
}

Expected<uint32_t> LocalDevice::readConfiguration(unsigned Ipu,
                                                  uint32_t Offset) {
  if (Ipu >= spec().IPUs)
    return makeError("there is no IPU {0}: this device has {1}", Ipu,
                     spec().IPUs);
  if (Offset % 4 || Offset >= Port::Size)
    return makeError("no configuration register is at {0:x}", Offset);
  auto Lock = lock();
  return port(Ipu).read(Offset);
}

Expected<Dump> LocalDevice::dump(const TileSet &Tiles) {
  if (Error E = spec().checkHas(Tiles))
    return E;
  Dumper Reader(spec());
  for (unsigned Tile : Tiles) {
    auto Lock = lock();
    if (!Controls[Tile])
      Reader.add(stateWithoutControl(Tile));
    else if (Error E =
                 act(*Controls[Tile], [&](TileControl &T) { Reader.add(T); }))
      return E;
  }
  Dump All = Reader.take();
  if (Simulation *Sim = simulation())
    for (auto [Tile, One] : zip(Tiles, All.Tiles))
      One.Counts = Sim->counts(Tile);
  return All;
}

Error LocalDevice::beginCall(unsigned Tile, unsigned Context) {
  return write(
      Tile,
      [&](TileControl &T) -> Error {
        if (Error E = checkStopped(T))
          return E;
        if (Context >= NumContexts || !T.status().Contexts[Context].Live)
          return makeError("context {0} of tile {1} has no thread", Context,
                           Tile);
        return Error::success();
      },
      [](TileControl &) { return false; },
      [&](TileControl &T) { T.calls().begin(Context); });
}

Error LocalDevice::endCall(unsigned Tile, unsigned Context, bool Undo) {
  auto IsCalling = [&] {
    return Controls[Tile] && Controls[Tile]->calls().isCalling(Context);
  };
  return change(
      Tile, checkStopped,
      [&](TileControl &T) {
        // The change may have moved the tile in its history.
        if (IsCalling())
          T.calls().end(Undo);
      },
      [&] {
        if (Undo && Team.any(IsCalling()))
          willChange();
        return Error::success();
      });
}

Error LocalDevice::addBreak(const TileSet &Tiles, uint64_t Address,
                            const Break &What) {
  return edit(
      Tiles,
      [&](TileControl &T) { return T.breaks().checkAdd(Address, What.Kind); },
      [&](TileControl &T) {
        if (What.When.mayHoldOn(T.link().Number))
          T.editBreaks([&](BreakTable &B) { B.add(Address, What); });
      });
}

Error LocalDevice::removeBreak(const TileSet &Tiles, uint64_t Address,
                               const Break &What) {
  return edit(Tiles, anyTile, [&](TileControl &T) {
    T.editBreaks([&](BreakTable &B) { B.remove(Address, What); });
  });
}

Error LocalDevice::addWatch(const TileSet &Tiles, const Watch &New) {
  return edit(
      Tiles, [&](TileControl &T) { return T.breaks().checkAddWatch(New); },
      [&](TileControl &T) {
        T.editBreaks([&](BreakTable &B) { B.addWatch(New); });
      });
}

Error LocalDevice::removeWatch(const TileSet &Tiles, unsigned Id) {
  return edit(Tiles, anyTile, [&](TileControl &T) {
    T.editBreaks([&](BreakTable &B) { B.removeWatch(Id); });
  });
}
