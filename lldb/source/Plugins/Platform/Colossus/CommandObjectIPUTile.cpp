//===-- CommandObjectIPUTile.cpp ------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/Session/HostedProgram.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/analysis/tiles/TileSelection.h"
#include "ipu/support/Errors.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::makeError;
using ipu::TileSet;

namespace {
class TileAttach : public CommandObjectIPUDevice {
public:
  explicit TileAttach(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(
            interpreter,
            {"ipu tile attach",
             "Attach to a set of tiles: 7, 0-3,7, all, or a state. A tile with "
             "no program is loaded with the selected target's executable.",
             "<set>"}) {}

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override {
    llvm::StringRef argument = args[0].ref();
    Target &origin = GetDebugger().GetSelectedOrDummyTarget();
    llvm::Expected<TileSet> all = session.GetLoader().GetTilesFor(origin);
    if (!all)
      return all.takeError();
    llvm::Expected<TileSet> tiles = selectTiles(
        session.GetDevice(), argument, *all - session.GetTiles().GetLive());
    if (!tiles)
      return tiles.takeError();
    if (tiles->empty())
      return makeError("every tile that '{0}' names is already attached",
                       argument);
    if (llvm::Error error =
            session.GetLoader().Attach(origin, *tiles).takeError())
      return error;
    if (WantsJSON())
      return PrintJSON(llvm::json::Object{{"tiles", tiles->str()},
                                          {"count", tiles->size()},
                                          {"selected", tiles->front()}},
                       result);
    PrintAttached(session, *tiles, result.GetOutputStream());
    return llvm::Error::success();
  }
};

class TileDetach : public CommandObjectIPUDevice {
public:
  explicit TileDetach(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(
            interpreter, {"ipu tile detach",
                          "Remove the breakpoints from a set of tiles, and let "
                          "them run: 7, 0-3,7, all, or a state.",
                          "<set>"}) {}

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override {
    llvm::StringRef argument = args[0].ref();
    TileSet attached = session.GetAttached();
    llvm::Expected<TileSet> tiles =
        selectTiles(session.GetDevice(), argument, attached);
    if (!tiles)
      return tiles.takeError();
    if (tiles->empty())
      return makeError("'{0}' names no attached tile", argument);
    if (TileSet others = *tiles - attached; !others.empty())
      return makeError("not attached to {0}", others.describe());
    if (llvm::Error error = session.GetLoader().Detach(*tiles, /*resume=*/true))
      return error;

    TileSet live = session.GetTiles().GetLive();
    Process *selected = m_exe_ctx.GetProcessPtr();
    if (!live.empty() && !(selected && selected->IsAlive()))
      if (llvm::Error error = session.GetTiles().Select(live.front()))
        return error;
    if (WantsJSON())
      return PrintJSON(
          llvm::json::Object{{"tiles", tiles->str()}, {"count", tiles->size()}},
          result);
    result.AppendMessageWithFormatv("Detached from {0}.", tiles->describe());
    return llvm::Error::success();
  }
};

class TileSelect : public CommandObjectIPUDevice {
public:
  explicit TileSelect(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(interpreter,
                               {"ipu tile select",
                                "Make an attached tile the one that LLDB's own "
                                "commands act on.",
                                "<tile>"}) {}

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override {
    llvm::StringRef argument = args[0].ref();
    llvm::Expected<TileSet> tiles =
        selectTiles(session.GetDevice(), argument, session.GetAttached());
    if (!tiles)
      return tiles.takeError();
    if (tiles->size() != 1)
      return makeError("only one tile can be selected, and '{0}' names {1}",
                       argument, tiles->size());
    unsigned tile = tiles->front();
    if (llvm::Error error = session.GetTiles().Select(tile))
      return error;
    if (WantsJSON())
      return PrintJSON(
          llvm::json::Object{{"selected", tile},
                             {"pid", ProcessColossus::TileToPid(tile)}},
          result);
    result.AppendMessageWithFormatv("Selected tile {0}.", tile);
    PrintSelectedProcess(GetDebugger(), result.GetOutputStream());
    return llvm::Error::success();
  }
};

class TileList : public CommandObjectIPUDevice {
public:
  explicit TileList(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(
            interpreter,
            {"ipu tile list",
             "List the attached tiles, or every tile if none is attached, with "
             "those in the same state on one line.",
             nullptr, eTiles | eAll}),
        m_poplar(LLDB_OPT_SET_1, false, "poplar", 'p',
                 "Also show the numbers that Poplar gives the tiles.", false,
                 true) {
    m_options.Append(&m_poplar);
  }

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override {
    ipu::Device &device = session.GetDevice();
    TileSet attached = session.GetAttached();
    llvm::Expected<TileSet> tiles =
        GetTiles(session, HasTilesOption() || attached.empty() ? device.tiles()
                                                               : attached);
    if (!tiles)
      return tiles.takeError();
    llvm::Expected<std::vector<ipu::TileGroup>> groups =
        session.GetReasons().GroupTiles(*tiles);
    if (!groups)
      return groups.takeError();
    if (m_poplar.GetOptionValue().GetCurrentValue())
      for (ipu::TileGroup &group : *groups)
        if (llvm::Error error = toPoplarNumbers(device, group.Tiles)
                                    .moveInto(group.PoplarNumbers))
          return error;

    if (WantsJSON()) {
      llvm::json::Object report{{"attached", attached.str()},
                                {"groups", GroupsToJSON(session, *groups)}};
      if (const auto &host = session.GetConnection().GetHost();
          host && host->GetExitStatus())
        report["host_exit_status"] = *host->GetExitStatus();
      return PrintJSON(std::move(report), result);
    }
    PrintGroups(session, *groups, WantsAll(), result.GetOutputStream());
    if (tiles->empty())
      result.AppendMessage("No tile is in that state.");
    if (TileSet others = *tiles - attached; !others.empty())
      result.AppendMessageWithFormatv("Not attached to {0}.",
                                      others.describe());
    return llvm::Error::success();
  }

private:
  OptionGroupBoolean m_poplar;
};

} // namespace

void colossus::AddTileCommands(CommandObject &tile) {
  AddSubcommand<TileAttach>(tile);
  AddSubcommand<TileDetach>(tile);
  AddSubcommand<TileList>(tile);
  AddSubcommand<TileSelect>(tile);
}
