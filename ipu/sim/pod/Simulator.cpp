//===-- Simulator.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/debug/Breaks.h"
#include "ipu/sim/debug/Calls.h"
#include "ipu/sim/debug/DebugInterface.h"
#include "ipu/sim/debug/Watches.h"
#include "ipu/sim/exchange/Transfers.h"
#include "ipu/sim/guard/Guards.h"
#include "ipu/sim/pod/SimulatorImpl.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

Simulator::Impl::Impl(const Options &O)
    : Arch(*O.Arch), TilesPerIPU(O.TilesPerIPU),
      Team(O.Team ? *O.Team : Ranks::alone()),
      Deal{Team.count(), O.IPUs, O.TilesPerIPU}, Kind(O.Engine),
      Jit(O.Jit == JitMode::Off ? nullptr
                                : std::make_unique<jit::Translator>(
                                      Arch, O.Jit == JitMode::Eager)),
      MovesRuns(O.MovesRuns), TakesSamples(O.TakesSamples),
      Tiles(O.IPUs * O.TilesPerIPU),
      NoProgram(std::make_shared<SharedImage>(Arch, nullptr)),
      Blank(NoProgram, 0, 0, Kind),
      Threads(hardware_concurrency(O.Threads).compute_thread_count()),
      Foreign(O.IPUs) {
  for (unsigned IPU = 0; IPU != O.IPUs; ++IPU)
    Ports.emplace_back(*this, IPU);
}

std::unique_ptr<Tile>
Simulator::Impl::makeTile(unsigned N,
                          std::shared_ptr<const SharedImage> Shared) {
  unsigned Id = N % TilesPerIPU;
  auto T = std::make_unique<Tile>(std::move(Shared), Id, TilesPerIPU, Kind,
                                  Jit.get());
  T->Exchange.Peers = Tiles;
  T->Exchange.Foreign = &Foreign[N / TilesPerIPU];
  T->Exchange.FirstOfIPU = N - Id;
  T->Exchange.MovesRuns = MovesRuns;
  if (!TakesSamples)
    T->Profile.stopSampling();
  if (Counting[N] && !Hist.isRecording())
    T->Profile.count(0);
  return T;
}

void Simulator::Impl::reset(unsigned N,
                            std::shared_ptr<const SharedImage> Shared) {
  Tiles[N] = makeTile(N, std::move(Shared));
  Notes.reset(N);
  update(N);
  propagate();
}

Tile &Simulator::Impl::use(unsigned N) {
  if (!Tiles[N])
    reset(N, NoProgram);
  return *Tiles[N];
}

std::shared_ptr<const SharedImage>
Simulator::Impl::share(std::shared_ptr<const Image> Source) {
  // A live SharedImage keeps its Image, so a reused address has an expired
  // entry.
  std::weak_ptr<const SharedImage> &Entry = Programs[Source.get()];
  std::shared_ptr<const SharedImage> Shared = Entry.lock();
  if (!Shared)
    Entry = Shared = std::make_shared<SharedImage>(Arch, std::move(Source));
  return Shared;
}

std::optional<unsigned>
Simulator::Impl::IPUPort::getTile(uint32_t Offset) const {
  unsigned Id = (Offset - tdi::WindowBase) / tdi::TileStride;
  if (Id >= Device.TilesPerIPU || Offset % tdi::RegisterStride)
    return std::nullopt;
  return IPU * Device.TilesPerIPU + Id;
}

static unsigned getRegisterIndex(uint32_t Offset) {
  return Offset % tdi::TileStride / tdi::RegisterStride;
}

// No SoC register is modelled: outside the TDI, reads give 0 and writes vanish.
uint32_t Simulator::Impl::IPUPort::read(uint32_t Offset) {
  std::optional<unsigned> N = getTile(Offset);
  if (!N)
    return 0;
  if (Device.view(*N).hasBreakToTake()) {
    Device.Hist.flush();
    Device.Tiles[*N]->finishBreaks();
    Device.update(*N);
    Device.propagate();
  }
  return readTDI(Device.view(*N), getRegisterIndex(Offset));
}

