//===-- CardDevice.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/card/CardDevice.h"
#include "ipu/access/CardFiles.h"
#include "ipu/access/card/CardTile.h"
#include "ipu/access/card/MappedPort.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include <chrono>

using namespace ipu;
using namespace llvm;
using namespace std::chrono_literals;

/// The card's interrupt goes to the process that runs its program, so we poll.
static constexpr auto PollInterval = 1ms;
/// A tile passes through every wait, so only one that lasts is a stall.
static constexpr unsigned PollsUntilStalled = 100;
static constexpr auto RetryInterval = 100ms;

static Expected<std::unique_ptr<LocalDevice>> tryOpen(DeviceSpec Spec) {
  std::vector<CardFile> Cards = CardFile::findAll();
  if (!Spec.CardAddress.empty())
    erase_if(Cards, [&](CardFile &C) { return C.Address != Spec.CardAddress; });

  std::vector<std::string> Obstacles;
  std::map<const Architecture *, std::vector<std::unique_ptr<Port>>> Free;
  for (const CardFile &Card : Cards) {
    Expected<std::unique_ptr<Port>> Bar = mapCard(Card);
    if (!Bar) {
      Obstacles.push_back(toString(Bar.takeError()));
      continue;
    }
    Free[Card.Arch].push_back(std::move(*Bar));
    if (Free[Card.Arch].size() < Spec.IPUs)
      continue;
    Spec.Arch = Card.Arch;
    Spec.TilesPerIPU = std::min(Spec.TilesPerIPU, Card.Arch->TilesPerIPU);
    return std::make_unique<CardDevice>(Spec, std::move(Free[Card.Arch]));
  }
  if (Obstacles.empty())
    Obstacles.push_back(Cards.empty() ? "this machine has no IPU card"
                                      : "this machine has too few cards of one "
                                        "architecture");
  return makeError("cannot open device {0}: {1}", Spec.Name,
                   join(Obstacles, "; "));
}

Expected<std::unique_ptr<LocalDevice>>
CardDevice::open(const DeviceSpec &Spec) {
  auto Deadline =
      std::chrono::steady_clock::now() + std::chrono::seconds(Spec.WaitSeconds);
  while (true) {
    Expected<std::unique_ptr<LocalDevice>> Opened = tryOpen(Spec);
    if (Opened || std::chrono::steady_clock::now() >= Deadline)
      return Opened;
    consumeError(Opened.takeError());
    std::this_thread::sleep_for(RetryInterval);
  }
}

CardDevice::CardDevice(DeviceSpec Spec,
                       std::vector<std::unique_ptr<Port>> Ports)
    : LocalDevice(std::move(Spec)), Ports(std::move(Ports)),
      QuietPolls(spec().tileCount()) {}

void CardDevice::close() {
  /// As on the bus, when a card has been pulled out.
  struct AbsentPort final : Port {
    uint32_t read(uint32_t) override { return ~0u; }
    void write(uint32_t, uint32_t) override {}
  };
  letGo(tiles());
  auto Lock = lock();
  for (std::unique_ptr<Port> &Bar : Ports)
    Bar = std::make_unique<AbsentPort>();
}

Error CardDevice::load(const TileSet &Tiles,
                       std::shared_ptr<const Image> Program,
                       std::vector<std::string>) {
  return spec().checkLoads(Tiles, Program->getArchitecture());
}

Error CardDevice::takeControl(const TileSet &Tiles,
                              const std::shared_ptr<const Image> &Program) {
  auto Lock = lock();
  auto Arguments = std::make_shared<const std::vector<std::string>>();
  for (unsigned Tile : Tiles)
    if (Error E = addControl(
            std::make_unique<CardTile>(makeLink(Tile, Program, Arguments))))
      return E;
  return Error::success();
}

Error CardDevice::adopt(const TileSet &Tiles,
                        std::shared_ptr<const Image> Program) {
  if (Error E = spec().checkHas(Tiles))
    return E;
  if (Error E = spec().checkRuns(Program->getArchitecture()))
    return E;
  TileSet New;
  for (unsigned Tile : Tiles)
    if (!program(Tile))
      New.insert(Tile);
  Error E = takeControl(New, Program);
  if (E)
    letGo(New);
  return E;
}

Error CardDevice::unload(const TileSet &Tiles) {
  if (Error E = spec().checkHas(Tiles))
    return E;
  letGo(Tiles);
  return Error::success();
}

void CardDevice::letGo(const TileSet &Tiles) {
  LocalDevice::letGo(Tiles);
  auto Lock = lock();
  dropControls(Tiles);
}

static bool hasContext(uint32_t Status, ContextState State) {
  return any_of(seq(NumContexts), [&](unsigned Context) {
    return getContextState(Status, Context) == State;
  });
}

TileState CardDevice::stateWithoutControl(unsigned Tile) {
  uint32_t Status = Ports[Tile / spec().TilesPerIPU]->read(
      tdi::getOffset(Tile % spec().TilesPerIPU, tdi::CTXT_STS));
  if (hasContext(Status, ContextState::ExceptedFault))
    return TileState::Faulted;
  if (hasContext(Status, ContextState::Active))
    return TileState::Running;
  return hasContext(Status, ContextState::ExceptedDebug) ? TileState::Stopped
                                                         : TileState::Waiting;
}

Expected<bool> CardDevice::poll() {
  auto Lock = lock();
  // Nothing tells which tiles a barrier lacks, so any that we hold may be one.
  bool HoldsAny = any_of(Controls, [](const std::unique_ptr<TileControl> &T) {
    return T && !T->isRunning();
  });
  bool More = false;
  for (auto [Tile, Control] : enumerate(Controls)) {
    unsigned &Quiet = QuietPolls[Tile];
    if (!Control || !Control->isRunning()) {
      Quiet = 0;
      continue;
    }
    if (Error E = act(*Control, [&](TileControl &T) {
          T.service();
          bool IsActive = hasContext(T.link().Debug.read(tdi::CTXT_STS),
                                     ContextState::Active);
          Quiet = IsActive ? 0 : Quiet + 1;
          if (Quiet >= PollsUntilStalled && T.isRunning() &&
              T.plan().StopIfStalled)
            T.handleStall(/*BarrierMayOpen=*/!HoldsAny);
        }))
      return E;
    More |= Control->isRunning() &&
            (!HoldsAny || Quiet < PollsUntilStalled || Awaited.contains(Tile));
  }
  return More;
}

Expected<bool> CardDevice::advance() {
  giveWay();
  Expected<bool> More = poll();
  if (More && *More)
    std::this_thread::sleep_for(PollInterval);
  return More;
}
