//===-- StopHold.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StopHold.h"
#include "PlatformColossus.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Interpreter/CommandObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

static std::shared_ptr<StopQueue> FindQueue(Debugger &debugger) {
  auto session =
      llvm::expectedToStdOptional(PlatformColossus::GetSession(debugger));
  return session ? (*session)->GetEvents().GetStops().shared_from_this()
                 : nullptr;
}

/// Only the commands that a user has added can be removed.
static bool RunsScript(CommandObject &command) {
  return command.IsRemovable() || command.GetCommandName() == "scripting run" ||
         command.GetCommandName() == "command script import";
}

void StopHold::SetHolding(bool holds) {
  if (std::exchange(ConsoleState::Get().holds_stops, holds) == holds)
    return;
  if (std::shared_ptr<StopQueue> queue = FindQueue(m_debugger)) {
    queue->FollowConsole(m_debugger);
    queue->WaitUntilHandled();
  }
}

StopHold::StopHold(Debugger &debugger, Caller caller) : m_debugger(debugger) {
  ConsoleState &console = ConsoleState::Get();
  if (caller == eConsole && !IsOnConsole())
    console = m_outer = {&debugger};
  if (!IsOnConsole())
    return;
  SetHolding(true);
  console.has_api_lock |= caller == eAPI;
}

StopHold::StopHold(CommandObject &command) : m_debugger(command.GetDebugger()) {
  ConsoleState &console = ConsoleState::Get();
  bool reads_file = command.GetCommandName() == "command source";
  if (!IsOnConsole()) {
    if (reads_file && (m_counted_by = FindQueue(m_debugger)))
      m_counted_by->CountFileReaders(1);
  } else if (reads_file) {
    SetHolding(console.in_command);
    console.reads_file = true;
  } else if (RunsScript(command)) {
    SetHolding(console.in_command);
    console.has_api_lock |= console.in_command;
  } else {
    SetHolding(true);
    m_may_call =
        !console.in_command && llvm::is_contained({"expression", "dwim-print"},
                                                  command.GetCommandName());
    console.in_command = true;
    console.has_api_lock |=
        command.GetFlags().Test(lldb::eCommandTryTargetAPILock);
  }
}

StopHold::~StopHold() {
  if (m_counted_by)
    m_counted_by->CountFileReaders(-1);
  if (!IsOnConsole())
    return;
  ConsoleState &console = ConsoleState::Get();
  bool holds = std::exchange(console, m_outer).holds_stops;
  console.holds_stops = holds;
  // Such a stop would otherwise be shown as a part of the next command.
  if (auto queue = m_may_call ? FindQueue(m_debugger) : nullptr)
    queue->WaitUntilHandled();
  SetHolding(m_outer.holds_stops);
}