void Simulator::Impl::IPUPort::write(uint32_t Offset, uint32_t Value) {
  std::optional<unsigned> N = getTile(Offset);
  if (!N)
    return;
  Tile &T = Device.use(*N);
  uint64_t Horizon = T.Exchange.Sent.getHorizon();
  if (unsigned Owner = T.Debug.Registers[tdi::DBG_IOWNER]; Owner < NumContexts)
    Device.Hist.willChange(T, Owner);
  writeTDI(T, getRegisterIndex(Offset), Value);
  Device.update(*N);
  // A write completes no barrier, but a fault can end the wait of a receiver.
  if (T.Exchange.Sent.getHorizon() > Horizon)
    Device.propagate();
}

Simulator::Simulator(std::unique_ptr<Impl> Self) : Self(std::move(Self)) {}
Simulator::~Simulator() = default;

Expected<std::unique_ptr<Simulator>> Simulator::create(const Options &O) {
  if (!O.Arch)
    return createStringError("a device needs an architecture");
  if (O.IPUs < 1 || O.IPUs > MaxIPUs)
    return createStringError(
        formatv("a device has 1 to {0} IPUs, not {1}", MaxIPUs, O.IPUs));
  if (O.TilesPerIPU < 1 || O.TilesPerIPU > O.Arch->TilesPerIPU)
    return createStringError(formatv("an {0} has 1 to {1} tiles, not {2}",
                                     O.Arch->Name, O.Arch->TilesPerIPU,
                                     O.TilesPerIPU));
  if (O.Team && O.Team->count() > O.IPUs)
    return createStringError(
        formatv("{0} ranks cannot share {1} IPU{2}, since each simulates whole "
                "IPUs: start fewer, or use a device with ipus={0} or more",
                O.Team->count(), O.IPUs, O.IPUs == 1 ? "" : "s"));
  return std::unique_ptr<Simulator>(new Simulator(std::make_unique<Impl>(O)));
}

const Architecture &Simulator::getArchitecture() const { return Self->Arch; }
unsigned Simulator::getNumIPUs() const { return Self->Ports.size(); }
unsigned Simulator::getTilesPerIPU() const { return Self->TilesPerIPU; }
Port &Simulator::getPort(unsigned IPU) { return Self->Ports[IPU]; }

void Simulator::willReplaceTiles() {
  Self->Hist.agree();
  Self->forgetForeignWords();
}

Error Simulator::load(unsigned Tile, std::shared_ptr<const Image> Program) {
  const Architecture &Wanted = Program->getArchitecture();
  if (!Self->Arch.canRun(Wanted))
    return createStringError(
        formatv("{0} is built for {1} and cannot run on {2}",
                Program->getFile().getBufferIdentifier(), Wanted.Name,
                Self->Arch.Name));
  Self->Hist.willReplace(Tile);
  Self->reset(Tile, Self->share(std::move(Program)));
  Self->Hist.didLoad(Tile);
  Self->Pipes.reset(Tile);
  return Error::success();
}

void Simulator::unload(unsigned Tile) {
  if (!Self->Tiles[Tile])
    return;
  Self->Hist.willReplace(Tile);
  Self->Tiles[Tile].reset();
  Self->update(Tile);
  Self->propagate();
}

static Error checkRange(const Architecture &Arch, uint32_t Address,
                        size_t Size) {
  if (Arch.contains(Address, Size))
    return Error::success();
  return createStringError(
      formatv("{0}-byte access at {1:x} is outside tile memory ({2})", Size,
              Address, Arch.describeMemory()));
}

Error Simulator::readMemory(unsigned Tile, uint32_t Address,
                            MutableArrayRef<uint8_t> Bytes) const {
  if (Error E = checkRange(Self->Arch, Address, Bytes.size()))
    return E;
  Self->view(Tile).Mem.read(Address, Bytes);
  return Error::success();
}

Error Simulator::writeMemory(unsigned Tile, uint32_t Address,
                             ArrayRef<uint8_t> Bytes) {
  if (Error E = checkRange(Self->Arch, Address, Bytes.size()))
    return E;
  sim::Tile &T = Self->use(Tile);
  T.Mem.write(Address, Bytes);
  Image::Range Words = {Address & ~3,
                        uint32_t(alignTo<4>(Address + Bytes.size()))};
  noteDebuggerWrites(T, Words);
  for (uint32_t At = Words.Begin; T.History.Log && At != Words.End;) {
    uint32_t Size = std::min(Words.End - At, PageSize - At % PageSize);
    T.History.Log->addWrites(T, At, {T.Mem.getBytes(At), Size});
    At += Size;
  }
  Self->Hist.noteGrowth(Tile);
  Self->Hist.makeRoom();
  getChecks(Tile).defineMemory(Address, Bytes.size());
  return Error::success();
}

