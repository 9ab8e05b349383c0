//===-- PlatformColossusLaunch.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Starts a tile program, or a Poplar program on the host.

#include "PlatformColossus.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/Session/HostedProgram.h"
#include "ipu/access/Findings.h"
#include "ipu/support/Errors.h"
#include "ipu/support/FileNames.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Core/Module.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

static llvm::Error CheckNotRedirected(ProcessLaunchInfo &info) {
  // LLDB gives a terminal to any program of the host's.
  std::string terminal =
      info.GetPTY().GetPrimaryFileDescriptor() == PseudoTerminal::invalid_fd
          ? ""
          : info.GetPTY().GetSecondaryName();
  for (size_t i = 0; i != info.GetNumFileActions(); ++i)
    if (const FileAction *action = info.GetFileActionAtIndex(i);
        action->GetAction() == FileAction::eFileActionOpen &&
        action->GetPath() != FileSystem::DEV_NULL &&
        action->GetPath() != terminal)
      return ipu::makeError("a tile's input and output cannot be redirected");
  return llvm::Error::success();
}

llvm::Error PlatformColossus::OpenForGraph(const ipu::DeviceSpec &wanted) {
  PlatformColossus *holder = GetHolder();
  if (!holder)
    return Open(wanted.Name, /*by_default=*/true);
  ipu::Device &old = holder->m_session->GetDevice();
  const ipu::DeviceSpec spec = old.spec();
  if (spec.Core.empty() &&
      std::tie(spec.Arch, spec.IPUs, spec.TilesPerIPU) ==
          std::tie(wanted.Arch, wanted.IPUs, wanted.TilesPerIPU))
    return llvm::Error::success();

  // The program has the last word on the size, and the checkers carry over.
  unsigned checks = 0;
  if (old.simulation() && spec.Core.empty())
    if (auto found = llvm::expectedToOptional(old.simulation()->checks(0)))
      checks = found->front().Enabled;
  const bool by_default = holder->m_by_default;
  std::exchange(holder->m_session, nullptr)->Close();
  if (llvm::Error error = Open(spec.Server + " " + wanted.Name, by_default))
    return error;
  ipu::Device &device = m_session->GetDevice();
  return checks ? device.simulation()->changeChecks(device.tiles(), {checks})
                : llvm::Error::success();
}

llvm::Expected<std::shared_ptr<HostedProgram>>
PlatformColossus::StartHost(const ProcessLaunchInfo &info, Target &target,
                            llvm::ArrayRef<std::string> arguments) {
  PlatformColossus *holder = GetHolder();
  Session *session = holder ? holder->m_session.get() : nullptr;
  std::shared_ptr<HostedProgram> earlier =
      session ? session->GetConnection().GetHost() : nullptr;
  ModuleSP module = target.GetExecutableModule();
  FileSpec file = module ? module->GetFileSpec() : FileSpec();
  std::vector<std::string> words = arguments;
  if (earlier && file == earlier->GetGraphFile()) {
    if (std::exchange(earlier->goes_on, false))
      return earlier;
    if (!words.empty() && words.front() == file.GetPath())
      words.front() = earlier->GetFile().GetPath();
    file = earlier->GetFile();
  } else if (!ipu::isHostProgram(file.GetPath())) {
    return nullptr;
  }

  std::optional<ipu::DeviceSpec> like;
  if (earlier)
    like = earlier->GetWantedKind();
  else if (session && !holder->m_by_default &&
           session->GetDevice().spec().Core.empty())
    like = session->GetDevice().spec();
  // The earlier one must not be serving tiles as it goes.
  if (earlier) {
    if (llvm::Error error =
            session->GetRuns().Interrupt(session->GetAttached()))
      return error;
    session->GetDevice().setHost(nullptr);
  }
  ipu::HostLaunch launch{ipu::makeAbsolute(file.GetPath()), words,
                         /*IsApart=*/true};
  for (const auto &setting : info.GetEnvironment())
    launch.Settings[setting.first().str()] = setting.second;
  launch.Folder = info.GetWorkingDirectory().GetPath();
  return HostedProgram::Start(target.GetDebugger(), std::move(launch), like,
                              earlier.get());
}

llvm::Error PlatformColossus::TakeGraph(HostedProgram &host, Target &target) {
  llvm::Expected<ipu::DeviceSpec> wanted = host.TakeNextGraph();
  if (!wanted)
    return wanted.takeError();
  ModuleSP module;
  Status status = ModuleList::GetSharedModule(
      ModuleSpec(host.GetGraphFile()), module, nullptr, nullptr, nullptr);
  if (!module)
    return ipu::makeError("cannot read the graph: {0}", status);
  if (llvm::Error error = OpenForGraph(*wanted))
    return error;
  if (!target.IsValid())
    return ipu::makeError("the program needs another device, and this was the "
                          "target of a tile of the last: use 'run' again");
  PlatformList &platforms = target.GetDebugger().GetPlatformList();
  target.SetPlatform(platforms.GetOrCreate(GetPluginNameStatic()));
  platforms.SetSelectedPlatform(target.GetPlatform());
  TileTargets::SetModule(target, module);
  return llvm::Error::success();
}

llvm::Error PlatformColossus::OpenForProgram(Target &target) {
  llvm::Expected<ExecutablePtr> executable =
      Executable::Open(target, /*previous=*/nullptr);
  if (!executable)
    return executable.takeError();
  const ipu::Program &program = (*executable)->GetProgram();
  ipu::DeviceSpec fitting = ipu::DeviceSpec::defaultFor(
      program.getArchitecture(), program.getTileCount());
  PlatformColossus *holder = GetHolder();
  if (!holder || (holder->m_by_default &&
                  holder->m_session->GetDevice().spec().Name != fitting.Name))
    return Open(fitting.Name, /*by_default=*/true);
  return llvm::Error::success();
}

llvm::Expected<ProcessPtr> PlatformColossus::Launch(ProcessLaunchInfo &info,
                                                    Target &target) {
  if (llvm::Error error = CheckNotRedirected(info))
    return error;
  std::vector<std::string> arguments;
  for (const Args::ArgEntry &entry : info.GetArguments())
    arguments.push_back(entry.ref().str());
  llvm::Expected<std::shared_ptr<HostedProgram>> host =
      StartHost(info, target, arguments);
  if (!host)
    return host.takeError();
  if (llvm::Error error =
          *host ? TakeGraph(**host, target) : OpenForProgram(target))
    return error;

  llvm::Expected<std::shared_ptr<Session>> session =
      GetSession(target.GetDebugger());
  if (!session)
    return session.takeError();
  (*session)->GetTiles().SetListener(info.GetListener());
  return (*session)->GetLoader().Launch(
      target, std::move(arguments),
      info.GetFlags().Test(eLaunchFlagStopAtEntry), std::move(*host));
}

ProcessSP PlatformColossus::DebugProcess(ProcessLaunchInfo &info, Debugger &,
                                         Target &target, Status &error) {
  ProcessPtr process;
  error = Launch(info, target).moveInto(process);
  if (process) {
    // Target::Launch waits for the stop at the entry.
    process->HijackProcessEvents(info.GetHijackListener());
    process->Announce();
  }
  return process;
}
