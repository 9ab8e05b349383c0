//===-- Simulator.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Tiles run in rounds. In a round each runs by itself, on any thread. Between
// rounds one thread publishes what they sent and releases barriers, in the
// order of their numbers, so the number of threads cannot change a result.

#include "ipu/sim/pod/Simulator.h"
#include "ipu/sim/core/Tile.h"
#include "ipu/sim/debug/Breaks.h"
#include "ipu/sim/debug/Calls.h"
#include "ipu/sim/debug/DebugInterface.h"
#include "ipu/sim/debug/Watches.h"
#include "ipu/sim/exchange/Barriers.h"
#include "ipu/sim/exchange/Sync.h"
#include "ipu/sim/exchange/Transfers.h"
#include "ipu/sim/guard/Guards.h"
#include "ipu/sim/history/DeviceHistory.h"
#include "ipu/sim/jit/Translator.h"
#include "ipu/sim/pod/HostPipes.h"
#include "ipu/sim/pod/Round.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ThreadPool.h"
#include <atomic>

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

class Simulator::Impl final : public DeviceHistory::Owner {
public:
  explicit Impl(const Options &O);

  class IPUPort : public Port {
  public:
    IPUPort(Impl &Device, unsigned IPU) : Device(Device), IPU(IPU) {}
    uint32_t read(uint32_t Offset) override;
    void write(uint32_t Offset, uint32_t Value) override;

  private:
    std::optional<unsigned> getTile(uint32_t Offset) const;
    Impl &Device;
    unsigned IPU;
  };

  /// A tile that was never used reads as Blank, and is made when first changed.
  const Tile &view(unsigned N) const { return Tiles[N] ? *Tiles[N] : Blank; }
  Tile &use(unsigned N);
  void reset(unsigned N, std::shared_ptr<const SharedImage> Shared);
  std::shared_ptr<const SharedImage> share(std::shared_ptr<const Image> Source);

  void update(unsigned N) override;
  void shareOut(size_t Count, function_ref<void(size_t)> Work) override;
  std::unique_ptr<Tile> makeFresh(unsigned N) override {
    return makeTile(N, Tiles[N]->Mem.share());
  }
  /// Passes the effects of updates on to other tiles.
  void propagate();
  /// Returns false if there is none to run, or it is unfinished at \p Deadline.
  bool runRound(Clock::time_point Deadline);
  /// Takes in what the tiles have done in the round, finished or not.
  void endRound();
  /// Returns false if no tile could have had any to store.
  bool storeLateWords();
  void warn(StringRef Message);
  /// Warns of the words that were for no tile, once none can still arrive.
  void checkDelivery(unsigned N);
  void checkLastDeliveries();

  const Architecture &Arch;
  const unsigned TilesPerIPU;
  const Engine Kind;
  /// Null if the tiles only interpret.
  const std::unique_ptr<jit::Translator> Jit;
  const bool MovesRuns, TakesSamples;
  std::vector<IPUPort> Ports;
  std::vector<std::unique_ptr<Tile>> Tiles;
  const std::shared_ptr<const SharedImage> NoProgram;
  const Tile Blank;
  DenseMap<const Image *, std::weak_ptr<const SharedImage>> Programs;

  Barriers Sync;
  BitVector Runnable, Excepted, Stalled;
  /// The tiles that have addressed words to someone since their last barrier,
  /// and those from which any tile has received one.
  BitVector Addressing, Heard;
  /// The tiles whose rounds have left them listening.
  BitVector Listening;
  /// The tiles that count their instructions, in every program.
  BitVector Counting = BitVector(Tiles.size());
  uint64_t Epoch = 0, EpochCycles = 0;
  /// Outside advance(), it is one that has paused.
  std::optional<Round> Current;
  bool HasReleased = false;
  StringSet<> Warned;
  std::vector<std::string> Warnings;
  DeviceHistory Hist{*this, Tiles};
  HostPipes Pipes{*this, Hist, Tiles};

private:
  std::unique_ptr<Tile> makeTile(unsigned N,
                                 std::shared_ptr<const SharedImage> Shared);
  void release(ArrayRef<unsigned> Members);

  unsigned Threads;
  std::optional<DefaultThreadPool> Pool;
  uint64_t LastRoundWork = 0;
};

