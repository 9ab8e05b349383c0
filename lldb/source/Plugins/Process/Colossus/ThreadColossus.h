//===-- ThreadColossus.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_THREADCOLOSSUS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_THREADCOLOSSUS_H

#include "ipu/access/TileStatus.h"
#include "lldb/Target/Thread.h"

namespace lldb_private::colossus {

class ProcessColossus;

/// The supervisor of a tile, or one of its live workers.
class ThreadColossus : public Thread {
public:
  static lldb::tid_t ContextToID(unsigned context) { return context + 1; }
  static unsigned IDToContext(lldb::tid_t id) { return id - 1; }

  ThreadColossus(ProcessColossus &process, unsigned context);
  ~ThreadColossus() override { DestroyThread(); }

  /// Takes on the context's state after its tile has stopped.
  void Update(const ipu::ContextStatus &status, bool is_new);

  /// Whether the step under way would end nowhere in the `rpt` loop at the PC.
  bool StepsOverWholeLoop();

  /// The iteration, inside a `rpt` loop. It follows the reason to stop.
  const char *GetInfo() override;

  const char *GetName() override { return m_name.c_str(); }
  void RefreshStateAfterStop() override {}
  lldb::RegisterContextSP GetRegisterContext() override;
  lldb::RegisterContextSP
  CreateRegisterContextForFrame(StackFrame *frame) override;

protected:
  Unwind &GetUnwinder() override;

  StructuredData::ObjectSP FetchThreadExtendedInfo() override;

  /// Update has already set the stop info, if there is any.
  bool CalculateStopInfo() override { return false; }

private:
  lldb::StopInfoSP MakeStopInfo(const ipu::ContextStatus &status);
  /// As it is now: a jump or a call changes it with no stop.
  ipu::ContextStatus GetContextStatus();

  const std::string m_name;
  std::string m_info;
  ipu::LoopPosition m_loop_at_access;
  /// The PC and iteration of the last stop.
  std::pair<uint32_t, uint32_t> m_place;
  /// Whether that stop had the PC of the one before, and a later iteration.
  bool m_repeated = false;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_THREADCOLOSSUS_H
