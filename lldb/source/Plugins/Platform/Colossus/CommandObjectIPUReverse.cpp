//===-- CommandObjectIPUReverse.cpp ---------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPUHistory.h"
#include "Plugins/Process/Colossus/Session/GroupRun.h"
#include "ipu/analysis/stepping/ReverseStep.h"
#include "lldb/Target/StackFrame.h"
#include "lldb/Target/Thread.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;

namespace {
class ReverseCommand : public CommandObjectIPUHistory {
public:
  ReverseCommand(CommandInterpreter &interpreter, const char *word,
                 std::optional<ipu::ReverseStep> step, const char *help)
      : CommandObjectIPUHistory(
            interpreter,
            {std::string("ipu reverse ") + word,
             std::string(help) + " The whole device goes back together.",
             nullptr, step ? 0u : eTiles}),
        m_step(step) {}

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override;

private:
  const std::optional<ipu::ReverseStep> m_step;
};
} // namespace

/// At the start of an inlined call, LLDB may hide that call's frame.
static unsigned GetSourceFrame(StackFrameSP frame) {
  if (!frame)
    return 0;
  uint32_t hidden = frame->GetThread()->GetCurrentInlinedDepth();
  return frame->GetFrameIndex() + (hidden == UINT32_MAX ? 0 : hidden);
}

llvm::Error ReverseCommand::Run(Session &session, const Args &,
                                CommandReturnObject &result) {
  llvm::Expected<Focus> focus = GetFocus(session);
  if (!focus)
    return focus.takeError();
  llvm::Expected<TileSet> heeded = GetAttachedTiles(session);
  if (!heeded)
    return heeded.takeError();

  ipu::Device &device = session.GetDevice();
  auto find = [&]() -> llvm::Expected<std::optional<ipu::HistoryEvent>> {
    if (!m_step)
      return std::nullopt;
    return findReverseStep(
        device, *session.GetUnwinders().get(device.program(focus->tile)),
        focus->tile, focus->context, GetSourceFrame(focus->frame), *m_step,
        MakeMonitor());
  };
  llvm::Expected<GroupStop> stop =
      session.GetRuns()
          .MakeRun(session.GetAttached())
          ->Reverse(*heeded, focus->tile, find,
                    "reverse " + GetCommandName().rsplit(' ').second.str());
  if (!stop)
    return stop.takeError();
  // After a step of one tile, a table of all the others would be noise.
  return ReportStop(session, *stop, result,
                    /*brief=*/stop->result.Kind ==
                            ipu::ChipRun::Result::Stopped &&
                        stop->result.Causes.empty());
}

void colossus::AddReverseCommands(CommandObject &reverse) {
  using ipu::ReverseStep;
  auto add = [&](const char *word, std::optional<ReverseStep> step,
                 const char *help) {
    AddSubcommand<ReverseCommand>(reverse, word, step, help);
  };
  add("stepi", ReverseStep::Instruction,
      "Undo the last instruction of the selected thread.");
  add("step", ReverseStep::Into,
      "Go back to the start of the line before, into any call.");
  add("next", ReverseStep::Over,
      "Go back to the start of the line before, over any call.");
  add("finish", ReverseStep::Out,
      "Go back to the call, or the launch, that made the selected frame.");
  add("continue", std::nullopt,
      "Go back to the last hit of a breakpoint or watchpoint, or to the start "
      "of history. A watchpoint stops just before its access.");
}
