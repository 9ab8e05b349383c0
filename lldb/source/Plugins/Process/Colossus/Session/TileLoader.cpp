//===-- TileLoader.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TileLoader.h"
#include "HostedProgram.h"
#include "Plugins/Process/Colossus/PluginSettings.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "ipu/access/Findings.h"
#include "ipu/access/Loading.h"
#include "ipu/analysis/tiles/TileSelection.h"
#include "ipu/image/CodeStructure.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Target/Target.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;
using ipu::TileState;

static llvm::Error CheckAllRun(Executable &executable, ipu::Device &device) {
  if (llvm::Error error =
          executable.GetProgram().checkAllRun(device.spec().tileCount()))
    return llvm::createFileError(executable.GetFile().GetPath(),
                                 std::move(error));
  return llvm::Error::success();
}

llvm::Expected<ExecutablePtr> TileLoader::OpenExecutable(Target &origin) {
  // The file may have been rebuilt since the symbols of a live tile were read.
  if (ProcessPtr process = ProcessColossus::LiveOf(origin.shared_from_this()))
    return m_parts.tiles.GetExecutable(process->GetTile());
  std::lock_guard<std::mutex> guard(m_mutex);
  if (llvm::Error error =
          Executable::Open(origin, m_last_opened).moveInto(m_last_opened))
    return error;
  const ipu::Program &program = m_last_opened->GetProgram();
  if (llvm::Error error = m_device.spec().checkRuns(program.getArchitecture()))
    return error;
  if (getTilesWithImages(program, m_device.tiles()).empty())
    return ipu::makeError("{0} has no member for {1}", m_last_opened->GetFile(),
                          m_device.tiles().describe());
  return m_last_opened;
}

llvm::Expected<TileSet> TileLoader::GetTilesFor(Target &origin) {
  llvm::Expected<ExecutablePtr> executable = OpenExecutable(origin);
  if (!executable)
    return executable.takeError();
  return getTilesWithImages((*executable)->GetProgram(), m_device.tiles());
}

/// Those of the tiles whose code is not the program's, found in one read.
static llvm::Expected<TileSet> FindOtherCode(ipu::Device &device,
                                             const TileSet &tiles,
                                             const ipu::Program &program) {
  uint32_t begin = UINT32_MAX, end = 0;
  for (unsigned tile : tiles) {
    for (ipu::Image::Range code : program.getImage(tile)->getCodeRanges()) {
      begin = std::min(begin, code.Begin);
      end = std::max(end, code.End);
    }
  }
  TileSet others;
  if (begin >= end)
    return others;
  // A card is read a word at a time, which would take minutes for a chip.
  if (device.spec().Kind == ipu::DeviceKind::Card)
    end = std::min(end, begin + 256);
  llvm::Expected<std::vector<uint8_t>> found =
      device.readMemory(tiles, begin, end - begin);
  if (!found)
    return found.takeError();
  for (auto [row, tile] : llvm::enumerate(tiles)) {
    std::shared_ptr<const ipu::Image> image = program.getImage(tile);
    for (ipu::Image::Range code : image->getCodeRanges()) {
      if (code.Begin >= end)
        break;
      std::vector<uint8_t> expected(std::min(code.End, end) - code.Begin);
      image->read(code.Begin, expected);
      if (!std::equal(expected.begin(), expected.end(),
                      &(*found)[row * (end - begin) + code.Begin - begin]))
        others.insert(tile);
    }
  }
  return others;
}

llvm::Error TileLoader::WarnOfOtherCode(const TileSet &tiles,
                                        Executable &executable) {
  constexpr unsigned tiles_per_read = 128;
  TileSet others;
  for (TileSet left = tiles; !left.empty();) {
    TileSet some =
        left & TileSet::range(left.front(), left.front() + tiles_per_read);
    left -= some;
    llvm::Expected<TileSet> found =
        FindOtherCode(m_device, some, executable.GetProgram());
    if (!found)
      return found.takeError();
    others |= *found;
  }
  if (!others.empty())
    m_parts.connection.Warn(llvm::formatv(
        "the code on {0} is not that of {1}, so symbols and lines may "
        "be wrong",
        others.describe(), executable.GetFile()));
  return llvm::Error::success();
}