Simulator::Impl::Impl(const Options &O)
    : Arch(*O.Arch), TilesPerIPU(O.TilesPerIPU), Kind(O.Engine),
      Jit(O.Jit == JitMode::Off ? nullptr
                                : std::make_unique<jit::Translator>(
                                      Arch, O.Jit == JitMode::Eager)),
      MovesRuns(O.MovesRuns), TakesSamples(O.TakesSamples),
      Tiles(O.IPUs * O.TilesPerIPU),
      NoProgram(std::make_shared<SharedImage>(Arch, nullptr)),
      Blank(NoProgram, 0, 0, Kind), Sync(O.IPUs, O.TilesPerIPU),
      Runnable(Tiles.size()), Excepted(Tiles.size()), Stalled(Tiles.size()),
      Addressing(Tiles.size()), Heard(Tiles.size()), Listening(Tiles.size()),
      Threads(hardware_concurrency(O.Threads).compute_thread_count()) {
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
  Addressing[N] = Heard[N] = false;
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

void Simulator::Impl::warn(StringRef Message) {
  if (Warned.insert(Message).second)
    Warnings.push_back(Message.str());
}

void Simulator::Impl::checkDelivery(unsigned N) {
  // The first tile speaks for all, which may be thousands.
  if (Addressing[N] && !Heard[N] && Warned.insert("undelivered").second)
    Warnings.push_back(formatv(
        "tile {0} sent data that no tile received; a chip's packets for "
        "the host or another IPU are not simulated, and are lost",
        N));
  Addressing[N] = Heard[N] = false;
}

void Simulator::Impl::checkLastDeliveries() {
  auto IsSilent = [](const std::unique_ptr<Tile> &T) {
    return !T || T->Exchange.Sent.getHorizon() == UINT64_MAX;
  };
  if (Addressing.none() || !all_of(Tiles, IsSilent))
    return;
  // A sender that waits at a barrier is checked when that opens.
  for (unsigned N : Addressing.set_bits())
    if (!view(N).Syncing)
      checkDelivery(N);
}

void Simulator::Impl::update(unsigned N) {
  endRound();
  if (Tile *Used = Tiles[N].get()) {
    publish(*Used);
    for (StringRef Warning : Used->Warnings)
      warn(Warning);
    if (std::exchange(Used->Exchange.HasAddressedWords, false))
      Addressing.set(N);
    for (unsigned Sender : Used->Exchange.Senders)
      Heard.set(Sender);
    Used->Exchange.Senders.clear();
  }
  const Tile &T = view(N);
  Sync.update(N, T);
  Runnable[N] = T.canProgress();
  Excepted[N] = T.NewExceptions;
  Stalled[N] = T.Exchange.Stalled;
}

void Simulator::Impl::release(ArrayRef<unsigned> Members) {
  Hist.flush();
  HasReleased = true;
  uint64_t When = 0;
  bool Consensus = true, SpansDevice = true;
  SmallVector<uint64_t> Arrivals;
  for (unsigned N : Members) {
    auto [Cycle, Vote] = getArrival(*Tiles[N]);
    When = std::max(When, Cycle);
    Consensus &= Vote;
    SpansDevice &= Tiles[N]->Syncing != SyncZone::INTERNAL ||
                   Tiles[N]->Csr[scsr::ANS_DCOUNT];
    Arrivals.push_back(Cycle);
  }
  uint64_t *Median = &Arrivals[(Arrivals.size() - 1) / 2];
  std::nth_element(Arrivals.begin(), Median, Arrivals.end());
  // A snapshot must not have some tiles before the barrier and some after it.
  for (unsigned N : Members) {
    awaitBarrier(*Tiles[N], When);
    Hist.noteGrowth(N);
    Hist.makeRoom();
  }
  for (unsigned N : Members)
    if (!Hist.passBarrier(N))
      passBarrier(*Tiles[N], When, Consensus, *Median, SpansDevice);
  for (unsigned N : Members) {
    // Leaving the barrier may have taken a break.
    if (Journal *Log = Tiles[N]->History.Log)
      Log->sync(*Tiles[N]);
    trimSent(*Tiles[N], When, SpansDevice);
    update(N);
  }
  for (unsigned N : Members)
    if (const ExchangeState &Own = Tiles[N]->Exchange;
        (Addressing[N] || Heard[N]) && Own.Sent.isEmpty() &&
        (!Own.SentAbroad || Own.SentAbroad->isEmpty()))
      checkDelivery(N);
}

void Simulator::Impl::propagate() {
  for (std::vector<unsigned> Members; !(Members = Sync.findComplete()).empty();)
    release(Members);
  for (unsigned N : Stalled.set_bits())
    if (!getAwaitedSender(*Tiles[N])) {
      Hist.flush();
      endStall(*Tiles[N]);
      HasReleased = true;
      update(N);
    }
}

void Simulator::Impl::shareOut(size_t Count, function_ref<void(size_t)> Work) {
  size_t Sharers = std::clamp<size_t>(Count, 1, Threads);
  size_t Batch = divideCeil(Count, 16 * Sharers);
  std::atomic<size_t> Next = 0;
  auto DoSome = [&] {
    for (size_t I; (I = Next.fetch_add(Batch)) < Count;)
      for (size_t End = std::min(I + Batch, Count); I != End; ++I)
        Work(I);
  };

  if (Sharers > 1 && !Pool)
    Pool.emplace(hardware_concurrency(Threads - 1));
  for (size_t I = 1; I < Sharers; ++I)
    Pool->async(DoSome);
  DoSome();
  if (Sharers > 1)
    Pool->wait();
}

bool Simulator::Impl::runRound(Clock::time_point Deadline) {
  // Waking a thread costs about as much as this many instructions.
  constexpr uint64_t WorthSharing = 20000;
  if (!Current)
    Current.emplace(Round::Device{Tiles, TilesPerIPU, Hist, Epoch, EpochCycles},
                    Runnable);
  const size_t Jobs = Current->countJobs();
  auto IsLate = [&] {
    return Deadline != Clock::time_point::max() && Clock::now() >= Deadline;
  };
  auto Run = [&](size_t Index) {
    Current->run(Index, [&] { return Hist.isFull() || IsLate(); });
  };
  while (!Current->isDone()) {
    if (IsLate())
      return false;
    if (LastRoundWork < WorthSharing)
      for_each(seq(Jobs), Run);
    else
      shareOut(Jobs, Run);
    Hist.makeRoom();
  }
  if (Jobs)
    LastRoundWork = Current->getWork();
  endRound();
  return Jobs;
}

void Simulator::Impl::endRound() {
  if (!Current)
    return;
  HasReleased |= Current->hasEndedStall();
  std::vector<unsigned> Numbers = Current->getTiles();
  for (unsigned N : Numbers)
    if (Current->hasRun(N))
      Listening[N] = view(N).Exchange.Input.isListening();
  Current.reset();
  for (unsigned N : Numbers)
    update(N);
  if (!Numbers.empty())
    propagate();
}

// A tile does not wait for the word of the cycle in which it stops. Whether it
// has that word must not depend on the order in which the tiles ran.
bool Simulator::Impl::storeLateWords() {
  if (Listening.none())
    return false;
  for (unsigned N : Listening.set_bits()) {
    Tile *T = Tiles[N].get();
    if (!T || T->Live || T->History.IsReplaying)
      continue;
    T->Exchange.Input.catchUp(*T);
    if (T->History.Log)
      T->History.Log->sync(*T);
    update(N);
  }
  Listening.reset();
  propagate();
  return true;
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
  return std::unique_ptr<Simulator>(new Simulator(std::make_unique<Impl>(O)));
}

const Architecture &Simulator::getArchitecture() const { return Self->Arch; }
unsigned Simulator::getNumIPUs() const { return Self->Ports.size(); }
unsigned Simulator::getTilesPerIPU() const { return Self->TilesPerIPU; }
Port &Simulator::getPort(unsigned IPU) { return Self->Ports[IPU]; }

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
  ++Self->Epoch;
  // Leave room to add a tile's present cycle.
  Self->EpochCycles = std::min(Cycles, UINT64_MAX / 4);
}

