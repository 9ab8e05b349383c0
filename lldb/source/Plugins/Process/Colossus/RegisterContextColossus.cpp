//===-- RegisterContextColossus.cpp ---------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RegisterContextColossus.h"
#include "ProcessColossus.h"
#include "RegisterGroups.h"
#include "RegisterSets.h"
#include "ThreadColossus.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Utility/DataBufferHeap.h"
#include "lldb/Utility/RegisterValue.h"
#include "llvm/Support/Endian.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

RegisterContextColossus::RegisterContextColossus(Thread &thread)
    : RegisterContext(thread, /*concrete_frame_idx=*/0),
      m_device(ProcessColossus::From(thread.GetProcess())->GetDevice()),
      m_context(ThreadColossus::IDToContext(thread.GetID())),
      m_sets(RegisterSets::Get(*m_device.spec().Arch,
                               m_context != ipu::SupervisorContext)) {}

unsigned RegisterContextColossus::GetTile() const {
  return ProcessColossus::From(m_thread.GetProcess())->GetTile();
}

size_t RegisterContextColossus::GetRegisterCount() {
  return m_sets.GetInfos().size();
}

const RegisterInfo *
RegisterContextColossus::GetRegisterInfoAtIndex(size_t index) {
  return index < GetRegisterCount() ? &m_sets.GetInfos()[index] : nullptr;
}

size_t RegisterContextColossus::GetRegisterSetCount() {
  return m_sets.GetSets().size();
}

const RegisterSet *RegisterContextColossus::GetRegisterSet(size_t index) {
  return index < GetRegisterSetCount() ? &m_sets.GetSets()[index] : nullptr;
}

bool RegisterContextColossus::ReadRegister(const RegisterInfo *info,
                                           RegisterValue &value) {
  if (!info || !m_thread.GetProcess())
    return false;
  if (info->value_regs)
    return ReadRegisterGroup(*this, *info, value);
  RegisterSets::Location location = m_sets.GetLocation(*info);
  if (location.source != location.Device) {
    value.SetUInt32(location.source == location.TileNumber ? GetTile()
                                                           : m_context - 1);
    return true;
  }
  llvm::Expected<std::vector<uint32_t>> values = m_device.readRegister(
      GetTile(), location.of_supervisor ? ipu::SupervisorContext : m_context,
      location.id);
  if (!values) {
    LLDB_LOG_ERROR(GetLog(LLDBLog::Thread), values.takeError(), "{0}");
    return false;
  }
  value.SetUInt32(values->front());
  return true;
}

bool RegisterContextColossus::WriteRegister(const RegisterInfo *info,
                                            const RegisterValue &value) {
  ProcessSP process = m_thread.GetProcess();
  if (!info || !process)
    return false;
  if (info->value_regs)
    return WriteRegisterGroup(*this, *info, value);
  RegisterSets::Location location = m_sets.GetLocation(*info);
  if (location.source != location.Device)
    return false;
  llvm::Error error = m_device.writeRegister(
      GetTile(), location.of_supervisor ? ipu::SupervisorContext : m_context,
      location.id, value.GetAsUInt32());
  if (!error)
    return true;
  // The caller can only say that the write failed, and not why.
  process->GetTarget().GetDebugger().GetAsyncErrorStream()->Format(
      "error: {0}\n", llvm::toString(std::move(error)));
  return false;
}

bool RegisterContextColossus::ReadAllRegisterValues(
    WritableDataBufferSP &data) {
  llvm::ArrayRef<uint32_t> saved = m_sets.GetSavedAroundCalls();
  data = std::make_shared<DataBufferHeap>(saved.size() * sizeof(uint32_t), 0);
  for (auto [index, number] : llvm::enumerate(saved)) {
    RegisterValue value;
    if (!ReadRegister(GetRegisterInfoAtIndex(number), value))
      return false;
    llvm::support::endian::write32le(
        data->GetBytes() + index * sizeof(uint32_t), value.GetAsUInt32());
  }
  return true;
}

bool RegisterContextColossus::WriteAllRegisterValues(const DataBufferSP &data) {
  llvm::ArrayRef<uint32_t> saved = m_sets.GetSavedAroundCalls();
  if (!data || data->GetByteSize() != saved.size() * sizeof(uint32_t))
    return false;
  bool all_written = true;
  for (auto [index, number] : llvm::enumerate(saved))
    all_written &=
        WriteRegister(GetRegisterInfoAtIndex(number),
                      RegisterValue(llvm::support::endian::read32le(
                          data->GetBytes() + index * sizeof(uint32_t))));
  return all_written;
}
