//===-- CommandObjectIPUReports.cpp ---------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The commands that only show what ipu/analysis makes of the device.

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/access/core/Core.h"
#include "ipu/analysis/diagnosis/Diagnosis.h"
#include "ipu/analysis/report/Maps.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;

namespace {

class ReportCommand : public CommandObjectIPUDevice {
protected:
  ReportCommand(CommandInterpreter &interpreter, const char *name,
                const char *help)
      : CommandObjectIPUDevice(interpreter,
                               {name, help, nullptr, eTiles | eAll}) {}

  virtual llvm::Error Report(Session &session, const TileSet &tiles,
                             CommandReturnObject &result) = 0;

  template <typename Analysis>
  llvm::Error Show(llvm::Expected<Analysis> analysis,
                   CommandReturnObject &result) {
    if (!analysis)
      return analysis.takeError();
    if (WantsJSON())
      return PrintJSON(analysis->toJSON(), result);
    std::string text;
    llvm::raw_string_ostream stream(text);
    stream.enable_colors(GetDebugger().GetUseColor());
    analysis->print(stream, WantsAll());
    result.GetOutputStream() << text;
    return llvm::Error::success();
  }

private:
  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override {
    llvm::Expected<TileSet> tiles = GetAttachedTiles(session);
    return tiles ? Report(session, *tiles, result) : tiles.takeError();
  }
};

class Diagnose : public ReportCommand {
public:
  explicit Diagnose(CommandInterpreter &interpreter)
      : ReportCommand(interpreter, "ipu diagnose",
                      "Say why the program hangs or has faulted, which tiles "
                      "to look at, and what to try next."),
        m_go(LLDB_OPT_SET_1, false, "go", 'g',
             "Go back to just before the first wrong step.", false, true) {
    m_options.Append(&m_go);
  }

  llvm::Error Report(Session &session, const TileSet &tiles,
                     CommandReturnObject &result) override {
    ipu::DiagnosisRequest request{tiles};
    if (const ipu::CoreNotes *notes = session.GetConnection().GetCoreNotes())
      request.OutOfTime = notes->OutOfTime;
    request.Amend = [&, attached = session.GetAttached()](
                        unsigned tile, ipu::TileStatus &status) {
      if (attached.contains(tile))
        session.GetReasons().Amend(tile, status);
    };
    llvm::Expected<ipu::Diagnosis> diagnosis =
        diagnose(session.GetDevice(), session.GetUnwinders(), request,
                 TileProgress(*this, tiles));
    if (diagnosis && m_go.GetOptionValue().GetCurrentValue())
      return GoBack(session, *diagnosis, result);
    return Show(std::move(diagnosis), result);
  }

private:
  llvm::Error GoBack(Session &session, const ipu::Diagnosis &diagnosis,
                     CommandReturnObject &result) {
    const std::optional<ipu::WrongStep> &step = diagnosis.FirstWrongStep;
    if (!step)
      return ipu::makeError("history shows no wrong step to go back to");
    llvm::Expected<GroupStop> stop =
        session.GetRuns()
            .MakeRun(session.GetAttached())
            ->Reverse(
                {}, step->Tile, [&] { return std::optional(step->Fork); },
                "first wrong step");
    if (!stop)
      return stop.takeError();
    result.SetDidChangeProcessState(true);
    StreamString text;
    diagnosis.print(text.AsRawOstream(), WantsAll());
    PrintSelectedProcess(GetDebugger(), text);
    llvm::json::Object report = diagnosis.toJSON();
    report["selected"] = stop->selected;
    if (WantsJSON())
      return PrintJSON(std::move(report), result);
    result.GetOutputStream() << text.GetString();
    return llvm::Error::success();
  }

  OptionGroupBoolean m_go;
};

class TileMap : public ReportCommand {
public:
  explicit TileMap(CommandInterpreter &interpreter)
      : ReportCommand(interpreter, "ipu tile map",
                      "Show the device as a grid, with a mark for the state of "
                      "each tile, attached or not.") {}

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override {
    llvm::Expected<TileSet> tiles = GetDeviceTiles(session);
    return tiles ? Report(session, *tiles, result) : tiles.takeError();
  }

  llvm::Error Report(Session &session, const TileSet &tiles,
                     CommandReturnObject &result) override {
    return Show<ipu::TileMap>(ipu::TileMap(session.GetDevice(), tiles), result);
  }
};

class MemoryMap : public ReportCommand {
public:
  explicit MemoryMap(CommandInterpreter &interpreter)
      : ReportCommand(interpreter, "ipu memory map",
                      "Show a program's sections, stacks and free space "
                      "against the regions and banks of tile memory.") {}

  llvm::Error Report(Session &session, const TileSet &tiles,
                     CommandReturnObject &result) override {
    llvm::Expected<std::vector<ipu::MemoryMap>> maps =
        ipu::MemoryMap::survey(session.GetDevice(), tiles);
    if (!maps)
      return maps.takeError();
    if (WantsJSON()) {
      llvm::json::Array groups;
      for (const ipu::MemoryMap &map : *maps)
        groups.push_back(map.toJSON());
      return PrintJSON(llvm::json::Object{{"groups", std::move(groups)}},
                       result);
    }
    TileSet others = tiles;
    for (const ipu::MemoryMap &map :
         llvm::ArrayRef(*maps).take_front(WantsAll() ? maps->size() : 1)) {
      map.print(result.GetOutputStream().AsRawOstream());
      others -= map.tiles();
    }
    if (!others.empty())
      result.AppendMessageWithFormatv(
          "Other programs are on {0}: use -t or --all.",
          others.describeBriefly());
    return llvm::Error::success();
  }
};

} // namespace

void colossus::AddReportCommands(CommandObject &ipu) {
  AddSubcommand<Diagnose>(ipu);
  AddSubcommand<TileMap>(*ipu.GetSubcommandObject("tile"));
  AddSubcommand<MemoryMap>(*ipu.GetSubcommandObject("memory"));
}