void Simulator::setWatches(unsigned Tile, std::vector<Watch> Watches) {
  if (Self->Tiles[Tile] || !Watches.empty())
    sim::setWatches(Self->use(Tile), std::move(Watches));
}

std::optional<unsigned> Simulator::takeWatchHit(unsigned Tile,
                                                unsigned Context) {
  if (!Self->view(Tile).Contexts[Context].Stop)
    return std::nullopt;
  return std::exchange(Self->use(Tile).Contexts[Context].WatchHit, {});
}

LoopPosition Simulator::getLoopAtWatchHit(unsigned Tile,
                                          unsigned Context) const {
  return Self->view(Tile).Contexts[Context].LoopAtWatchHit;
}

void Simulator::setBreaks(unsigned Tile, ArrayRef<uint32_t> Addresses) {
  sim::setBreaks(Self->use(Tile), Addresses);
}

void Simulator::hold(unsigned Tile) {
  Self->Hist.flush();
  holdAll(Self->use(Tile));
  Self->update(Tile);
  Self->propagate();
}

bool Simulator::isHeld(unsigned Tile, unsigned Context) const {
  return Self->view(Tile).Debug.Held >> Context & 1;
}

void Simulator::pass(unsigned Tile, unsigned Context) {
  sim::Tile &T = Self->use(Tile);
  T.Debug.PassAt[Context] = T.Contexts[Context].PC;
}

bool Simulator::takePass(unsigned Tile, unsigned Context) {
  sim::Tile &T = Self->use(Tile);
  return std::exchange(T.Debug.PassAt[Context], 0) == T.Contexts[Context].PC;
}

void Simulator::beginCall(unsigned Tile) {
  Self->Hist.flush();
  sim::beginCall(Self->use(Tile));
  Self->update(Tile);
}

std::vector<Simulator::OldWord> Simulator::endCall(unsigned Tile) {
  sim::Tile &T = Self->use(Tile);
  std::shared_ptr<sim::Tile> Before = sim::endCall(T);
  std::vector<OldWord> Changed;
  for (uint32_t Page = T.Arch.MemoryBase; Page != T.Arch.MemoryEnd;
       Page += PageSize)
    if (T.Mem.getBytes(Page) != Before->Mem.getBytes(Page))
      for (uint32_t At = Page; At != Page + PageSize; At += 4)
        if (uint32_t Old = Before->Mem.readWord(At); Old != T.Mem.readWord(At))
          Changed.push_back({At, Old});
  for (const OldWord &Word : Changed)
    noteDebuggerWrite(T, Word.Address, T.Mem.readWord(Word.Address));
  Self->Hist.addCall(Tile, *Before, Changed);
  Self->update(Tile);
  Self->propagate();
  return Changed;
}

std::shared_ptr<const CallStart>
Simulator::getCallStart(unsigned Tile, unsigned Caller) const {
  const sim::Tile &T = Self->view(Tile);
  return std::make_shared<CallStart>(
      CallStart{Caller, T.Contexts, T.Csr, T.Weights, T.Live, T.Debug.Held});
}

void Simulator::undoCall(unsigned Tile, const CallStart &Start) {
  // For history, this is the net effect of one more call.
  beginCall(Tile);
  sim::undoCall(Self->use(Tile), Start);
  endCall(Tile);
}

void Simulator::enableChecks(unsigned Tile, unsigned Kinds) {
  getChecks(Tile).enable(Self->use(Tile), Tile, Kinds);
}

Checks &Simulator::getChecks(unsigned Tile) {
  Self->use(Tile);
  return Self->Tiles[Tile]->Checkers;
}

void Simulator::beginEpoch(uint64_t Cycles) {
  Self->endRound();
  Self->Latest.IsPaused = false;
  ++Self->Epoch;
  // Leave room to add a tile's present cycle.
  Self->EpochCycles = std::min(Cycles, UINT64_MAX / 4);
}

std::vector<unsigned> Simulator::advance(Clock::time_point Deadline) {
  Self->Hist.prepare();
  Clock::time_point Begin = Clock::now();
  Self->run(Deadline);
  std::chrono::duration<double> Spent = Clock::now() - Begin;
  Self->Hist.didRun(Spent.count());
  std::vector<unsigned> Result;
  if (isPaused())
    return Result;
  for (unsigned N : Self->Excepted.set_bits()) {
    Self->Tiles[N]->NewExceptions = 0;
    Self->Excepted.reset(N);
    Result.push_back(N);
  }
  return Result;
}

