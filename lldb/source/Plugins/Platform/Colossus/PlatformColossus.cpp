//===-- PlatformColossus.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PlatformColossus.h"
#include "CommandObjectIPU.h"
#include "CoreProcess.h"
#include "HostPlatform.h"
#include "Plugins/ObjectContainer/Colossus/ObjectContainerColossus.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/Session/CoreFiles.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/access/CardFiles.h"
#include "ipu/access/core/Core.h"
#include "ipu/access/remote/Remote.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Core/PluginManager.h"
#include "lldb/Interpreter/CommandInterpreter.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::makeError;
using ipu::TileSet;

LLDB_PLUGIN_DEFINE(PlatformColossus)

static constexpr llvm::StringLiteral g_description =
    "Graphcore IPU devices, with a process for each tile.";

static PlatformSP CreateInstance(bool force, const ArchSpec *arch) {
  if (force || (arch && arch->GetMachine() == llvm::Triple::colossus))
    return std::make_shared<PlatformColossus>();
  return nullptr;
}

void PlatformColossus::Initialize() {
  PluginManager::RegisterPlugin(GetPluginNameStatic(), g_description,
                                CreateInstance, DebuggerInitialize);
  CoreProcess::Initialize();
  ReplaceHostPlatform();
}

void PlatformColossus::Terminate() {
  CoreProcess::Terminate();
  PluginManager::UnregisterPlugin(CreateInstance);
}

void PlatformColossus::DebuggerInitialize(Debugger &debugger) {
  CommandInterpreter &interpreter = debugger.GetCommandInterpreter();
  if (interpreter.CommandExists("ipu"))
    return;
  interpreter.AddCommand("ipu", CreateIPUCommand(interpreter), false);
  auto quit = [](user_id_t, void *baton) {
    if (PlatformColossus *holder = FindHolder(*static_cast<Debugger *>(baton)))
      holder->m_session->Quit();
  };
  debugger.AddDestroyCallback(quit, &debugger);
}

PlatformColossus::~PlatformColossus() {
  if (m_session)
    m_session->StopThreads();
}

llvm::StringRef PlatformColossus::GetDescription() { return g_description; }

std::vector<ArchSpec>
PlatformColossus::GetSupportedArchitectures(const ArchSpec &) {
  std::vector<ArchSpec> specs;
  for (const ipu::Architecture &arch : ipu::Architecture::all())
    specs.push_back(ObjectContainerColossus::GetArchSpec(arch.ELFFlags));
  specs.push_back(ObjectContainerColossus::GetArchSpec(0));
  return specs;
}

PlatformColossus *PlatformColossus::FindHolder(Debugger &debugger) {
  PlatformList &list = debugger.GetPlatformList();
  for (size_t i = 0; i != list.GetSize(); ++i)
    if (PlatformSP platform = list.GetAtIndex(i);
        platform && platform->GetPluginName() == GetPluginNameStatic())
      if (auto *ours = static_cast<PlatformColossus *>(platform.get());
          ours->m_session)
        return ours;
  return nullptr;
}

PlatformColossus *PlatformColossus::GetHolder() const {
  if (m_session)
    return const_cast<PlatformColossus *>(this);
  // LLDB does not tell a platform which debugger it belongs to.
  for (size_t index = 0;
       DebuggerSP debugger = Debugger::GetDebuggerAtIndex(index); ++index) {
    PlatformList &list = debugger->GetPlatformList();
    for (size_t i = 0; i != list.GetSize(); ++i)
      if (list.GetAtIndex(i).get() == this)
        return FindHolder(*debugger);
  }
  return nullptr;
}

llvm::Expected<std::shared_ptr<Session>>
PlatformColossus::GetSession(Debugger &debugger) {
  PlatformColossus *holder = FindHolder(debugger);
  if (!holder)
    return makeError("not connected to a device: use 'platform select "
                     "colossus' and 'platform connect 0'");
  if (llvm::Error error = holder->m_session->BelongTo(debugger))
    return error;
  return holder->m_session;
}

bool PlatformColossus::IsConnected() const { return GetHolder(); }

const char *PlatformColossus::GetHostname() {
  PlatformColossus *holder = GetHolder();
  if (!holder)
    return nullptr;
  return ConstString("device " + holder->m_session->GetDevice().spec().Name)
      .GetCString();
}

