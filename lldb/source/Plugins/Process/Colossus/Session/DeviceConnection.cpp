//===-- DeviceConnection.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DeviceConnection.h"
#include "Plugins/Process/Colossus/PluginSettings.h"
#include "ipu/access/History.h"
#include "ipu/access/core/Core.h"
#include "ipu/analysis/report/CheckReport.h"
#include "ipu/image/CodeStructure.h"
#include "lldb/Core/Debugger.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

llvm::Error DeviceConnection::SetDebugger(Debugger &debugger) {
  m_debugger = &debugger;
  ApplyLogLevel();
  if (llvm::Error error = ApplyHistoryBudget())
    return error;
  unsigned checks = PluginSettings::Get().early_checks.exchange(0);
  if (!checks)
    return llvm::Error::success();
  if (llvm::Error error = checkHasCheckers(*m_device)) {
    Warn(llvm::toString(std::move(error)));
    return llvm::Error::success();
  }
  return m_device->simulation()->changeChecks(m_device->tiles(), {checks});
}

void DeviceConnection::SetCoreNotes(ipu::CoreNotes notes) {
  m_core_notes = std::make_shared<const ipu::CoreNotes>(std::move(notes));
}

void DeviceConnection::ApplyLogLevel() {
  m_device->setLog(ipu::Log(PluginSettings::Get().log_level,
                            [debugger = m_debugger](llvm::StringRef line) {
                              debugger->GetAsyncErrorStream()->PutCString(line);
                            }));
}

llvm::Error DeviceConnection::ApplyHistoryBudget() {
  std::lock_guard<std::mutex> guard(m_budget_mutex);
  uint64_t bytes = PluginSettings::Get().GetHistoryBudget();
  if (!m_device->history() || std::exchange(m_history_budget, bytes) == bytes)
    return llvm::Error::success();
  return m_device->history()->setHistoryBudget(bytes);
}

lldb::addr_t DeviceConnection::PlaceBreakpoint(unsigned tile,
                                               lldb::addr_t address) {
  std::shared_ptr<const ipu::Image> program = m_device->program(tile);
  return program ? ipu::findBreakPlace(*program, address) : address;
}

void DeviceConnection::Warn(const llvm::Twine &message) {
  *m_debugger->GetAsyncErrorStream() << ("warning: " + message + "\n").str();
}
