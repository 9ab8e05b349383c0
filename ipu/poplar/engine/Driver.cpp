//===-- Driver.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/engine/Driver.h"
#include "ipu/image/GraphMap.h"
#include "ipu/poplar/engine/Printing.h"
#include "ipu/poplar/lower/Leaves.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Endian.h"

using namespace poplar;
using namespace poplar::core;
using llvm::support::endian::read32le;
using llvm::support::endian::write32le;

Driver::Driver(std::shared_ptr<const CompiledGraph> Given, double Timeout,
               bool Prefetches)
    : Compiled(std::move(Given)), Timeout(Timeout) {
  for (const stored::Endpoint &Info : getGraph().endpoints())
    Ends.emplace_back(Info, getGraph().replicas(), Prefetches);
}

HostEnding &Driver::findEnd(StringRef Name, llvm::StringRef Noun,
                            llvm::ArrayRef<stored::Endpoint::Kind> Kinds) {
  constexpr size_t MostListed = 20;
  std::vector<llvm::StringRef> Others;
  for (HostEnding &End : Ends) {
    if (!llvm::is_contained(Kinds, End.getInfo().kind()))
      continue;
    if (End.getInfo().name() == toLLVM(Name))
      return End;
    if (Others.size() < MostListed)
      Others.push_back(End.getInfo().name());
  }
  fail<stream_connection_error>(
      "there is no {0} '{1}'; the graph has {2}", Noun, toLLVM(Name),
      Others.empty() ? "none" : "'" + llvm::join(Others, "', '") + "'");
}

void Driver::load(const Target &Shape, DeviceState &Dev) {
  const stored::Graph &Graph = getGraph();
  const unsigned IPUs = Graph.ipus() * Graph.replicas();
  if (!getArchitecture(Shape).canRun(
          *ipu::Architecture::fromName(Graph.architecture())) ||
      Shape.getNumIPUs() < IPUs ||
      Shape.getTilesPerIPU() < Graph.tiles_per_ipu())
    fail<runtime_error>("the graph is for {0} {1} of {2} tiles, and the device "
                        "is {3} {4} of {5}",
                        IPUs, Graph.architecture(), Graph.tiles_per_ipu(),
                        Shape.getNumIPUs(), getArchitecture(Shape).Name,
                        Shape.getTilesPerIPU());
  if (IsRunning)
    fail<runtime_error>("an engine cannot be loaded by one of its callbacks");
  updateProfile().restart();
  Loaded.reset();
  if (std::shared_ptr<Session> Other = Dev.Loaded.lock())
    Other->displace();

  ipu::link::Load Request;
  Request.set_container(Compiled->makeContainer());
  Request.set_architecture(Shape.getTargetArchString());
  Request.set_ipus(IPUs);
  Request.set_tiles_per_ipu(Graph.tiles_per_ipu());
  Request.set_timeout(Timeout);
  for (unsigned Replica = 0; Replica != Graph.replicas(); ++Replica) {
    // The number of no program.
    ipu::link::Pipe &Last = *Request.add_farewell();
    Last.set_tile(getLead(Replica));
    Last.set_data(std::string(4, '\xff'));
  }
  Dev.Loaded = Loaded = std::make_shared<Session>(std::move(Request));
  for (unsigned Replica = 0; Replica != Graph.replicas(); ++Replica)
    for (const stored::Tile &T : Graph.tiles())
      llvm::copy(T.tables(),
                 Loaded->send(getTile(Replica, T.number()), T.tables().size()));
  serve();
  Profile.skip(Loaded->getProfile());
}

void Driver::run(unsigned Index) {
  if (!Loaded || Loaded->isOver())
    fail<runtime_error>(
        Loaded ? "the engine is no longer loaded, since a run has failed or "
                 "its device was taken: use load again"
               : "the engine is not loaded: use load first");
  if (IsRunning)
    fail<runtime_error>("an engine cannot be used by one of its callbacks");
  for (unsigned End : getGraph().programs(Index).endpoints())
    Ends[End].checkConnected();
  for (unsigned Replica = 0; Replica != getGraph().replicas(); ++Replica)
    write32le(Loaded->send(getLead(Replica), 4), Index);
  serve();
}

