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

std::optional<uint32_t> RegisterContextColossus::Read(unsigned context,
                                                      ipu::RegisterId id) {
  llvm::Expected<std::vector<uint32_t>> values =
      m_device.readRegister(GetTile(), context, id);
  if (values)
    return values->front();
  LLDB_LOG_ERROR(GetLog(LLDBLog::Thread), values.takeError(), "{0}");
  return std::nullopt;
}

bool RegisterContextColossus::Write(unsigned context, ipu::RegisterId id,
                                    uint32_t value) {
  llvm::Error error = m_device.writeRegister(GetTile(), context, id, value);
  // A variable in the register is read again only if memory seems changed.
  ProcessColossus::From(m_thread.GetProcess())->DidChangeMemory();
  if (!error)
    return true;
  // The caller can only say that the write failed, and not why.
  m_thread.CalculateTarget()->GetDebugger().GetAsyncErrorStream()->Format(
      "error: {0}\n", llvm::toString(std::move(error)));
  return false;
}

bool RegisterContextColossus::ReadRegister(const RegisterInfo *info,
                                           RegisterValue &value) {
  if (!info || !m_thread.GetProcess())
    return false;
  if (info->value_regs)
    return ReadRegisterGroup(*this, *info, value);
  RegisterSets::Location location = m_sets.GetLocation(*info);
  if (location.source == location.IterationsDone) {
    uint32_t iteration = Read(m_context, location.id).value_or(0);
    value.SetUInt32(iteration - 1);
    return iteration != 0;
  }
  if (location.source != location.Device) {
    value.SetUInt32(location.source == location.TileNumber ? GetTile()
                                                           : m_context - 1);
    return true;
  }
  llvm::SmallVector<llvm::support::ulittle32_t, 2> words(info->byte_size / 4);
  for (llvm::support::ulittle32_t &word : words) {
    std::optional<uint32_t> read =
        Read(location.GetHolder(m_context), location.id);
    if (!read)
      return false;
    word = *read;
    ++location.id.Index;
  }
  Status error;
  return value.SetFromMemoryData(*info, words.data(), info->byte_size,
                                 eByteOrderLittle, error);
}

bool RegisterContextColossus::WriteRegister(const RegisterInfo *info,
                                            const RegisterValue &value) {
  if (!info || !m_thread.GetProcess())
    return false;
  if (info->value_regs)
    return WriteRegisterGroup(*this, *info, value);
  RegisterSets::Location location = m_sets.GetLocation(*info);
  if (location.source != location.Device)
    return false;
  uint32_t word = value.GetType() == RegisterValue::eTypeFloat
                      ? llvm::bit_cast<uint32_t>(value.GetAsFloat())
                      : value.GetAsUInt32();
  return Write(location.GetHolder(m_context), location.id, word);
}

/// What a function call must leave as it found, in the order of restoring it.
std::vector<ipu::RegisterId> RegisterContextColossus::GetSaved() const {
  std::vector<ipu::RegisterId> saved;
  for (uint32_t number : m_sets.GetSavedAroundCalls())
    saved.push_back(m_sets.GetLocation(m_sets.GetInfos()[number]).id);
  if (m_context != ipu::SupervisorContext)
    saved.push_back({ipu::RegisterId::Loop, ipu::RegisterId::Position});
  return saved;
}

bool RegisterContextColossus::ReadAllRegisterValues(
    WritableDataBufferSP &data) {
  if (!m_thread.GetProcess())
    return false;
  std::vector<ipu::RegisterId> saved = GetSaved();
  data = std::make_shared<DataBufferHeap>(saved.size() * sizeof(uint32_t), 0);
  for (auto [index, id] : llvm::enumerate(saved)) {
    std::optional<uint32_t> value = Read(m_context, id);
    if (!value)
      return false;
    llvm::support::endian::write32le(
        data->GetBytes() + index * sizeof(uint32_t), *value);
  }
  return true;
}

bool RegisterContextColossus::WriteAllRegisterValues(const DataBufferSP &data) {
  std::vector<ipu::RegisterId> saved = GetSaved();
  if (!m_thread.GetProcess() || !data ||
      data->GetByteSize() != saved.size() * sizeof(uint32_t))
    return false;
  bool all_written = true;
  for (auto [index, id] : llvm::enumerate(saved))
    all_written &= Write(m_context, id,
                         llvm::support::endian::read32le(
                             data->GetBytes() + index * sizeof(uint32_t)));
  return all_written;
}
