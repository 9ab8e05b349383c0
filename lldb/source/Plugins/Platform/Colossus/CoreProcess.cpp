//===-- CoreProcess.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CoreProcess.h"
#include "PlatformColossus.h"
#include "ipu/access/core/Core.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "lldb/Core/PluginManager.h"
#include "lldb/Target/Target.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

static ProcessSP CreateInstance(TargetSP target, ListenerSP listener,
                                const FileSpec *core_file, bool can_connect) {
  if (!core_file || can_connect)
    return nullptr;
  return std::make_shared<CoreProcess>(std::move(target), std::move(listener),
                                       *core_file);
}

void CoreProcess::Initialize() {
  PluginManager::RegisterPlugin("colossus-core", "The core file of an IPU.",
                                CreateInstance);
}

void CoreProcess::Terminate() {
  PluginManager::UnregisterPlugin(CreateInstance);
}

// Only LoadCore can say what is wrong with a file.
bool CoreProcess::CanDebug(TargetSP target, bool named) {
  return target->GetArchitecture().GetMachine() == llvm::Triple::colossus ||
         ipu::hasCoreMagic(m_file.GetPath());
}

Status CoreProcess::LoadCore() {
  return Status(PlatformColossus::LoadCore(GetTarget(), m_file));
}

llvm::Error colossus::CheckCoreExecutable(Target &target,
                                          ipu::OpenedCore &core) {
  ipu::Device &device = *core.Dev;
  std::string origin = ipu::printable(core.Notes.Executable);
  if (!target.GetExecutableModule())
    return ipu::makeError(
        "a core file needs its executable: use 'target create {0} -c {1}'",
        origin.empty() ? "PROGRAM" : origin, device.spec().Core);
  llvm::Expected<std::shared_ptr<Executable>> executable =
      Executable::Open(target, /*previous=*/nullptr);
  if (!executable)
    return executable.takeError();
  if (adoptWhereRun(device, (*executable)->GetProgram()).empty())
    return ipu::makeError(
        "{0} is the wrong executable for the core file {1}: its code or data "
        "do not match {2}",
        (*executable)->GetFile(), device.spec().Core,
        origin.empty() ? "what any tile ran" : origin + " as it was then");
  return llvm::Error::success();
}
