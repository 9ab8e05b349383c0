//===-- CommandScope.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandScope.h"
#include "PlatformColossus.h"
#include "Plugins/Process/Colossus/Session.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

static std::shared_ptr<Session> FindSession(Debugger &debugger) {
  if (!Standstill::IsConsoleThread())
    return nullptr;
  return llvm::expectedToStdOptional(PlatformColossus::GetSession(debugger))
      .value_or(nullptr);
}

CommandScope::CommandScope(Debugger &debugger, bool is_console)
    : m_debugger(debugger) {
  if (is_console)
    Standstill::MarkConsoleThread();
  if (std::shared_ptr<Session> session = FindSession(m_debugger))
    session->GetEvents().GetStandstill().Reach();
}

CommandScope::~CommandScope() {
  if (std::shared_ptr<Session> session = FindSession(m_debugger))
    session->GetEvents().GetStandstill().End();
}
