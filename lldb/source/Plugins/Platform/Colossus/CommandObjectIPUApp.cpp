//===-- CommandObjectIPUApp.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/Session/HostedProgram.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/analysis/stepping/Goals.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;
using ipu::TileState;

namespace {
/// Runs the tiles together, to a stop of the chip or to some goal.
class RunCommand : public CommandObjectIPUDevice {
protected:
  using CommandObjectIPUDevice::CommandObjectIPUDevice;

  llvm::Error RunTo(Session &session, ipu::Goal *goal, llvm::StringRef arrival,
                    CommandReturnObject &result) {
    llvm::Expected<GroupStop> stop = RunTiles(session, goal, arrival);
    return stop ? ReportStop(session, *stop, result) : stop.takeError();
  }

  llvm::Expected<GroupStop> RunTiles(Session &session, ipu::Goal *goal,
                                     llvm::StringRef arrival) {
    llvm::Expected<TileSet> tiles = GetAttachedTiles(session);
    if (!tiles)
      return tiles.takeError();
    ipu::Device &device = session.GetDevice();
    TileSet live = *tiles - device.tilesIn(TileState::Exited);
    if ((live - device.tilesIn(TileState::Faulted)).empty())
      return ipu::makeError("{0} cannot go on, having {1}: 'run' starts again",
                            (live.empty() ? *tiles : live).describe(),
                            live.empty() ? "exited" : "faulted");

    return session.GetRuns().MakeRun(*tiles)->Execute(goal, arrival);
  }
};

class AppContinue : public RunCommand {
public:
  explicit AppContinue(CommandInterpreter &interpreter)
      : RunCommand(
            interpreter,
            {"ipu app continue",
             "Run the tiles together until one stops, all have exited or none "
             "can go on. Selects the lowest tile that caused the stop.",
             nullptr, eTiles}) {}

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override {
    if (!session.GetConnection().GetHost() || HasTilesOption())
      return RunTo(session, nullptr, "", result);
    // A Poplar program goes on from one graph to the next, which may need
    // another device, and so another session.
    for (;;) {
      if (llvm::Error error = LaunchNextGraph())
        return error;
      llvm::Expected<std::shared_ptr<Session>> now = GetSession();
      if (!now)
        return now.takeError();
      llvm::Expected<GroupStop> stop = RunTiles(**now, nullptr, "");
      if (!stop)
        return stop.takeError();
      if (!stop->has_next_graph)
        return ReportStop(**now, *stop, result);
    }
  }

private:
  /// Does nothing unless the tiles have exited, and the host has one.
  llvm::Error LaunchNextGraph() {
    llvm::Expected<std::shared_ptr<Session>> session = GetSession();
    if (!session)
      return session.takeError();
    std::shared_ptr<HostedProgram> host = (*session)->GetConnection().GetHost();
    ipu::TileSet attached = (*session)->GetAttached();
    if (!(attached - (*session)->GetDevice().tilesIn(TileState::Exited))
             .empty())
      return llvm::Error::success();
    if (llvm::Error error =
            host->AwaitNext([&] { return GetDebugger().InterruptRequested(); }))
      return error;
    if (!host->HasNextGraph())
      return llvm::Error::success();
    // That tile has the user's own target, which outlasts any session.
    if (llvm::Error error = (*session)->GetTiles().Select(attached.front()))
      return error;
    host->goes_on = true;
    Target &target = GetDebugger().GetSelectedOrDummyTarget();
    ProcessLaunchInfo info = target.GetProcessLaunchInfo();
    info.GetFlags().Set(lldb::eLaunchFlagStopAtEntry);
    const bool was_async = GetDebugger().GetAsyncExecution();
    GetDebugger().SetAsyncExecution(false);
    Status status = target.Launch(info, nullptr);
    GetDebugger().SetAsyncExecution(was_async);
    return status.ToError();
  }
};

class AppStep : public RunCommand {
public:
  AppStep(CommandInterpreter &interpreter, bool enters_calls)
      : RunCommand(interpreter,
                   {enters_calls ? "ipu app step" : "ipu app next",
                    std::string("Move every tile on by a source line, ") +
                        (enters_calls ? "into" : "over") +
                        " calls. The contexts that stopped it move, and its "
                        "others run meanwhile.",
                    nullptr, eTiles | eContexts}),
        m_enters_calls(enters_calls) {}

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override {
    llvm::Expected<unsigned> chosen = GetContexts();
    if (!chosen)
      return chosen.takeError();
    auto choose = [&](unsigned tile, ipu::TileStatus status) {
      session.GetReasons().Amend(tile, status);
      return HasContextsOption() ? *chosen : getContextsToStep(status);
    };
    std::unique_ptr<ipu::Goal> goal = makeLineGoal(
        session.GetDevice(), session.GetUnwinders(), choose, m_enters_calls);
    return RunTo(session, goal.get(), "step", result);
  }

private:
  const bool m_enters_calls;
};

class AppBarrier : public RunCommand {
public:
  explicit AppBarrier(CommandInterpreter &interpreter)
      : RunCommand(interpreter,
                   {"ipu app barrier",
                    "Run every tile to its next barrier, or to the Nth from "
                    "here, and stop before it joins.",
                    "[<count>]", eTiles}) {}

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override {
    unsigned count = 1;
    if (!args.empty() && (args[0].ref().getAsInteger(10, count) || !count))
      return ipu::makeError("'{0}' is not a count of barriers, from 1 up",
                            args[0].ref());
    return RunTo(session, makeBarrierGoal(session.GetDevice(), count).get(),
                 "before a barrier", result);
  }
};

class AppInterrupt : public CommandObjectIPUDevice {
public:
  explicit AppInterrupt(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(interpreter,
                               {"ipu app interrupt",
                                "Stop the tiles that are running, and list "
                                "where all of them are.",
                                nullptr, eTiles}) {}

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override {
    llvm::Expected<TileSet> tiles = GetAttachedTiles(session);
    if (!tiles)
      return tiles.takeError();
    if (llvm::Error error = session.GetRuns().Interrupt(*tiles))
      return error;
    llvm::Expected<std::vector<ipu::TileGroup>> groups =
        session.GetReasons().GroupTiles(*tiles);
    if (!groups)
      return groups.takeError();
    if (WantsJSON())
      return PrintJSON(
          llvm::json::Object{{"groups", GroupsToJSON(session, *groups)}},
          result);
    PrintGroups(session, *groups, /*whole=*/false, result.GetOutputStream());
    return llvm::Error::success();
  }
};
} // namespace

void colossus::AddAppCommands(CommandObject &app) {
  AddSubcommand<AppBarrier>(app);
  AddSubcommand<AppContinue>(app);
  AddSubcommand<AppStep>(app, /*enters_calls=*/false);
  AddSubcommand<AppStep>(app, /*enters_calls=*/true);
  AddSubcommand<AppInterrupt>(app);
}