void PlatformColossus::GetStatus(Stream &stream) {
  PlatformColossus *holder = GetHolder();
  stream.Format("  Platform: {0}\n Connected: {1}\n", GetPluginName(),
                holder ? "yes" : "no");
  if (!holder)
    return;
  const ipu::DeviceSpec &spec = holder->m_session->GetDevice().spec();
  stream.Format("Device: {0}\nIPU architecture: {1}\nIPUs: {2}\n"
                "Tiles per IPU: {3}\n",
                spec.Name, spec.Arch->Name, spec.IPUs, spec.TilesPerIPU);
  if (!spec.Server.empty())
    stream.Format("Server: {0}\n", spec.Server);
  if (!spec.Core.empty())
    stream.Format("Core file: {0}\n", spec.Core);
  else if (spec.Kind == ipu::DeviceKind::Card && spec.Server.empty())
    for (const std::string &warning : ipu::CardFile::listAssumptions())
      stream.Format("warning: {0}\n", warning);
}

llvm::Error PlatformColossus::CheckMayConnect() {
  PlatformColossus *holder = GetHolder();
  if (holder && !holder->m_session->GetConnection().GetCoreNotes() &&
      (!holder->m_by_default ||
       !holder->m_session->GetTiles().GetLive().empty()))
    return makeError("already connected to device {0}: use 'platform "
                     "disconnect' first",
                     holder->m_session->GetDevice().spec().Name);
  return llvm::Error::success();
}

llvm::Error PlatformColossus::Open(llvm::StringRef name, bool by_default) {
  if (llvm::Error error = CheckMayConnect())
    return error;
  llvm::Expected<std::unique_ptr<ipu::Device>> device =
      ipu::connectToDevice(name);
  if (!device)
    return device.takeError();
  if (PlatformColossus *holder = GetHolder())
    std::exchange(holder->m_session, nullptr)->Close();
  m_session = std::make_shared<Session>(std::move(*device));
  m_by_default = by_default;
  return llvm::Error::success();
}

llvm::Error PlatformColossus::LoadCore(Target &target, const FileSpec &file) {
  llvm::Expected<ipu::OpenedCore> core = ipu::openCore(file.GetPath());
  if (!core)
    return core.takeError();
  if (llvm::Error error = CheckCoreExecutable(target, *core))
    return error;
  Debugger &debugger = target.GetDebugger();
  PlatformSP platform =
      debugger.GetPlatformList().GetOrCreate(GetPluginNameStatic());
  auto &self = static_cast<PlatformColossus &>(*platform);
  if (llvm::Error error = self.CheckMayConnect())
    return error;
  if (PlatformColossus *holder = self.GetHolder()) {
    std::exchange(holder->m_session, nullptr)->Close();
    if (!target.IsValid())
      return makeError("that was the target of another tile: create one for "
                       "the core file");
  }
  auto session = std::make_shared<Session>(std::move(core->Dev));
  if (llvm::Error error = session->BelongTo(debugger))
    return error;
  if (llvm::Error error = RestoreSession(*session, target, core->Notes)) {
    session->Close();
    return error;
  }
  debugger.GetPlatformList().SetSelectedPlatform(platform);
  self.m_session = session;
  self.m_by_default = false;
  return llvm::Error::success();
}

Status PlatformColossus::ConnectRemote(Args &args) {
  std::string words;
  for (const Args::ArgEntry &word : args)
    words += word.ref().str() + " ";
  return Status(Open(words, /*by_default=*/false));
}

Status PlatformColossus::DisconnectRemote() {
  PlatformColossus *holder = GetHolder();
  if (!holder)
    return Status("not connected to a device");
  std::exchange(holder->m_session, nullptr)->Close();
  return Status();
}

/// The one conversion of a pid to a tile.
static llvm::Expected<unsigned> PidToTile(ipu::Device &device,
                                          lldb::pid_t pid) {
  unsigned count = device.spec().tileCount();
  if (pid == 0 || pid > count)
    return makeError("no tile has pid {0}: the pids of device {1} are 1 to {2}",
                     pid, device.spec().Name, count);
  return pid - 1;
}