llvm::Expected<ProcessPtr> TileLoader::Attach(Target &origin,
                                              const TileSet &tiles) {
  if (TileSet taken = tiles & m_parts.tiles.GetLive(); !taken.empty())
    return ipu::makeError("already attached to {0}", taken.describe());
  llvm::Expected<ExecutablePtr> executable = OpenExecutable(origin);
  if (!executable)
    return executable.takeError();
  const ipu::Program &program = (*executable)->GetProgram();
  if (TileSet bare = tiles - getTilesWithImages(program, tiles); !bare.empty())
    return ipu::makeError("{0} has no member for {1}", (*executable)->GetFile(),
                          bare.describe());
  if (m_parts.connection.GetCoreNotes()) {
    if (llvm::Error error = AttachToCore(origin, tiles))
      return error;
    return ProcessColossus::Of(m_parts.tiles.GetTargets().Find(tiles.front()));
  }

  // Once a program is over, its tiles must not hold up the next one's barriers.
  TileSet exited = m_device.tilesIn(TileState::Exited);
  TileSet unused = exited | m_device.tilesIn(TileState::Idle);
  if (!(tiles & unused).empty())
    if (llvm::Error error = CheckAllRun(**executable, m_device))
      return error;
  if (unused == m_device.tiles())
    if (llvm::Error error = Unload(exited))
      return error;

  Args run_arguments;
  origin.GetRunArguments(run_arguments);
  std::vector<std::string> arguments = {(*executable)->GetFile().GetPath()};
  for (const Args::ArgEntry &entry : run_arguments)
    arguments.push_back(entry.ref().str());

  if (llvm::Error error = Unload(tiles & unused))
    return error;
  if (llvm::Error error = Load(tiles & unused, **executable, arguments))
    return error;
  TileSet were_running = tiles - unused;
  if (llvm::Error error = adoptProgram(m_device, were_running, program))
    return error;
  if (llvm::Error error = m_device.interrupt(tiles))
    return error;
  m_parts.events.Dispatch();
  if (llvm::Error error = WarnOfOtherCode(were_running, **executable))
    return error;
  return FinishAttach(origin, *executable, tiles, were_running);
}

llvm::Expected<ProcessPtr>
TileLoader::Launch(Target &origin, std::vector<std::string> arguments,
                   bool stop_at_entry, std::shared_ptr<HostedProgram> host) {
  llvm::Expected<ExecutablePtr> executable = OpenExecutable(origin);
  if (!executable)
    return executable.takeError();
  const ipu::Program &program = (*executable)->GetProgram();
  TileSet tiles = m_device.tiles();
  const ipu::DeviceSpec &spec = m_device.spec();
  if (llvm::Error error =
          stop_at_entry ? spec.checkLoads(tiles, program.getArchitecture())
                        : spec.checkStarts())
    return error;
  llvm::StringRef wanted = host ? "all" : PluginSettings::Get().GetRunTiles();
  llvm::Expected<TileSet> chosen =
      selectTiles(m_device, wanted, tiles, /*IsToLoad=*/true);
  if (!chosen)
    return chosen.takeError();
  if (getTilesWithImages(program, *chosen).empty())
    return ipu::makeError("'{0}' names no tile that has a program to run",
                          wanted);
  if (llvm::Error error = CheckAllRun(**executable, m_device))
    return error;
  if (llvm::Error error = m_parts.runs.Interrupt(tiles))
    return error;
  if (llvm::Error error = Unload(tiles))
    return error;
  tiles = getTilesWithImages(program, *chosen);
  if (llvm::Error error = Load(tiles, **executable, arguments))
    return error;
  m_parts.connection.SetHost(host);
  if (host)
    host->Serve(m_device, tiles);
  if (host && stop_at_entry)
    if (llvm::Error error = host->RunToFirstRun(
            m_parts.connection.GetDebugger(), m_device, m_parts.events, tiles))
      return error;
  // A tile that has not stopped yet hits a breakpoint at its entry.
  if (stop_at_entry)
    if (llvm::Error error = m_device.interrupt(tiles))
      return error;
  return FinishAttach(origin, *executable, tiles, {});
}

