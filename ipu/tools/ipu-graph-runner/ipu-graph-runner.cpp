//===-- ipu-graph-runner.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The device of a Poplar program that was started by itself. It runs one graph,
// here or on $IPU_SERVER.

#include "ipu/access/ChipRun.h"
#include "ipu/access/Loading.h"
#include "ipu/access/remote/Remote.h"
#include "ipu/analysis/diagnosis/Diagnosis.h"
#include "ipu/poplar/link/HostLink.h"
#include "ipu/support/Printable.h"
#include "llvm/Support/InitLLVM.h"
#include <csignal>
#include <unistd.h>

using namespace ipu;
using namespace llvm;

namespace {
class GraphRun : public ChipRun {
public:
  GraphRun(Device &Dev, HostLink &Link) : ChipRun(Dev), Link(Link) {}

private:
  TileSet takeStops() override;
  bool cancelled() override { return Link.isAbandoned() || Link.hasTimedOut(); }

  HostLink &Link;
  TerminalFilter Filters[2];
};
} // namespace

TileSet GraphRun::takeStops() {
  DeviceEvents Events = Dev.takeEvents();
  for (const TileOutput &Output : Events.Output) {
    raw_fd_ostream &OS = Output.IsError ? errs() : outs();
    OS << (OS.is_displayed() ? Filters[Output.IsError].filter(Output.Bytes)
                             : Output.Bytes);
    OS.flush();
    // The host program finds that out for itself, as with its own printf.
    OS.clear_error();
  }
  return Events.Stopped;
}

static Expected<std::unique_ptr<Device>> openDevice(const HostGraph &Graph) {
  DeviceSpec Spec = Graph.chooseDevice(
      expectedToOptional(DeviceSpec::parse(getenv(DeviceVariable))));
  if (!StringRef(getenv("IPU_SERVER")).empty())
    return connectToDevice(Spec.Name);
  Spec.EpochCycles = 65536;
  return Device::open(Spec);
}

/// Returns the diagnosis, unless the tiles exit.
static Expected<std::string> runGraph(const HostGraph &Graph,
                                      const std::shared_ptr<HostLink> &Link) {
  auto Code =
      Program::create(MemoryBuffer::getMemBuffer(Graph.Container, "graph.a"));
  if (!Code)
    return Code.takeError();
  Expected<std::unique_ptr<Device>> Opened = openDevice(Graph);
  if (!Opened)
    return Opened.takeError();
  Device &Dev = **Opened;
  Dev.setLog(Log(LogLevel::Warning, [](StringRef Line) { errs() << Line; }));
  const TileSet Tiles = getTilesWithImages(**Code, Dev.tiles());
  // A server's device may have what its last user left.
  if (Error E = Dev.unload(Dev.tiles()))
    return E;
  if (Error E = loadProgram(Dev, Tiles, **Code, {}))
    return E;
  Dev.setHost(Link);
  Link->attach(Dev);

  Expected<ChipRun::Result> End = GraphRun(Dev, *Link).run(Tiles);
  if (!End)
    return End.takeError();
  std::string Text;
  if (End->Kind != ChipRun::Result::Ended && !Link->isAbandoned()) {
    UnwinderCache Unwinders;
    Expected<Diagnosis> Why =
        diagnose(Dev, Unwinders, {Tiles, Link->hasTimedOut()},
                 [](unsigned) { return Error::success(); });
    if (!Why)
      return Why.takeError();
    raw_string_ostream OS(Text);
    Why->print(OS);
  }
  if (Error E = Dev.unload(Tiles))
    return E;
  return Text;
}

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv, /*InstallPipeSignalExitHandler=*/false);
  std::signal(SIGPIPE, SIG_IGN);
  std::optional<Socket> Inherited = Socket::takeInherited();
  if (!Inherited) {
    errs() << "this is a part of libpoplar, and is not run by hand\n";
    return 1;
  }
  auto Link = std::make_shared<HostLink>(std::move(*Inherited));
  ExitOnError Check("ipu-graph-runner: ");
  if (std::optional<HostGraph> Graph =
          Check(Link->awaitGraph([] { return false; }))) {
    Expected<std::string> Why = runGraph(*Graph, Link);
    if (Why)
      Link->endGraph(*Why, /*IsDiagnosis=*/!Why->empty());
    else
      Link->endGraph(toString(Why.takeError()));
  }
  return 0;
}
