//===-- HostedProgram.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HostedProgram.h"
#include "EventThread.h"
#include "ipu/access/ChipRun.h"
#include "ipu/access/Loading.h"
#include "ipu/image/GraphMap.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Host/HostInfo.h"

using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;

namespace {
/// Tells the host once its tiles have exited, whatever command ran them.
class GraphHost : public ipu::Host {
public:
  GraphHost(std::shared_ptr<ipu::HostLink> link, ipu::Device &device,
            TileSet tiles)
      : m_link(std::move(link)), m_device(device), m_tiles(std::move(tiles)) {}

  llvm::Expected<Reply> serve(std::vector<ipu::HostMessage> from_tiles,
                              bool stalled) override {
    if (stalled && (m_tiles - m_device.tilesIn(ipu::TileState::Exited)).empty())
      m_link->endGraph();
    llvm::Expected<Reply> reply = m_link->serve(std::move(from_tiles), stalled);
    if (reply && m_link->isAbandoned() && !std::exchange(m_has_said, true)) {
      m_link->endGraph();
      return ipu::makeError("the host program has left its graph in the middle "
                            "of a run");
    }
    return reply;
  }

private:
  const std::shared_ptr<ipu::HostLink> m_link;
  ipu::Device &m_device;
  const TileSet m_tiles;
  bool m_has_said = false;
};

/// Runs tiles that have no process yet.
class EarlyRun : public ipu::ChipRun {
public:
  EarlyRun(Debugger &debugger, ipu::Device &device, EventThread &events)
      : ChipRun(device), m_debugger(debugger), m_events(events) {}

private:
  TileSet takeStops() override { return m_events.TakeGroupStops(); }
  bool cancelled() override { return m_debugger.InterruptRequested(); }

  Debugger &m_debugger;
  EventThread &m_events;
};
} // namespace

llvm::Expected<std::shared_ptr<HostedProgram>>
HostedProgram::Start(Debugger &debugger, ipu::HostLaunch launch,
                     std::optional<ipu::DeviceSpec> like,
                     HostedProgram *earlier) {
  auto program = std::make_shared<HostedProgram>();
  const FileSpec &file = program->m_file = FileSpec(launch.Path);
  program->m_like = std::move(like);
  if (earlier) {
    earlier->m_process.reset();
    program->m_folder = earlier->m_folder;
  } else if (llvm::Error error =
                 ipu::TemporaryFolder::create().moveInto(program->m_folder)) {
    return error;
  }
  program->m_graph_file =
      FileSpec((program->m_folder->path() + "/" +
                file.GetFilename().GetStringRef() + ".graph")
                   .str());
  if (llvm::Error error =
          ipu::HostProcess::start(std::move(launch),
                                  HostInfo::GetShlibDir().GetPath(),
                                  program->m_like)
              .moveInto(program->m_process))
    return error;
  if (llvm::Error error =
          program->AwaitNext([&] { return debugger.InterruptRequested(); }))
    return error;
  if (program->m_status)
    return ipu::makeError("{0} exited with status {1} before it loaded a graph",
                          file.GetFilename(), *program->m_status);
  if (!program->m_next)
    return ipu::makeError("interrupted");
  return program;
}

llvm::Error HostedProgram::AwaitNext(llvm::function_ref<bool()> cancelled) {
  if (m_next || m_status || !m_process)
    return llvm::Error::success();
  ipu::HostLink &link = *m_process->getLink();
  if (llvm::Error error = link.awaitGraph(cancelled).moveInto(m_next))
    return error;
  if (link.isGone())
    m_status = m_process->wait(cancelled);
  return llvm::Error::success();
}

llvm::Expected<ipu::DeviceSpec> HostedProgram::TakeNextGraph() {
  const ipu::HostGraph graph = *std::exchange(m_next, std::nullopt);
  if (llvm::Error error = llvm::writeToOutput(m_graph_file.GetPath(),
                                              [&](llvm::raw_ostream &os) {
                                                os << graph.Container;
                                                return llvm::Error::success();
                                              }))
    return error;
  return graph.chooseDevice(m_like);
}

void HostedProgram::Serve(ipu::Device &device, const TileSet &tiles) {
  m_process->getLink()->attach(device);
  device.setHost(
      std::make_shared<GraphHost>(m_process->getLink(), device, tiles));
}

llvm::Error HostedProgram::RunToFirstRun(Debugger &debugger,
                                         ipu::Device &device,
                                         EventThread &events,
                                         const TileSet &tiles) {
  auto change_breaks = [&](auto change) -> llvm::Error {
    for (const ipu::ImageGroup &group : groupByImage(tiles, device))
      if (const ipu::GraphMap *graph = group.Code->getGraph())
        if (llvm::Error error =
                (device.*change)(group.Tiles, graph->getGlobals().BeginRun,
                                 ipu::BreakKind::Trap))
          return error;
    return llvm::Error::success();
  };
  if (llvm::Error error = change_breaks(&ipu::Device::addBreak))
    return error;
  if (llvm::Error error = events.BeginGroup(tiles))
    return error;
  llvm::Expected<ipu::ChipRun::Result> result =
      EarlyRun(debugger, device, events).run(tiles);
  llvm::Error error = llvm::joinErrors(
      result.takeError(), change_breaks(&ipu::Device::removeBreak));
  if (!error)
    error = dismissStops(device, result->Causes -
                                     device.tilesIn(ipu::TileState::Faulted));
  events.TakeGroupStops();
  events.EndGroup();
  if (!error && result->Kind == ipu::ChipRun::Result::Ended)
    return ipu::makeError("{0} gave its graph up before any Engine::run",
                          m_file.GetFilename());
  return error;
}
