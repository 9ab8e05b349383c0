//===-- RegisterContextColossus.h -------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_REGISTERCONTEXTCOLOSSUS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_REGISTERCONTEXTCOLOSSUS_H

#include "ipu/access/RegisterId.h"
#include "lldb/Target/RegisterContext.h"

namespace ipu {
class Device;
} // namespace ipu

namespace lldb_private::colossus {

class RegisterSets;

/// The registers of one context. Nothing is cached: several are views of the
/// same state, and a read costs a few accesses to the debug interface.
class RegisterContextColossus : public RegisterContext {
public:
  explicit RegisterContextColossus(Thread &thread);

  void InvalidateAllRegisters() override {}
  size_t GetRegisterCount() override;
  const RegisterInfo *GetRegisterInfoAtIndex(size_t index) override;
  size_t GetRegisterSetCount() override;
  const RegisterSet *GetRegisterSet(size_t index) override;

  bool ReadRegister(const RegisterInfo *info, RegisterValue &value) override;
  bool WriteRegister(const RegisterInfo *info,
                     const RegisterValue &value) override;
  bool ReadAllRegisterValues(lldb::WritableDataBufferSP &data) override;
  bool WriteAllRegisterValues(const lldb::DataBufferSP &data) override;

private:
  unsigned GetTile() const;
  std::optional<uint32_t> Read(unsigned context, ipu::RegisterId id);
  bool Write(unsigned context, ipu::RegisterId id, uint32_t value);
  std::vector<ipu::RegisterId> GetSaved() const;

  ipu::Device &m_device;
  const unsigned m_context;
  const RegisterSets &m_sets;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_REGISTERCONTEXTCOLOSSUS_H