static ProcessInstanceInfo DescribeTile(ipu::Device &device, unsigned tile) {
  ProcessInstanceInfo info;
  info.SetProcessID(ProcessColossus::TileToPid(tile));
  info.SetArchitecture(
      ObjectContainerColossus::GetArchSpec(device.spec().Arch->ELFFlags));
  std::shared_ptr<const ipu::Image> program = device.program(tile);
  info.SetExecutableFile(
      FileSpec(program ? program->getFile().getBufferIdentifier() : "(idle)"),
      /*add_exe_file_as_first_arg=*/true);
  return info;
}

uint32_t PlatformColossus::FindProcesses(const ProcessInstanceInfoMatch &match,
                                         ProcessInstanceInfoList &found) {
  found.clear();
  if (PlatformColossus *holder = GetHolder()) {
    ipu::Device &device = holder->m_session->GetDevice();
    for (unsigned tile : device.tiles())
      if (ProcessInstanceInfo info = DescribeTile(device, tile);
          match.Matches(info))
        found.push_back(std::move(info));
  }
  return found.size();
}

bool PlatformColossus::GetProcessInfo(lldb::pid_t pid,
                                      ProcessInstanceInfo &info) {
  PlatformColossus *holder = GetHolder();
  if (!holder)
    return false;
  ipu::Device &device = holder->m_session->GetDevice();
  std::optional<unsigned> tile =
      llvm::expectedToStdOptional(PidToTile(device, pid));
  if (tile)
    info = DescribeTile(device, *tile);
  return tile.has_value();
}

/// The tile with the pid, or without one every tile that is not attached.
static llvm::Expected<TileSet> ChooseTiles(Session &session, Target &origin,
                                           ProcessAttachInfo &info) {
  if (info.GetWaitForLaunch() || info.GetContinueOnceAttached())
    return makeError(
        "attaching to tiles takes neither --waitfor nor --continue");
  if (info.ProcessIDIsValid())
    return PidToTile(session.GetDevice(), info.GetProcessID());
  llvm::Expected<TileSet> all = session.GetLoader().GetTilesFor(origin);
  if (!all)
    return all.takeError();
  TileSet rest = *all - session.GetTiles().GetLive();
  return rest.empty() ? *all : rest;
}

Status PlatformColossus::AttachProcessGroup(ProcessAttachInfo &info,
                                            Debugger &debugger,
                                            Stream &summary) {
  llvm::Expected<std::shared_ptr<Session>> session = GetSession(debugger);
  if (!session)
    return Status(session.takeError());
  if (info.GetExecutableFile())
    return Status("tiles have no names: give --pid, or nothing for every tile");
  Target &origin = debugger.GetSelectedOrDummyTarget();
  llvm::Expected<TileSet> tiles = ChooseTiles(**session, origin, info);
  if (!tiles)
    return Status(tiles.takeError());
  if (llvm::Error error =
          (*session)->GetLoader().Attach(origin, *tiles).takeError())
    return Status(std::move(error));
  PrintAttached(**session, *tiles, summary);
  return Status();
}

ProcessSP PlatformColossus::Attach(ProcessAttachInfo &info, Debugger &debugger,
                                   Target *target, Status &error) {
  auto attach = [&]() -> llvm::Expected<ProcessPtr> {
    llvm::Expected<std::shared_ptr<Session>> session = GetSession(debugger);
    if (!session)
      return session.takeError();
    Target &origin = target ? *target : debugger.GetDummyTarget();
    llvm::Expected<TileSet> tiles = ChooseTiles(**session, origin, info);
    if (!tiles)
      return tiles.takeError();
    (*session)->GetTiles().SetListener(info.GetListener());
    return (*session)->GetLoader().Attach(origin, *tiles);
  };
  ProcessPtr process;
  error = attach().moveInto(process);
  if (process && info.GetAsync())
    process->Announce();
  return process;
}

Status PlatformColossus::LaunchProcess(ProcessLaunchInfo &) {
  return Status("to run a program without debugging it, use ipu-run");
}

Status PlatformColossus::KillProcess(lldb::pid_t) {
  return Status("to end a tile's program, select it and use 'process kill'");
}

Status PlatformColossus::Install(const FileSpec &, const FileSpec &) {
  return Status("a device has no files: attaching loads the executable");
}
