//===-- CommandScope.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandScope.h"
#include "PlatformColossus.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/Session/Session.h"
#include "lldb/Core/Debugger.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

static std::shared_ptr<Session> FindSession(Debugger &debugger) {
  if (!Standstill::IsConsoleThread())
    return nullptr;
  return llvm::expectedToStdOptional(PlatformColossus::GetSession(debugger))
      .value_or(nullptr);
}

static std::shared_ptr<Session> GetSession(const lldb::ProcessSP &any_process) {
  auto process = ProcessColossus::From(any_process);
  return process ? process->GetControllingSession() : nullptr;
}

static void SpreadBreakpointChanges(Debugger &debugger) {
  if (lldb::TargetSP target = debugger.GetSelectedTarget())
    if (std::shared_ptr<Session> session = GetSession(target->GetProcessSP()))
      session->SpreadBreakpointChanges(target);
}

CommandScope::CommandScope(Debugger &debugger, bool is_console)
    : m_debugger(debugger) {
  if (is_console)
    Standstill::MarkConsoleThread();
  if (std::shared_ptr<Session> session = FindSession(m_debugger))
    session->GetEvents().GetStandstill().Reach();
  SpreadBreakpointChanges(m_debugger);
}

CommandScope::~CommandScope() {
  SpreadBreakpointChanges(m_debugger);
  if (std::shared_ptr<Session> session = FindSession(m_debugger))
    session->GetEvents().GetStandstill().End();
}

void colossus::InterruptLaunchedRun(const lldb::ProcessSP &process) {
  if (std::shared_ptr<Session> session = GetSession(process))
    session->CancelLaunchedRun();
}