llvm::Error TileLoader::Load(const TileSet &tiles, Executable &executable,
                             const std::vector<std::string> &arguments) {
  bool interrupted = false;
  auto monitor = [&](unsigned tile) -> llvm::Error {
    interrupted = m_parts.connection.GetDebugger().InterruptRequested();
    return interrupted ? ipu::makeError("interrupted at tile {0}", tile)
                       : llvm::Error::success();
  };
  if (llvm::Error error = loadProgram(m_device, tiles, executable.GetProgram(),
                                      arguments, monitor))
    return llvm::joinErrors(std::move(error),
                            m_device.unload(interrupted ? tiles : TileSet()));
  // Attaching must not find a program that lacks its inputs.
  if (llvm::Error error = m_parts.inputs.Load(executable.GetFile(), tiles))
    return llvm::joinErrors(std::move(error), m_device.unload(tiles));
  return llvm::Error::success();
}

llvm::Error TileLoader::Unload(const TileSet &tiles) {
  m_parts.tiles.EndProcesses(tiles & m_parts.tiles.GetAll(), eStateExited);
  if (llvm::Error error = m_parts.breakpoints.Lift(tiles))
    return error;
  m_parts.reasons.ClearNotes(tiles);
  m_parts.inspector.Clear();
  m_parts.tiles.Forget(tiles);
  return m_device.unload(tiles);
}

llvm::Expected<ProcessPtr>
TileLoader::FinishAttach(Target &origin, ExecutablePtr executable,
                         const TileSet &tiles, const TileSet &were_running) {
  llvm::Expected<ProcessPtr> first =
      m_parts.tiles.Add(origin, executable, tiles, were_running);
  if (!first)
    return first.takeError();
  m_parts.breakpoints.Place(tiles);
  if (llvm::Error error = m_parts.tiles.Select(tiles.front()))
    return error;
  return *first ? *first : m_parts.tiles.FindProcess(tiles.front());
}

llvm::Error TileLoader::AttachToCore(Target &origin, const TileSet &tiles) {
  llvm::Expected<ExecutablePtr> executable = OpenExecutable(origin);
  if (!executable)
    return executable.takeError();
  if (llvm::Error error =
          adoptProgram(m_device, tiles, (*executable)->GetProgram()))
    return error;
  if (llvm::Error error =
          FinishAttach(origin, *executable, tiles, {}).takeError())
    return error;
  for (unsigned tile : tiles &m_device.tilesIn(TileState::Exited))
    if (ProcessPtr process = m_parts.tiles.FindProcess(tile))
      process->Refresh();
  return llvm::Error::success();
}

/// The cycles that the tiles' workers need to finish their `rpt` loops.
static uint64_t CountCyclesInLoops(ipu::Device &device, const TileSet &tiles) {
  auto statuses = llvm::expectedToStdOptional(device.status(tiles));
  if (!statuses)
    return 0;
  uint64_t most = 0;
  for (auto [tile, status] : llvm::zip(tiles, *statuses))
    for (const ipu::ContextStatus &context : status.Contexts)
      if (auto loop = context.Loop ? ipu::findLoopAround(*device.program(tile),
                                                         context.PC)
                                   : std::nullopt)
        most = std::max<uint64_t>(most, context.Loop.left() * loop->size());
  return most * ipu::NumWorkers;
}

llvm::Error TileLoader::Detach(const TileSet &tiles, bool resume) {
  if (llvm::Error error = m_parts.runs.Interrupt(tiles))
    return error;
  if (llvm::Error error = m_parts.breakpoints.Lift(tiles))
    return error;
  if (llvm::Error error = m_parts.inputs.Lift(tiles))
    return error;
  m_parts.reasons.ClearNotes(tiles);
  if (llvm::Error error = m_parts.tiles.Detach(tiles))
    return error;
  if (!resume || llvm::errorToBool(m_device.spec().checkResumes()))
    return llvm::Error::success();
  // A card's program has a host of its own to serve it.
  if (m_device.spec().Kind == ipu::DeviceKind::Card)
    return m_device.unload(tiles);
  // Nobody would hear of a finding, and it would hold the tile for ever.
  if (ipu::Simulation *simulation = m_device.simulation())
    if (llvm::Error error = simulation->changeChecks(
            tiles, {/*Enable=*/0, /*Disable=*/ipu::AllChecks}))
      return error;
  return m_parts.events.Release(
      tiles - m_device.tilesIn(TileState::Exited) -
          m_device.tilesIn(TileState::Faulted),
      llvm::SaturatingAdd(PluginSettings::Get().GetSettleCycles(),
                          CountCyclesInLoops(m_device, tiles)));
}
