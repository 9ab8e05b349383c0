//===-- Caller.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Caller.h"
#include "ipu/access/ReverseRun.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace ipu::test;
using namespace llvm;

template <typename T> static std::string show(Expected<std::vector<T>> Got) {
  if (!Got)
    return message(Got.takeError());
  return formatv("{0}", make_range(Got->begin(), Got->end()));
}

template <typename T> static std::string encodeAll(const std::vector<T> &Got) {
  std::string Text;
  for (const T &One : Got)
    Text += toHex(toWire(One).SerializeAsString()) + " ";
  return Text;
}

template <typename T>
static std::string encodeAll(Expected<std::vector<T>> Got) {
  return Got ? encodeAll(*Got) : message(Got.takeError());
}

Caller::Caller(Device &Dev, std::shared_ptr<const Image> Program)
    : Dev(Dev), Program(std::move(Program)) {
  cantFail(Dev.load(Dev.tiles(), this->Program, {}));
}

TileSet Caller::pickTiles() {
  const unsigned Count = Dev.spec().tileCount();
  TileSet Tiles = pick(4) ? TileSet(pick(3 * Count + 1) % Count)
                          : TileSet::range(pick(2), Count);
  if (!pick(30))
    Tiles.insert(Count);
  return Tiles;
}

std::string Caller::withEvents(Error E) {
  DeviceEvents Events = Dev.takeEvents();
  std::string Text =
      formatv("{0} stopped {1} moved {2} wrote", message(std::move(E)),
              Events.Stopped.str(), Events.Moved.str());
  for (const TileOutput &Write : Events.Output)
    Text += formatv(" {0}:{1}", Write.Tile, toHex(Write.Bytes));
  return Text;
}

std::string Caller::runChip() {
  BoundedRun Run(Dev);
  cantFail(Dev.interrupt(Dev.tiles() - Dev.tilesIn(TileState::Idle)));
  Dev.takeEvents();
  ChipRun::Result End = cantFail(Run.run(Dev.tiles(), {}, pick(4) * 10000));
  return formatv("{0} {1} {2}", int(End.Kind), End.Causes.str(),
                 CountsEpochs ? Run.Output : Run.Bytes);
}

std::string Caller::describeTiles() {
  std::string Text = encodeAll(Dev.status(Dev.tiles()));
  for (const Simulation::Barrier &B : Dev.simulation()->barriers(Dev.tiles()))
    Text += B.Waiting.str() + " for " + B.Missing.str();
  return Text + utostr(Dev.simulation()->counts(Dev.tiles()).Instructions);
}

std::string Caller::call(uint64_t Number) {
  // Small numbers are the likeliest, and every digit should vary.
  Choices = hash_value(Number);
  unsigned Kind = pick(20);
  TileSet Tiles = pickTiles();
  unsigned Context = pick(3);
  RegisterId Reg{RegisterId::File(pick(3)), uint16_t(pick(4))};
  uint32_t Address = pick(10) ? Data - 4 + pick(12) : 0;
  uint32_t Code = pick(3) ? inEntry(6 + pick(14)) : inKernel(pick(5));
  BreakKind Break = pick(4) ? BreakKind::Trap : BreakKind::Hardware;
  bool IsRunning = !Dev.tilesIn(TileState::Running).empty() ||
                   !Dev.tilesIn(TileState::Waiting).empty();
  // Between stops, LLDB takes no events after a change of breaks.
  auto Edited = [&](Error E) {
    return IsRunning ? withEvents(std::move(E)) : message(std::move(E));
  };
  switch (Kind) {
  case 0:
    return withEvents(pick(3)   ? Dev.load(Tiles, Program, {})
                      : pick(2) ? Dev.kill(Tiles)
                                : Dev.unload(Tiles));
  case 1:
    return withEvents(Dev.resume(Tiles));
  case 2:
    return withEvents(Dev.resume(Tiles, {0, 1u << Context, AllContexts, true}));
  case 3:
    return withEvents(Dev.interrupt(Tiles));
  case 4:
    return std::to_string(cantFail(Dev.advance())) +
           withEvents(Error::success());
  case 5:
  case 6:
  case 7:
    return runChip();
  case 8:
  case 9:
  case 10:
    return show(Dev.readRegister(Tiles, Context, Reg));
  case 11:
    return message(Dev.writeRegister(Tiles, Context,
                                     {RegisterId::Main, Reg.Index}, pick(4)));
  case 12:
  case 13:
    return show(Dev.readMemory(Tiles, pick(4) ? Address : Code, pick(9)));
  case 14:
    return message(Dev.writeMemory(Tiles, Address, {uint8_t(pick(256))}));
  case 15:
  case 16:
    return Edited(Dev.addBreak(Tiles, Code, Break));
  case 17:
    return Edited(Dev.removeBreak(Tiles, Code, Break));
  case 18:
    return Edited(pick(3) ? Dev.addWatch(Tiles, {unsigned(Choices), Address, 4})
                          : Dev.removeWatch(Tiles, 0));
  default:
    return describeTiles();
  }
}

std::string Caller::runBack(const TileSet &Tiles) {
  cantFail(Dev.interrupt(Dev.tiles() - Dev.tilesIn(TileState::Idle)));
  auto Stops = [](unsigned, const TileStatus &) { return true; };
  auto GivesUp = [](uint64_t) { return false; };
  Expected<ChipRun::Result> End =
      ReverseRun(Dev, Stops, GivesUp)
          .run(Tiles, Tiles.front(), std::nullopt, pick(2) * 10000);
  if (!End)
    return withEvents(End.takeError());
  return formatv("{0} {1} {2}", int(End->Kind), End->Causes.str(),
                 withEvents(Error::success()));
}

std::string Caller::lookBack(uint64_t Number) {
  Choices = hash_value(Number);
  const unsigned Kind = pick(MayRewind ? 8 : 4);
  const TileSet Tiles = pickTiles();
  Simulation &Sim = *Dev.simulation();
  switch (Kind) {
  case 0:
    return encodeAll(Sim.profiles(Tiles, {/*WithSpans=*/true, /*Exact=*/true}));
  case 1:
    return encodeAll(Sim.divergences(Tiles, Dev.tiles() - Tiles));
  case 2: {
    Expected<Dump> All = Dev.dump(Tiles & Dev.tilesIn(TileState::Stopped));
    return All ? encodeAll(All->Tiles) + utostr(hash_value(All->Pages))
               : message(All.takeError());
  }
  case 3:
    return show(Dev.history()->readMemoryAt(
        Tiles.front(), Position::atCycle(pick(50000)), Data, 16));
  default:
    return runBack(Tiles);
  }
}
