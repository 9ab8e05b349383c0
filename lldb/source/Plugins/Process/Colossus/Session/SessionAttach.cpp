//===-- SessionAttach.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// How a session attaches to tiles, and gives them processes.

#include "ChipBreakpoints.h"
#include "Plugins/Process/Colossus/PluginSettings.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "ProgramInputs.h"
#include "Session.h"
#include "ipu/access/Loading.h"
#include "ipu/analysis/tiles/TileSelection.h"
#include "ipu/support/Errors.h"
#include "lldb/Breakpoint/BreakpointLocation.h"
#include "lldb/Breakpoint/Watchpoint.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Core/Module.h"
#include "lldb/Target/Target.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;
using ipu::TileState;

static Session::ProcessPtr GetLiveProcess(Target &target) {
  Session::ProcessPtr process = ProcessColossus::From(target.GetProcessSP());
  return process && process->IsAlive() ? process : nullptr;
}

static llvm::Error CheckAllRun(Executable &executable, ipu::Device &device) {
  if (llvm::Error error =
          executable.GetProgram().checkAllRun(device.spec().tileCount()))
    return llvm::createFileError(executable.GetFile().GetPath(),
                                 std::move(error));
  return llvm::Error::success();
}

llvm::Expected<Session::ExecutablePtr> Session::OpenExecutable(Target &origin) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  // The file may have been rebuilt since the symbols of a live tile were read.
  if (ProcessPtr process = GetLiveProcess(origin))
    return m_executables[process->GetTile()];
  if (llvm::Error error =
          Executable::Open(origin, m_last_opened).moveInto(m_last_opened))
    return error;
  const ipu::Program &program = m_last_opened->GetProgram();
  if (llvm::Error error = m_device->spec().checkRuns(program.getArchitecture()))
    return error;
  if (getTilesWithImages(program, m_device->tiles()).empty())
    return ipu::makeError("{0} has no member for {1}", m_last_opened->GetFile(),
                          m_device->tiles().describe());
  return m_last_opened;
}