bool Simulator::isPaused() const { return Self->Latest.IsPaused; }

bool Simulator::hasExceptions() const { return Self->Latest.HasExceptions; }

void Simulator::settle() {
  if (getNumIPUs() == 1)
    return;
  Self->endRound();
  Self->Hist.agree();
  do
    Self->meet();
  while (Self->Latest.HasMoved);
}

void Simulator::shareStances() {
  if (Self->Team.count() > 1)
    Self->Sync.shareStances(Self->Team);
}

DeviceHistory &Simulator::getHistory() { return Self->Hist; }

HostPipes &Simulator::getHostPipes() { return Self->Pipes; }

bool Simulator::takeReleases() {
  return std::exchange(Self->HasReleased, false);
}

bool Simulator::canProgress() const { return Self->Runnable.any(); }

bool Simulator::canProgress(unsigned Tile) const {
  return Self->Runnable[Tile];
}

std::optional<SyncZone> Simulator::getWaitingZone(unsigned Tile) const {
  return Self->view(Tile).Syncing;
}

std::vector<unsigned> Simulator::getMissingTiles(unsigned Tile) const {
  const sim::Tile &T = Self->view(Tile);
  if (std::optional<unsigned> Sender = getAwaitedSender(T);
      Sender && T.Exchange.Stalled)
    return {*Sender};
  std::optional<SyncZone> Zone = T.Syncing;
  if (!Zone || Zone == SyncZone::LOCAL)
    return {};
  if (unsigned IPU = Tile / getTilesPerIPU(); Self->Sync.getComplete()[IPU])
    return Self->findLateSenders(IPU, Self->Sync.getStanding(IPU).Last);
  return Self->Sync.getMissing(Tile, *Zone);
}

ArrayRef<uint64_t> Simulator::getWeights(unsigned Tile) const {
  return Self->view(Tile).Weights.get();
}

Simulator::Counters Simulator::getCounters(unsigned Tile) const {
  return {Self->view(Tile).Cycle, Self->view(Tile).Retired};
}

static TileProfile describeProfile(const Tile &T, bool WithSpans) {
  return T.Profile.getProfile(T.Cycle, popcount(T.Live), WithSpans);
}

TileProfile Simulator::getProfile(unsigned Tile, bool WithSpans) const {
  return describeProfile(Self->view(Tile), WithSpans);
}

std::vector<TileProfile> Simulator::getProfiles(ArrayRef<unsigned> Tiles,
                                                ProfileRequest Request) {
  std::vector<TileProfile> All(Tiles.size());
  Self->Hist.countProfiles(
      Tiles, Request.Exact, [&](size_t Index, const Tile &Copy) {
        All[Index] = describeProfile(Copy, Request.WithSpans);
      });
  for (auto [Number, P] : zip(Tiles, All))
    if (!P.isCounted())
      P = getProfile(Number, Request.WithSpans);
  return All;
}

void Simulator::resetProfile(unsigned Tile) {
  if (Self->Hist.resetProfile(Tile))
    return;
  Self->Counting.set(Tile);
  if (sim::Tile *T = Self->Tiles[Tile].get())
    T->Profile.count(T->Cycle);
}

std::string Simulator::getFaultCause(unsigned Tile, unsigned Context) const {
  return Self->view(Tile).Contexts[Context].Stop.Cause;
}

FaultKind Simulator::getFaultKind(unsigned Tile, unsigned Context) const {
  return Self->view(Tile).Contexts[Context].Stop.Kind;
}

void Simulator::injectFault(unsigned Tile, unsigned Context, Exception Type) {
  assert(isFault(Type) && "a debug exception is not a fault");
  sim::Tile &T = Self->use(Tile);
  T.Csr[scsr::CTXT_STS] |= scsr::CTXT_STS_MERR.make(Type == Exception::MEMERR) |
                           scsr::CTXT_STS_EERR.make(Type == Exception::EXERR);
  T.fail(T.Contexts[Context],
         {Type, formatv("injected {0}", getDescription(Type))});
  Self->update(Tile);
  Self->propagate();
}

unsigned Simulator::getNumTranslations() const {
  return Self->Jit ? Self->Jit->getCount() : 0;
}

std::vector<std::string> Simulator::takeWarnings() {
  if (getNumIPUs() > 1 && !Self->Latest.MayWarn)
    return {};
  return Self->Notes.take();
}