/// Published programs have such vertices, so Poplar goes on too (inferred).
void Driver::warnOfFalse(unsigned Tile, uint32_t Notice) {
  const uint32_t Phase = Notice & ~NOTICE_OF_FALSE;
  if (FalsePhases.insert(Phase).second)
    std::cerr << "poplar: warning: on tile " << Tile << ", a vertex of "
              << readMap(getGraph())->namePhase(Phase) << " returned false\n";
}

void Driver::serve() {
  IsRunning = true;
  // After an exception, the tiles are in the middle of their program.
  auto Finish = llvm::make_scope_exit([&] {
    if (std::exchange(IsRunning, false))
      Loaded->close();
  });
  // In turns, so that a callback hears from the replicas in order.
  auto All = llvm::seq(getGraph().replicas());
  for (std::vector<unsigned> Busy(All.begin(), All.end()); !Busy.empty();) {
    for (unsigned Replica : std::exchange(Busy, {})) {
      const unsigned Lead = getLead(Replica);
      uint32_t Notice = read32le(Loaded->receive(Lead, 4).data());
      if (Notice & NOTICE_OF_FALSE) {
        warnOfFalse(Lead, Notice);
        Notice = read32le(Loaded->receive(Lead, 4).data());
      }
      if (Notice == ReadyNotice)
        continue;
      if (Notice > unsigned(getGraph().steps_size()))
        fail<application_runtime_error>(
            "tile {0} asks for a step that the graph does not have, so a "
            "vertex has overwritten its tables: try ipu-run --check",
            Lead);
      serve(getGraph().steps(Notice - 1), Replica);
      Busy.push_back(Replica);
    }
  }
  // Every transfer has been taken, so the other tiles can only have sent this.
  for (unsigned Tile : Loaded->findUnread())
    warnOfFalse(Tile, read32le(Loaded->receive(Tile, 4).data()));
  Loaded->rest();
  IsRunning = false;
}

static size_t getShareSize(const stored::Share &Share) {
  size_t Size = 0;
  for (int I = 0; I != Share.runs_size(); I += 3)
    Size += Share.runs(I + 1);
  return Size;
}

void Driver::serve(const stored::HostStep &Step, unsigned Replica) {
  std::vector<Bytes> Reads, Writes;
  for (const stored::Transfer &Transfer : Step.reads()) {
    Bytes &Whole = Reads.emplace_back(Transfer.size());
    for (const stored::Share &Share : Transfer.shares()) {
      const char *Next =
          Loaded->receive(getTile(Replica, Share.tile()), getShareSize(Share))
              .data();
      for (const uint64_t *Run = Share.runs().data(),
                          *End = Run + Share.runs_size();
           Run != End; Next += Run[1], Run += 3)
        for (uint64_t Repeat = 0; Repeat != Run[2]; ++Repeat)
          std::copy_n(Next, Run[1], &Whole[Run[0] + Repeat * Run[1]]);
    }
  }
  if (Step.has_print()) {
    *PrintStream << printTensor(Step.print(), Reads.front().data())
                 << std::flush;
    return;
  }

  for (const stored::Transfer &Transfer : Step.writes())
    Writes.emplace_back(Transfer.size());
  Ends[Step.endpoint()].serve(Replica, Reads, Writes);
  if (Loaded->isOver())
    fail<runtime_error>("a callback has taken the device from its own engine");
  for (auto [Transfer, Whole] : llvm::zip(Step.writes(), Writes)) {
    for (const stored::Share &Share : Transfer.shares()) {
      char *Next =
          Loaded->send(getTile(Replica, Share.tile()), getShareSize(Share));
      for (int I = 0; I != Share.runs_size(); I += 3)
        Next = std::copy_n(&Whole[Share.runs(I)], Share.runs(I + 1), Next);
    }
  }
}

ExecutionProfile &Driver::updateProfile() {
  if (Loaded && !Loaded->isOver() && !IsRunning)
    Profile.update(Loaded->getProfile());
  else if (Loaded && Loaded->LastProfile)
    Profile.update(*std::exchange(Loaded->LastProfile, {}));
  return Profile;
}
