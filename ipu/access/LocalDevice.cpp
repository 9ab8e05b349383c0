//===-- LocalDevice.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/LocalDevice.h"
#include "ipu/arch/Errors.h"
#include "ipu/arch/Registers.h"
#include <thread>

using namespace ipu;
using namespace llvm;

Expected<std::unique_ptr<Device>> Device::open(const DeviceSpec &Spec) {
  Expected<std::unique_ptr<Simulator>> Sim = Simulator::create(
      {Spec.Arch, Spec.IPUs, Spec.TilesPerIPU, Spec.Threads,
       Spec.IsModel ? Simulator::Engine::IpuModel : Simulator::Engine::Sim});
  if (!Sim)
    return Sim.takeError();
  return std::make_unique<LocalDevice>(Spec, std::move(*Sim));
}

LocalDevice::LocalDevice(DeviceSpec Spec, std::unique_ptr<Simulator> Sim)
    : Device(std::move(Spec)), Sim(std::move(Sim)),
      Controls(spec().tileCount()) {
  TheHost.TileCount = spec().tileCount();
  TheHost.TilesPerIPU = spec().TilesPerIPU;
}

std::unique_lock<std::mutex> LocalDevice::lock() {
  ++Contenders;
  std::unique_lock Lock(Mutex);
  --Contenders;
  return Lock;
}

void LocalDevice::setLog(Log NewLog) {
  auto Lock = lock();
  Logger = std::move(NewLog);
}

Error LocalDevice::checkExist(const TileSet &Tiles) const {
  if (TileSet Beyond = Tiles - tiles(); !Beyond.empty())
    return makeError("there is no tile {0}: this device has {1}",
                     Beyond.front(), tiles().describe());
  return Error::success();
}

