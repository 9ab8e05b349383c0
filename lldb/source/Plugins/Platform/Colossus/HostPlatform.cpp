//===-- HostPlatform.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HostPlatform.h"
#include "PlatformColossus.h"
#include "Plugins/Platform/Linux/PlatformLinux.h"
#include "ipu/poplar/link/HostProcess.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Core/Module.h"
#include "lldb/Host/HostInfo.h"

using namespace lldb;
using namespace lldb_private;

static ProcessSP Refuse(Status &error) {
  error.SetErrorString("this debugger is for IPU tiles, and cannot debug the "
                       "host's programs: open a Colossus executable with "
                       "'target create', or use 'platform select colossus'");
  return nullptr;
}

namespace {

class HostPlatform : public platform_linux::PlatformLinux {
public:
  HostPlatform() : PlatformLinux(/*is_host=*/true) {
    SetSystemArchitecture(HostInfo::GetArchitecture());
  }

  ProcessSP Attach(ProcessAttachInfo &, Debugger &, Target *,
                   Status &error) override {
    return Refuse(error);
  }

  ProcessSP DebugProcess(ProcessLaunchInfo &info, Debugger &debugger,
                         Target &target, Status &error) override {
    ModuleSP module = target.GetExecutableModule();
    if (!module || !ipu::isHostProgram(module->GetFileSpec().GetPath()))
      return Refuse(error);
    return debugger.GetPlatformList()
        .GetOrCreate(colossus::PlatformColossus::GetPluginNameStatic())
        ->DebugProcess(info, debugger, target, error);
  }
};

} // namespace

void colossus::ReplaceHostPlatform() {
  Platform::SetHostPlatform(std::make_shared<HostPlatform>());
}
