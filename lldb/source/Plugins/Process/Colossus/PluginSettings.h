//===-- PluginSettings.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_PLUGINSETTINGS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_PLUGINSETTINGS_H

#include "ipu/support/Log.h"
#include "lldb/Core/UserSettingsController.h"
#include <atomic>

namespace ipu {
class Device;
} // namespace ipu

namespace lldb_private::colossus {

/// The settings under `plugin.process.colossus`.
class PluginSettings : public Properties {
public:
  static PluginSettings &Get();
  static void Register(Debugger &debugger);

  bool GetStopAtSystemCalls(const ipu::Device &device) const;
  uint64_t GetSettleCycles() const;
  uint64_t GetMaxTargets() const;
  llvm::StringRef GetRunTiles() const;
  /// In bytes.
  uint64_t GetHistoryBudget() const;
  llvm::StringRef GetExitCore() const;

  /// What `ipu log` last chose.
  std::atomic<ipu::LogLevel> log_level = ipu::LogLevel::Warning;
  /// What `ipu check` has enabled for a device that is yet to be connected.
  std::atomic<unsigned> early_checks = 0;

private:
  PluginSettings();
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_PLUGINSETTINGS_H