llvm::Expected<TileSet> Session::GetTilesFor(Target &origin) {
  llvm::Expected<ExecutablePtr> executable = OpenExecutable(origin);
  if (!executable)
    return executable.takeError();
  return getTilesWithImages((*executable)->GetProgram(), m_device->tiles());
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

llvm::Error Session::WarnOfOtherCode(const TileSet &tiles,
                                     Executable &executable) {
  constexpr unsigned tiles_per_read = 128;
  TileSet others;
  for (TileSet left = tiles; !left.empty();) {
    TileSet some =
        left & TileSet::range(left.front(), left.front() + tiles_per_read);
    left -= some;
    llvm::Expected<TileSet> found =
        FindOtherCode(*m_device, some, executable.GetProgram());
    if (!found)
      return found.takeError();
    others |= *found;
  }
  if (!others.empty())
    Warn(llvm::formatv(
        "the code on {0} is not that of {1}, so symbols and lines may "
        "be wrong",
        others.describe(), executable.GetFile()));
  return llvm::Error::success();
}

llvm::Expected<Session::ProcessPtr> Session::Attach(Target &origin,
                                                    const TileSet &tiles) {
  if (TileSet taken = tiles & GetLive(); !taken.empty())
    return ipu::makeError("already attached to {0}", taken.describe());
  llvm::Expected<ExecutablePtr> executable = OpenExecutable(origin);
  if (!executable)
    return executable.takeError();
  const ipu::Program &program = (*executable)->GetProgram();
  if (TileSet bare = tiles - getTilesWithImages(program, tiles); !bare.empty())
    return ipu::makeError("{0} has no member for {1}", (*executable)->GetFile(),
                          bare.describe());
  if (m_core_notes) {
    if (llvm::Error error = AttachToCore(origin, tiles))
      return error;
    return ProcessColossus::Of(m_targets.Find(tiles.front()));
  }

  // Once a program is over, its tiles must not hold up the next one's barriers.
  TileSet exited = m_device->tilesIn(TileState::Exited);
  TileSet unused = exited | m_device->tilesIn(TileState::Idle);
  if (!(tiles & unused).empty())
    if (llvm::Error error = CheckAllRun(**executable, *m_device))
      return error;
  if (unused == m_device->tiles())
    if (llvm::Error error = Reset(exited))
      return error;

  Args run_arguments;
  origin.GetRunArguments(run_arguments);
  std::vector<std::string> arguments = {(*executable)->GetFile().GetPath()};
  for (const Args::ArgEntry &entry : run_arguments)
    arguments.push_back(entry.ref().str());

  if (llvm::Error error = Reset(tiles & unused))
    return error;
  if (llvm::Error error = Load(tiles & unused, **executable, arguments))
    return error;
  TileSet were_running = tiles - unused;
  if (llvm::Error error = adoptProgram(*m_device, were_running, program))
    return error;
  if (llvm::Error error = m_device->interrupt(tiles))
    return error;
  m_events->Dispatch();
  if (llvm::Error error = WarnOfOtherCode(were_running, **executable))
    return error;
  return CreateProcesses(origin, *executable, tiles, were_running);
}

llvm::Expected<Session::ProcessPtr>
Session::Launch(Target &origin, std::vector<std::string> arguments,
                bool stop_at_entry) {
  llvm::Expected<ExecutablePtr> executable = OpenExecutable(origin);
  if (!executable)
    return executable.takeError();
  const ipu::Program &program = (*executable)->GetProgram();
  TileSet tiles = m_device->tiles();
  const ipu::DeviceSpec &spec = m_device->spec();
  if (llvm::Error error =
          stop_at_entry ? spec.checkLoads(tiles, program.getArchitecture())
                        : spec.checkStarts())
    return error;
  llvm::StringRef wanted = PluginSettings::Get().GetRunTiles();
  llvm::Expected<TileSet> chosen = selectTiles(*m_device, wanted, tiles);
  if (!chosen)
    return chosen.takeError();
  if (getTilesWithImages(program, *chosen).empty())
    return ipu::makeError("'{0}' names no tile that has a program to run",
                          wanted);
  if (llvm::Error error = CheckAllRun(**executable, *m_device))
    return error;
  if (llvm::Error error = Interrupt(tiles))
    return error;
  if (llvm::Error error = Reset(tiles))
    return error;
  tiles = getTilesWithImages(program, *chosen);
  if (llvm::Error error = Load(tiles, **executable, arguments))
    return error;
  // A tile that has not stopped yet hits a breakpoint at its entry.
  if (stop_at_entry)
    if (llvm::Error error = m_device->interrupt(tiles))
      return error;
  return CreateProcesses(origin, *executable, tiles, {});
}

llvm::Error Session::Load(const TileSet &tiles, Executable &executable,
                          const std::vector<std::string> &arguments) {
  if (llvm::Error error =
          loadProgram(*m_device, tiles, executable.GetProgram(), arguments))
    return error;
  // Attaching must not find a program that lacks its inputs.
  if (llvm::Error error = m_inputs->Load(executable.GetFile(), tiles))
    return llvm::joinErrors(std::move(error), m_device->unload(tiles));
  return llvm::Error::success();
}

/// Forgets everything about the tiles but their targets.
llvm::Error Session::Reset(const TileSet &tiles) {
  EndProcesses(tiles & GetAttached(), eStateExited);
  if (llvm::Error error = m_breakpoints->Lift(tiles))
    return error;
  ClearNotes(tiles);
  m_inspector->Clear();
  {
    std::lock_guard<std::recursive_mutex> guard(m_mutex);
    m_attached -= tiles;
    for (unsigned tile : tiles) {
      m_executables[tile] = nullptr;
      m_deferred[tile] = nullptr;
    }
  }
  return m_device->unload(tiles);
}

llvm::Expected<Session::ProcessPtr>
Session::CreateProcess(Target &target, unsigned tile, bool was_running) {
  // LLDB makes the first process of a core file itself.
  ProcessPtr process = ProcessColossus::From(target.GetProcessSP());
  if (!process || process->GetState() != eStateUnloaded)
    process = ProcessColossus::From(
        target.CreateProcess(m_listener, ProcessColossus::GetPluginNameStatic(),
                             nullptr, /*can_connect=*/false));
  if (!process)
    return ipu::makeError("cannot create a process for tile {0}", tile);
  process->BindToTile(*this, tile, was_running);
  m_events->Register(tile, process);
  return process;
}

llvm::Expected<Session::ProcessPtr>
Session::CreateProcesses(Target &origin, ExecutablePtr executable,
                         const TileSet &tiles, const TileSet &were_running) {
  SpreadBreakpointChanges();
  llvm::Expected<TileTargets::Pattern> pattern = m_targets.MakePattern(origin);
  if (!pattern)
    return pattern.takeError();
  {
    std::lock_guard<std::recursive_mutex> guard(m_mutex);
    for (unsigned tile : tiles)
      m_executables[tile] = executable;
  }

  ProcessPtr first;
  TileSet left = tiles;
  if (!GetLiveProcess(origin)) {
    unsigned tile = m_targets.Adopt(origin, tiles);
    TileTargets::SetModule(origin, GetModule(tile));
    if (llvm::Error error =
            CreateProcess(origin, tile, were_running.contains(tile))
                .moveInto(first))
      return error;
    left.erase(tile);
  }

  TileSet deferred;
  uint64_t count = GetAttached().size() + bool(first);
  for (unsigned tile : left) {
    if (++count > PluginSettings::Get().GetMaxTargets() &&
        !m_targets.Find(tile)) {
      deferred.insert(tile);
      continue;
    }
    llvm::Expected<TargetSP> target =
        m_targets.Provide(tile, **pattern, GetModule(tile));
    if (!target)
      return target.takeError();
    if (llvm::Error error =
            CreateProcess(**target, tile, were_running.contains(tile))
                .takeError())
      return error;
  }
  for (const ipu::ImageGroup &group :
       groupByImage(deferred, executable->GetProgram()))
    Defer(group.Tiles, *pattern);

  {
    std::lock_guard<std::recursive_mutex> guard(m_mutex);
    m_attached |= tiles;
    m_were_running = (m_were_running - tiles) | were_running;
  }
  m_breakpoints->Place(tiles);
  if (llvm::Error error = Select(tiles.front()))
    return error;
  return first ? first : FindProcess(tiles.front());
}

/// Whether LLDB may decide not to stop for a hit.
static bool NeedsReview(const BreakpointOptions &options) {
  return options.GetConditionText() || options.GetIgnoreCount() ||
         options.HasCallback() || options.GetThreadSpecNoCreate() ||
         options.IsAutoContinue() || options.IsOneShot();
}

void Session::Defer(const TileSet &tiles, TileTargets::Pattern pattern) {
  auto deferred = std::make_shared<Deferred>(Deferred{pattern, {}});
  if (pattern->GetBreakpointList().GetSize())
    TileTargets::SetModule(*pattern, GetModule(tiles.front()));
  for (BreakpointSP breakpoint : pattern->GetBreakpointList().Breakpoints()) {
    for (size_t i = 0; i != breakpoint->GetNumLocations(); ++i) {
      BreakpointLocationSP location = breakpoint->GetLocationAtIndex(i);
      if (!location->IsEnabled())
        continue;
      deferred->needs_review |= NeedsReview(breakpoint->GetOptions()) ||
                                NeedsReview(location->GetLocationOptions());
      addr_t address = PlaceBreakpoint(tiles.front(),
                                       location->GetAddress().GetFileAddress());
      ipu::BreakKind kind = breakpoint->IsHardware() ? ipu::BreakKind::Hardware
                                                     : ipu::BreakKind::Trap;
      // A tile that has a target has already said why a break is refused.
      if (llvm::Error error = m_device->addBreak(tiles, address, kind))
        llvm::consumeError(std::move(error));
      else
        deferred->breaks.emplace_back(address, kind);
    }
  }
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  for (unsigned tile : tiles)
    m_deferred[tile] = deferred;
}

void Session::SpreadBreakpointChanges(const TargetSP &target) {
  if (!m_targets.SpreadBreakpointChanges(target.get()))
    return;
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  std::map<std::shared_ptr<Deferred>, TileSet> groups;
  for (auto [tile, deferred] : llvm::enumerate(m_deferred))
    if (deferred)
      groups[deferred].insert(tile);
  for (auto &[old, tiles] : groups) {
    // A device that is lost fails the next command.
    for (auto [address, kind] : old->breaks)
      llvm::consumeError(m_device->removeBreak(tiles, address, kind));
    Defer(tiles, old->pattern);
  }
}

/// Removes the stand-in breaks of \p tile, and returns its pattern if it has
/// any.
llvm::Expected<TileTargets::Pattern> Session::Undefer(unsigned tile) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  std::shared_ptr<Deferred> deferred = std::move(m_deferred[tile]);
  if (!deferred)
    return nullptr;
  for (auto [address, kind] : deferred->breaks)
    if (llvm::Error error = m_device->removeBreak(tile, address, kind))
      return error;
  return deferred->pattern;
}

