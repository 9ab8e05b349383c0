//===-- CommandScope.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandScope.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/Session/Session.h"
#include "lldb/Core/Debugger.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

static std::shared_ptr<Session> GetSession(const lldb::ProcessSP &any_process) {
  auto process = ProcessColossus::From(any_process);
  return process ? process->GetControllingSession() : nullptr;
}

static void SpreadBreakpointChanges(Debugger &debugger) {
  if (lldb::TargetSP target = debugger.GetSelectedTarget())
    if (std::shared_ptr<Session> session = GetSession(target->GetProcessSP()))
      session->GetTiles().SpreadBreakpointChanges(target);
}

CommandScope::CommandScope(Debugger &debugger, bool is_console)
    : m_debugger(debugger),
      m_hold(debugger, is_console ? StopHold::eConsole : StopHold::eFile) {
  SpreadBreakpointChanges(m_debugger);
}

CommandScope::~CommandScope() { SpreadBreakpointChanges(m_debugger); }

void colossus::InterruptLaunchedRun(const lldb::ProcessSP &process) {
  if (std::shared_ptr<Session> session = GetSession(process))
    session->GetRuns().CancelLaunchedRun();
}