Error LocalDevice::checkRange(uint64_t Address, uint64_t Size) const {
  if (spec().Arch->contains(Address, Size))
    return Error::success();
  return makeError("{0:x} is outside tile memory ({1})",
                   spec().Arch->contains(Address) ? spec().Arch->MemoryEnd
                                                  : Address,
                   spec().Arch->describeMemory());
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

Error LocalDevice::forEach(const TileSet &Tiles, Check CanAct, Action Act) {
  auto Lock = lock();
  if (Error E = checkExist(Tiles))
    return E;
  for (unsigned Tile : Tiles) {
    if (!Controls[Tile])
      return makeError("tile {0} has no program", Tile);
    if (Error E = CanAct(*Controls[Tile]))
      return E;
  }
  for (unsigned Tile : Tiles)
    if (Error E = act(*Controls[Tile], Act))
      return E;
  return Error::success();
}

Error LocalDevice::load(const TileSet &Tiles,
                        std::shared_ptr<const Image> Program,
                        std::vector<std::string> Arguments) {
  if (Error E = spec().checkRuns(Program->getArchitecture()))
    return E;
  if (Error E = unload(Tiles))
    return E;
  auto Lock = lock();
  Logger(LogLevel::Info, "loading {0} on {1}",
         Program->getFile().getBufferIdentifier(), Tiles.describe());
  auto Shared =
      std::make_shared<const std::vector<std::string>>(std::move(Arguments));
  for (unsigned Tile : Tiles) {
    if (Error E = Sim->load(Tile, Program))
      return E;
    Tdi Debug(Sim->getPort(Tile / spec().TilesPerIPU), Tile,
              Tile % spec().TilesPerIPU, Logger);
    Controls[Tile] = std::make_unique<TileControl>(
        TileLink{Tile, *spec().Arch, Program, Debug, Sim.get(), Logger},
        TheHost, Shared);
  }
  return Error::success();
}

Error LocalDevice::unload(const TileSet &Tiles) {
  auto Lock = lock();
  if (Error E = checkExist(Tiles))
    return E;
  for (unsigned Tile : Tiles)
    if (std::exchange(Controls[Tile], nullptr))
      Sim->unload(Tile);
  Awaited -= Tiles;
  TheHost.Events.Stopped -= Tiles;
  TheHost.Events.Moved -= Tiles;
  return Error::success();
}

Error LocalDevice::kill(const TileSet &Tiles) {
  return forEach(Tiles, anyTile, [](TileControl &T) { T.kill(); });
}

std::shared_ptr<const Image> LocalDevice::program(unsigned Tile) {
  auto Lock = lock();
  if (Tile >= Controls.size() || !Controls[Tile])
    return nullptr;
  return Controls[Tile]->link().Program;
}

Error LocalDevice::resume(const TileSet &Tiles, RunPlan Plan) {
  return forEach(
      Tiles,
      [](TileControl &T) { return T.status().checkCanResume(T.link().Number); },
      [&](TileControl &T) {
        if (T.noticeRelease())
          TheHost.Events.Moved.insert(T.link().Number);
        T.resume(Plan);
      });
}

Error LocalDevice::interrupt(const TileSet &Tiles) {
  return forEach(Tiles, anyTile, [](TileControl &T) { T.interrupt(); });
}

/// Whether every tile that the barrier of \p Tile lacks is still running.
bool LocalDevice::mayOpen(unsigned Tile) const {
  return Sim->canProgress() &&
         all_of(Sim->getMissingTiles(Tile),
                [&](unsigned Other) { return Controls[Other]->isRunning(); });
}

Error LocalDevice::handleStalls() {
  for (unsigned Tile : TileSet(Awaited))
    if (!Sim->canProgress(Tile))
      if (Error E = act(*Controls[Tile],
                        [&](TileControl &T) { T.handleStall(mayOpen(Tile)); }))
        return E;
  return Error::success();
}

Expected<bool> LocalDevice::advance() {
  // A mutex is not fair, and this is called in a loop.
  while (Contenders)
    std::this_thread::yield();
  auto Lock = lock();
  Sim->beginEpoch(EpochCycles);
  for (std::vector<unsigned> Excepted; !(Excepted = Sim->advance()).empty();)
    for (unsigned Tile : Excepted)
      if (Controls[Tile] && Controls[Tile]->isRunning())
        if (Error E = act(*Controls[Tile], [](TileControl &T) { T.service(); }))
          return E;
  if (Error E = handleStalls())
    return E;
  for (const std::string &Warning : Sim->takeWarnings())
    Logger(LogLevel::Warning, "{0}", Warning);
  // An awaited tile that cannot progress has yet to be told so.
  return Sim->canProgress() || !Awaited.empty();
}

/// A stopped tile stays joined to its barrier, which another tile may open.
void LocalDevice::noticeReleases() {
  for (const std::unique_ptr<TileControl> &Control : Controls)
    if (Control && Control->noticeRelease())
      TheHost.Events.Moved.insert(Control->link().Number);
}

DeviceEvents LocalDevice::takeEvents() {
  auto Lock = lock();
  if (!TheHost.Events.Stopped.empty() || !Sim->canProgress())
    noticeReleases();
  return std::exchange(TheHost.Events, {});
}

TileSet LocalDevice::tilesIn(TileState State) {
  auto Lock = lock();
  TileSet Tiles;
  for (auto [Tile, Control] : enumerate(Controls))
    if ((Control ? Control->state() : TileState::Idle) == State)
      Tiles.insert(Tile);
  return Tiles;
}

Expected<std::vector<TileStatus>> LocalDevice::status(const TileSet &Tiles) {
  auto Lock = lock();
  if (Error E = checkExist(Tiles))
    return E;
  std::vector<TileStatus> All;
  All.reserve(Tiles.size());
  for (unsigned Tile : Tiles)
    All.push_back(Controls[Tile] ? Controls[Tile]->status() : TileStatus());
  return All;
}

/// Fails unless \p Context has \p Reg, which would fault if it were injected.
static Error checkRegister(const Architecture &Arch, unsigned Context,
                           RegisterId Reg, bool Writing) {
  if (Context >= NumContexts)
    return makeError("there is no context {0}", Context);
  bool IsSupervisor = Context == SupervisorContext;
  StringRef Name;
  bool Writable = false;
  if (Reg.In == RegisterId::Main || Reg.In == RegisterId::Aux) {
    bool IsMain = Reg.In == RegisterId::Main;
    if (Reg.Index < RegistersPerFile && (IsMain || !IsSupervisor)) {
      const GeneralRegister &R = getGeneralRegisters(
          IsMain ? RegisterFile::Main : RegisterFile::Aux)[Reg.Index];
      Name = R.Name;
      Writable = R.Writable;
    }
  } else if (const ControlRegister *R = findControlRegister(
                 Arch,
                 Reg.In == RegisterId::Debug ? RegisterSpace::TDI
                 : IsSupervisor              ? RegisterSpace::Supervisor
                                             : RegisterSpace::Worker,
                 Reg.Index)) {
    Name = R->Name;
    Writable = R->Access != RegisterAccess::ReadOnly ||
               (Reg.In == RegisterId::Control && Reg.Index == scsr::PC);
  }
  if (Name.empty())
    return makeError("the {0} has no such register", getContextName(Context));
  if (Writing && !Writable)
    return makeError("${0} is read-only", Name);
  return Error::success();
}

Expected<std::vector<uint32_t>> LocalDevice::readRegister(const TileSet &Tiles,
                                                          unsigned Context,
                                                          RegisterId Reg) {
  if (Error E = checkRegister(*spec().Arch, Context, Reg, /*Writing=*/false))
    return E;
  std::vector<uint32_t> Values;
  if (Error E = forEach(Tiles, checkStopped, [&](TileControl &T) {
        Values.push_back(T.link().Debug.readRegister(Context, Reg));
      }))
    return E;
  return Values;
}

Error LocalDevice::writeRegister(const TileSet &Tiles, unsigned Context,
                                 RegisterId Reg, uint32_t Value) {
  if (Error E = checkRegister(*spec().Arch, Context, Reg, /*Writing=*/true))
    return E;
  return forEach(
      Tiles,
      [&](TileControl &T) {
        return T.isRunning() ? checkStopped(T)
                             : T.checkWrite(Context, Reg, Value);
      },
      [&](TileControl &T) { T.writeRegister(Context, Reg, Value); });
}

Expected<std::vector<uint8_t>>
LocalDevice::readMemory(const TileSet &Tiles, uint64_t Address, uint64_t Size) {
  if (Error E = checkRange(Address, Size))
    return E;
  std::vector<uint8_t> Bytes;
  if (Error E = forEach(Tiles, checkStopped, [&](TileControl &T) {
        append_range(Bytes, T.breaks().readMemory(Address, Size));
      }))
    return E;
  return Bytes;
}

Error LocalDevice::writeMemory(const TileSet &Tiles, uint64_t Address,
                               ArrayRef<uint8_t> Bytes) {
  if (Error E = checkRange(Address, Bytes.size()))
    return E;
  return forEach(Tiles, checkStopped, [&](TileControl &T) {
    T.breaks().writeMemory(Address, Bytes);
  });
}

Expected<uint32_t> LocalDevice::readConfiguration(unsigned Ipu,
                                                  uint32_t Offset) {
  if (Ipu >= spec().IPUs)
    return makeError("there is no IPU {0}: this device has {1}", Ipu,
                     spec().IPUs);
  if (Offset % 4 || Offset >= Port::Size)
    return makeError("no configuration register is at {0:x}", Offset);
  auto Lock = lock();
  return Sim->getPort(Ipu).read(Offset);
}

Error LocalDevice::addBreak(const TileSet &Tiles, uint64_t Address,
                            BreakKind Kind) {
  return forEach(
      Tiles, [&](TileControl &T) { return T.breaks().checkAdd(Address, Kind); },
      [&](TileControl &T) {
        T.editBreaks([&](BreakTable &B) { B.add(Address, Kind); });
      });
}

Error LocalDevice::removeBreak(const TileSet &Tiles, uint64_t Address,
                               BreakKind Kind) {
  return forEach(Tiles, anyTile, [&](TileControl &T) {
    T.editBreaks([&](BreakTable &B) { B.remove(Address, Kind); });
  });
}

Error LocalDevice::addWatch(const TileSet &Tiles, const Watch &New) {
  return forEach(
      Tiles, [&](TileControl &T) { return T.breaks().checkAdd(New); },
      [&](TileControl &T) {
        T.editBreaks([&](BreakTable &B) { B.add(New); });
      });
}

Error LocalDevice::removeWatch(const TileSet &Tiles, unsigned Id) {
  return forEach(Tiles, anyTile, [&](TileControl &T) {
    T.editBreaks([&](BreakTable &B) { B.removeWatch(Id); });
  });
}

Simulation::Counts LocalDevice::counts(const TileSet &Tiles) {
  auto Lock = lock();
  Counts Total;
  for (unsigned Tile : Tiles &tiles()) {
    Simulator::Counters One = Sim->getCounters(Tile);
    Total.Instructions += One.Instructions;
    Total.Cycles = std::max(Total.Cycles, One.Cycles);
  }
  return Total;
}

std::vector<Simulation::Barrier> LocalDevice::barriers(const TileSet &Tiles) {
  auto Lock = lock();
  std::vector<Barrier> Found;
  // Only zone INTERNAL is a barrier of each IPU's own.
  std::map<std::pair<SyncZone, unsigned>, size_t> Places;
  for (unsigned Tile : Tiles &tiles()) {
    std::optional<SyncZone> Zone = Sim->getWaitingZone(Tile);
    if (!Zone || !Controls[Tile] ||
        Controls[Tile]->state() != TileState::Waiting)
      continue;
    unsigned Ipu = Zone == SyncZone::INTERNAL ? Tile / spec().TilesPerIPU : 0;
    auto [Place, IsNew] = Places.try_emplace({*Zone, Ipu}, Found.size());
    if (IsNew) {
      Found.push_back({*Zone, {}, {}});
      for (unsigned Missing : Sim->getMissingTiles(Tile))
        Found.back().Missing.insert(Missing);
    }
    Found[Place->second].Waiting.insert(Tile);
  }
  return Found;
}