llvm::Expected<Session::ProcessPtr> Session::GetProcess(unsigned tile) {
  llvm::Expected<TileTargets::Pattern> pattern = Undefer(tile);
  if (!pattern)
    return pattern.takeError();
  if (!*pattern)
    return FindProcess(tile);

  TargetList &list = m_debugger->GetTargetList();
  TargetSP selected = list.GetSelectedTarget();
  llvm::Expected<TargetSP> target =
      m_targets.Provide(tile, **pattern, GetModule(tile));
  list.SetSelectedTarget(selected);
  if (!target)
    return target.takeError();
  llvm::Expected<ProcessPtr> process = CreateProcess(**target, tile, false);
  if (process)
    (*process)->Refresh();
  return process;
}

void Session::Revive(unsigned tile) {
  TargetSP target = m_targets.Find(tile);
  ProcessPtr ended = ProcessColossus::Of(target);
  if (!ended || ended->IsAlive())
    return;
  // LLDB disables these when it lets go of a process.
  std::vector<watch_id_t> watches;
  for (WatchpointSP watch : target->GetWatchpointList().Watchpoints())
    if (watch->IsEnabled())
      watches.push_back(watch->GetID());
  ended->RemoveLeftBreaks();
  std::unique_lock<std::recursive_mutex> lock(m_mutex);
  bool was_running = m_were_running.contains(tile);
  lock.unlock();
  if (llvm::Error error = CreateProcess(*target, tile, was_running).takeError())
    return Warn(llvm::toString(std::move(error)));
  for (watch_id_t id : watches)
    target->EnableWatchpointByID(id);
}

llvm::Expected<Session::ProcessPtr> Session::GetProcessToReview(unsigned tile) {
  std::unique_lock<std::recursive_mutex> lock(m_mutex);
  bool needed = m_deferred[tile] && m_deferred[tile]->needs_review;
  lock.unlock();
  return needed ? GetProcess(tile) : FindProcess(tile);
}

ModuleSP Session::GetModule(unsigned tile) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  return m_executables[tile] ? m_executables[tile]->GetModule(tile) : nullptr;
}