std::vector<unsigned> Simulator::advance(Clock::time_point Deadline) {
  Self->Hist.flush();
  Clock::time_point Begin = Clock::now();
  while (Self->runRound(Deadline) || (!isPaused() && Self->storeLateWords()))
    ;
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

bool Simulator::isPaused() const { return Self->Current.has_value(); }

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

std::vector<std::vector<BranchOutcome>>
Simulator::getDivergences(ArrayRef<unsigned> Tiles,
                          ArrayRef<unsigned> Others) const {
  DenseMap<const SharedImage *, BranchLog> Usual;
  auto GetUsual = [&](const Tile &T) -> BranchLog & {
    return Usual.try_emplace(&T.Mem.getShared(), T.Arch.MemoryBase)
        .first->second;
  };
  for (unsigned N : Others)
    GetUsual(Self->view(N)).cover(Self->view(N).Branches);

  std::vector<std::vector<BranchOutcome>> All;
  for (unsigned N : Tiles) {
    const BranchLog &Known = GetUsual(Self->view(N));
    copy_if(Self->view(N).Branches.outcomes(),
            std::back_inserter(All.emplace_back()),
            [&](BranchOutcome B) { return !Known.contains(B); });
  }
  return All;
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
  if (auto Failure = Self->Jit ? Self->Jit->takeFailure() : std::nullopt)
    Self->warn("further code will be interpreted, which is slower: " +
               *Failure);
  Self->checkLastDeliveries();
  return std::exchange(Self->Warnings, {});
}
