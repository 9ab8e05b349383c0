//===-- PlatformColossus.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_PLATFORMCOLOSSUS_H
#define LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_PLATFORMCOLOSSUS_H

#include "Plugins/Process/Colossus/Session/Session.h"
#include "lldb/Target/Platform.h"

namespace lldb_private::colossus {

/// Connects to a device, whose tiles are its processes.
///
/// Each `platform select` makes another instance. One of a debugger's instances
/// holds its session, and all of them use that.
class PlatformColossus : public Platform {
public:
  static void Initialize();
  static void Terminate();
  static llvm::StringRef GetPluginNameStatic() { return "colossus"; }

  /// The debugger's session, or an error that says how to connect.
  static llvm::Expected<std::shared_ptr<Session>>
  GetSession(Debugger &debugger);

  /// Makes the core file the debugger's device, for the process of \p target.
  static llvm::Error LoadCore(Target &target, const FileSpec &file);

  PlatformColossus() : Platform(/*is_host_platform=*/false) {}
  ~PlatformColossus() override;

  llvm::StringRef GetPluginName() override { return GetPluginNameStatic(); }
  llvm::StringRef GetDescription() override;
  std::vector<ArchSpec> GetSupportedArchitectures(const ArchSpec &) override;
  void GetStatus(Stream &stream) override;
  const char *GetHostname() override;

  bool IsConnected() const override;
  Status ConnectRemote(Args &args) override;
  Status DisconnectRemote() override;

  uint32_t FindProcesses(const ProcessInstanceInfoMatch &match,
                         ProcessInstanceInfoList &found) override;
  bool GetProcessInfo(lldb::pid_t pid, ProcessInstanceInfo &info) override;

  bool CanDebugProcess() override { return true; }
  bool AttachesProcessGroups() override { return true; }
  Status AttachProcessGroup(ProcessAttachInfo &info, Debugger &debugger,
                            Stream &summary) override;
  lldb::ProcessSP Attach(ProcessAttachInfo &info, Debugger &debugger,
                         Target *target, Status &error) override;
  lldb::ProcessSP DebugProcess(ProcessLaunchInfo &info, Debugger &debugger,
                               Target &target, Status &error) override;

  Status LaunchProcess(ProcessLaunchInfo &info) override;
  Status KillProcess(lldb::pid_t pid) override;
  Status Install(const FileSpec &from, const FileSpec &to) override;

protected:
  void CalculateTrapHandlerSymbolNames() override {}

private:
  static PlatformColossus *FindHolder(Debugger &debugger);
  static void DebuggerInitialize(Debugger &debugger);

  /// The instance that holds the session that this one uses, or null.
  PlatformColossus *GetHolder() const;
  /// Fails if the user has a device that another may not replace unasked.
  llvm::Error CheckMayConnect();
  llvm::Error Open(llvm::StringRef name, bool by_default);
  /// Each makes sure of a device that suits what is about to be launched.
  llvm::Error OpenForProgram(Target &target);
  llvm::Error OpenForGraph(const ipu::DeviceSpec &wanted);
  /// Gives null unless \p target is a Poplar program, or a graph of one.
  llvm::Expected<std::shared_ptr<HostedProgram>>
  StartHost(const ProcessLaunchInfo &info, Target &target,
            llvm::ArrayRef<std::string> arguments);
  /// Makes the next graph of \p host the program of \p target.
  llvm::Error TakeGraph(HostedProgram &host, Target &target);
  llvm::Expected<ProcessPtr> Launch(ProcessLaunchInfo &info, Target &target);

  std::shared_ptr<Session> m_session;
  /// Whether `run` chose the device, which may then give way to another.
  bool m_by_default = false;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_PLATFORMCOLOSSUS_H
