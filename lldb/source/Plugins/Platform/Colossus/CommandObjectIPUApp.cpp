//===-- CommandObjectIPUApp.cpp -------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/StopReport.h"
#include "ipu/arch/Errors.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;
using ipu::TileState;

namespace {
class AppContinue : public CommandObjectIPUDevice {
public:
  explicit AppContinue(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(
            interpreter,
            {"ipu app continue",
             "Run the tiles together until one stops, all have exited or none "
             "can go on. Selects the lowest tile that caused the stop.",
             nullptr, /*takes_tiles=*/true}) {}

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override {
    llvm::Expected<TileSet> tiles = GetAttachedTiles(session);
    if (!tiles)
      return tiles.takeError();
    ipu::Device &device = session.GetDevice();
    TileSet live = *tiles - device.tilesIn(TileState::Exited);
    if ((live - device.tilesIn(TileState::Faulted)).empty())
      return ipu::makeError("{0} cannot go on, having {1}: 'run' starts again",
                            (live.empty() ? *tiles : live).describe(),
                            live.empty() ? "exited" : "faulted");

    llvm::Expected<GroupStop> stop = GroupRun(session, *tiles).Execute();
    if (!stop)
      return stop.takeError();
    result.SetDidChangeProcessState(true);
    if (WantsJSON()) {
      // This also selects the thread that stopped.
      StreamString unused;
      PrintSelectedProcess(GetDebugger(), unused);
      return PrintJSON(GroupStopToJSON(session, *stop), result);
    }
    PrintGroupStop(session, *stop, result.GetOutputStream());
    PrintSelectedProcess(GetDebugger(), result.GetOutputStream());
    return llvm::Error::success();
  }
};

class AppInterrupt : public CommandObjectIPUDevice {
public:
  explicit AppInterrupt(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(interpreter,
                               {"ipu app interrupt",
                                "Stop the tiles that are running, and list "
                                "where all of them are.",
                                nullptr, /*takes_tiles=*/true}) {}

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override {
    llvm::Expected<TileSet> tiles = GetAttachedTiles(session);
    if (!tiles)
      return tiles.takeError();
    if (llvm::Error error = session.Interrupt(*tiles))
      return error;
    llvm::Expected<std::vector<ipu::TileGroup>> groups =
        groupTiles(session.GetDevice(), *tiles);
    if (!groups)
      return groups.takeError();
    if (WantsJSON())
      return PrintJSON(
          llvm::json::Object{{"groups", GroupsToJSON(session, *groups)}},
          result);
    PrintGroups(session, *groups, result.GetOutputStream());
    return llvm::Error::success();
  }
};
} // namespace

void colossus::AddAppCommands(CommandObject &app) {
  AddSubcommand<AppContinue>(app);
  AddSubcommand<AppInterrupt>(app);
}
