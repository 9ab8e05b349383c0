//===-- DeviceConnection.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_DEVICECONNECTION_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_DEVICECONNECTION_H

#include "ipu/access/Device.h"
#include "ipu/analysis/unwind/Unwinder.h"
#include "lldb/lldb-forward.h"
#include "lldb/lldb-types.h"
#include <mutex>

namespace ipu {
struct CoreNotes;
} // namespace ipu

namespace lldb_private::colossus {

class HostedProgram;

/// A device and the debugger that uses it. Every part of a session needs both.
class DeviceConnection {
public:
  explicit DeviceConnection(std::shared_ptr<ipu::Device> device)
      : m_device(std::move(device)) {}

  /// A platform can connect before it knows its debugger.
  bool HasDebugger() const { return m_debugger; }
  /// Also passes the plugin's settings on to the device.
  llvm::Error SetDebugger(Debugger &debugger);

  Debugger &GetDebugger() { return *m_debugger; }
  ipu::Device &GetDevice() { return *m_device; }
  std::shared_ptr<ipu::Device> ShareDevice() { return m_device; }
  ipu::UnwinderCache &GetUnwinders() { return m_unwinders; }

  /// Null unless the tiles run the graph of a Poplar program.
  const std::shared_ptr<HostedProgram> &GetHost() const { return m_host; }
  /// Ends any earlier one.
  void SetHost(std::shared_ptr<HostedProgram> host) {
    m_device->setHost(nullptr);
    m_host = std::move(host);
  }

  /// Null unless the device is a core file.
  const ipu::CoreNotes *GetCoreNotes() const { return m_core_notes.get(); }
  void SetCoreNotes(ipu::CoreNotes notes);

  void ApplyLogLevel();
  /// Passes the setting on, if it has changed.
  llvm::Error ApplyHistoryBudget();

  /// The start of the instruction or bundle that holds \p address.
  lldb::addr_t PlaceBreakpoint(unsigned tile, lldb::addr_t address);

  void Warn(const llvm::Twine &message);

private:
  const std::shared_ptr<ipu::Device> m_device;
  Debugger *m_debugger = nullptr;
  ipu::UnwinderCache m_unwinders;
  std::shared_ptr<const ipu::CoreNotes> m_core_notes;
  std::shared_ptr<HostedProgram> m_host;
  std::mutex m_budget_mutex;
  uint64_t m_history_budget = 0;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_DEVICECONNECTION_H
