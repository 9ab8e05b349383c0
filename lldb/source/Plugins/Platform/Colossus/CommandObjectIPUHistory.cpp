//===-- CommandObjectIPUHistory.cpp ---------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPUHistory.h"
#include "Plugins/Process/Colossus/PluginSettings.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/ThreadColossus.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Interpreter/CommandInterpreter.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::makeError;

llvm::Expected<CommandObjectIPUHistory::Focus>
CommandObjectIPUHistory::GetFocus(Session &session) {
  ipu::Device &device = session.GetDevice();
  if (!device.history())
    return makeError("{0} has no history: only a simulated device that is "
                     "live can go back in time",
                     device.spec().Core.empty() ? device.spec().Name
                                                : "a core file");
  if (llvm::Error error = GetAttachedTiles(session).takeError())
    return error;
  if (llvm::Error error = session.GetConnection().ApplyHistoryBudget())
    return error;
  if (!PluginSettings::Get().GetHistoryBudget())
    return makeError("no history is recorded, since "
                     "plugin.process.colossus.history-budget is 0");

  // A breakpoint's commands have the thread of the hit, before it is selected.
  ExecutionContext selected = m_interpreter.GetExecutionContext();
  ProcessPtr process = ProcessColossus::From(selected.GetProcessSP());
  if (!process || !session.GetAttached().contains(process->GetTile()))
    return makeError("the selected target is no attached tile: use "
                     "'ipu tile select'");
  Focus focus{process->GetTile(), ipu::SupervisorContext, nullptr};
  if (process->GetState() != eStateStopped)
    return focus;
  if (Thread *thread = selected.GetThreadPtr()) {
    focus.context = ThreadColossus::IDToContext(thread->GetID());
    focus.frame = selected.GetFrameSP();
  }
  return focus;
}

llvm::unique_function<llvm::Error()> CommandObjectIPUHistory::MakeMonitor() {
  auto line =
      std::make_unique<ProgressLine>(GetDebugger(), GetCommandName().str());
  return [this, line = std::move(line)]() -> llvm::Error {
    if (GetDebugger().InterruptRequested())
      return makeError("interrupted, with nothing moved");
    line->Update([] { return "searching history"; });
    return llvm::Error::success();
  };
}
