//===-- CallerRegisterContext.h ---------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_CALLERREGISTERCONTEXT_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_CALLERREGISTERCONTEXT_H

#include "UnwindColossus.h"
#include "lldb/Target/RegisterContext.h"

namespace lldb_private::colossus {

/// The registers as they will be when a frame's callee has returned. Control
/// registers belong to the context, and are the same in every frame.
class CallerRegisterContext : public RegisterContext {
public:
  CallerRegisterContext(Thread &thread, uint32_t index, const ipu::Frame &frame)
      : RegisterContext(thread, index), m_live(thread.GetRegisterContext()),
        m_reader(thread), m_frame(frame) {}

  void InvalidateAllRegisters() override {}
  size_t GetRegisterCount() override { return m_live->GetRegisterCount(); }
  const RegisterInfo *GetRegisterInfoAtIndex(size_t index) override {
    return m_live->GetRegisterInfoAtIndex(index);
  }
  size_t GetRegisterSetCount() override {
    return m_live->GetRegisterSetCount();
  }
  const RegisterSet *GetRegisterSet(size_t index) override {
    return m_live->GetRegisterSet(index);
  }

  bool ReadRegister(const RegisterInfo *info, RegisterValue &value) override;
  bool WriteRegister(const RegisterInfo *info,
                     const RegisterValue &value) override;

private:
  /// Gives nothing for a register that frames share.
  std::optional<ipu::RegisterLocation> Locate(const RegisterInfo &info) const;

  const lldb::RegisterContextSP m_live;
  ThreadReader m_reader;
  const ipu::Frame m_frame;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_CALLERREGISTERCONTEXT_H
