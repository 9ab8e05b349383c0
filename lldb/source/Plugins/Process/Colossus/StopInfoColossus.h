//===-- StopInfoColossus.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_STOPINFOCOLOSSUS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_STOPINFOCOLOSSUS_H

#include "ipu/access/TileStatus.h"
#include "lldb/Target/StopInfo.h"

namespace lldb_private::colossus {

/// A stop that LLDB has no reason of its own for. A fault is an exception. Any
/// other passes for SIGSTOP, which ends a thread plan but not a batch of
/// commands. The extended information gives the cause to editors and scripts.
class StopInfoColossus : public StopInfo {
public:
  StopInfoColossus(Thread &thread, const ipu::ContextStatus &status);

  lldb::StopReason GetStopReason() const override {
    return m_is_fault ? lldb::eStopReasonException : lldb::eStopReasonSignal;
  }

private:
  const bool m_is_fault;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_STOPINFOCOLOSSUS_H
