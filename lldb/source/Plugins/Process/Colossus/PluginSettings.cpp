//===-- PluginSettings.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PluginSettings.h"
#include "ProcessColossus.h"
#include "ipu/access/ChipRun.h"
#include "lldb/Core/PluginManager.h"
#include "lldb/Interpreter/OptionValueProperties.h"
#include "lldb/Interpreter/Property.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

namespace {
enum {
  eStopSyscall,
  eSettleCycles,
  eMaxTargets,
  eRunTiles,
  eHistoryBudget,
  eExitCore
};
} // namespace

static constexpr OptionEnumValueElement g_stop_syscall_values[] = {
    {eLazyBoolCalculate, "auto",
     "Only on a card, whose program may have another runtime."},
    {eLazyBoolYes, "true", "On every device."},
    {eLazyBoolNo, "false", "On no device."},
};

static constexpr PropertyDefinition g_properties[] = {
    {"stop-syscall", OptionValue::eTypeEnum, true,
     uintptr_t(eLazyBoolCalculate), nullptr,
     OptionEnumValues(g_stop_syscall_values),
     "Stop a tile at each system call, and serve the call when it resumes."},
    {"settle-cycles",
     OptionValue::eTypeUInt64,
     true,
     ipu::ChipRun::DefaultSettleCycles,
     nullptr,
     {},
     "Once one tile of many has stopped, the cycles that the others get to "
     "stop, end or reach a barrier before they are interrupted."},
    {"max-targets",
     OptionValue::eTypeUInt64,
     true,
     2048,
     nullptr,
     {},
     "The most tiles that get a target when they are attached. Each of the "
     "rest gets one when it is first selected."},
    {"run-tiles",
     OptionValue::eTypeString,
     true,
     0,
     "all",
     {},
     "The tiles that 'run' loads and starts. The others get no program."},
    {"history-budget",
     OptionValue::eTypeUInt64,
     true,
     512,
     nullptr,
     {},
     "The MiB of memory for the history of a simulated device, beyond which "
     "old snapshots thin out. 0 records none."},
    {"exit-core",
     OptionValue::eTypeString,
     true,
     0,
     "",
     {},
     "A core file to save whenever every tile has run to its end."},
};

PluginSettings::PluginSettings() {
  m_collection_sp = std::make_shared<OptionValueProperties>(
      ProcessColossus::GetPluginNameStatic());
  m_collection_sp->Initialize(g_properties);
}

PluginSettings &PluginSettings::Get() {
  static PluginSettings g_settings;
  return g_settings;
}

void PluginSettings::Register(Debugger &debugger) {
  if (!PluginManager::GetSettingForProcessPlugin(
          debugger, ProcessColossus::GetPluginNameStatic()))
    PluginManager::CreateSettingForProcessPlugin(
        debugger, Get().GetValueProperties(), "Properties of IPU tiles.",
        /*is_global_property=*/true);
}

bool PluginSettings::GetStopAtSystemCalls(const ipu::Device &device) const {
  LazyBool wanted = GetPropertyAtIndexAs(eStopSyscall, eLazyBoolCalculate);
  return wanted == eLazyBoolCalculate
             ? device.spec().Kind == ipu::DeviceKind::Card
             : wanted == eLazyBoolYes;
}

uint64_t PluginSettings::GetSettleCycles() const {
  return GetPropertyAtIndexAs<uint64_t>(eSettleCycles, 0);
}

uint64_t PluginSettings::GetMaxTargets() const {
  return GetPropertyAtIndexAs<uint64_t>(eMaxTargets, 0);
}

llvm::StringRef PluginSettings::GetRunTiles() const {
  return GetPropertyAtIndexAs<llvm::StringRef>(eRunTiles, "all");
}

uint64_t PluginSettings::GetHistoryBudget() const {
  return llvm::SaturatingMultiply<uint64_t>(
      GetPropertyAtIndexAs<uint64_t>(eHistoryBudget, 0), 1 << 20);
}

llvm::StringRef PluginSettings::GetExitCore() const {
  return GetPropertyAtIndexAs<llvm::StringRef>(eExitCore, "");
}
