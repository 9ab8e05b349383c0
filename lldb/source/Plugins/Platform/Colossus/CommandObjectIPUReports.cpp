//===-- CommandObjectIPUReports.cpp ---------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The commands that only show what ipu/analysis makes of the device.

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/access/core/Core.h"
#include "ipu/analysis/diagnosis/Diagnosis.h"
#include "ipu/analysis/page/Page.h"
#include "ipu/analysis/report/Maps.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Core/Module.h"
#include "lldb/Host/FileSystem.h"
#include "lldb/Interpreter/CommandCompletions.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;

/// Adds what only the session knows of the tiles' stops.
static ipu::DiagnosisRequest MakeDiagnosisRequest(Session &session,
                                                  const TileSet &tiles) {
  ipu::DiagnosisRequest request{tiles};
  if (const ipu::CoreNotes *notes = session.GetConnection().GetCoreNotes())
    request.OutOfTime = notes->OutOfTime;
  request.Amend = [&, attached = session.GetAttached()](
                      unsigned tile, ipu::TileStatus &status) {
    if (attached.contains(tile))
      session.GetReasons().Amend(tile, status);
  };
  return request;
}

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
    llvm::Expected<ipu::Diagnosis> diagnosis = diagnose(
        session.GetDevice(), session.GetUnwinders(),
        MakeDiagnosisRequest(session, tiles), TileProgress(*this, tiles));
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

/// `-e`, which may be given more than once.
class OptionGroupExpressions : public OptionGroupString {
public:
  OptionGroupExpressions()
      : OptionGroupString(LLDB_OPT_SET_1, false, "expression", 'e', 0,
                          lldb::eArgTypeExpression,
                          "Let the page colour the tiles by this. It may be "
                          "given more than once.",
                          "") {}

  Status SetOptionValue(uint32_t, llvm::StringRef value,
                        ExecutionContext *) override {
    values.push_back(value.str());
    return Status();
  }
  void OptionParsingStarting(ExecutionContext *) override { values.clear(); }

  std::vector<std::string> values;
};

class Page : public CommandObjectIPUDevice {
public:
  explicit Page(CommandInterpreter &interpreter)
      : CommandObjectIPUDevice(
            interpreter,
            {"ipu report",
             "Write one HTML page with the diagnosis, stacks, variables, "
             "source and profile of the tiles. It needs no server.",
             "<file>", eTiles}) {
    m_options.Append(&m_expressions);
  }

  void HandleArgumentCompletion(CompletionRequest &request,
                                OptionElementVector &) override {
    CommandCompletions::DiskFiles(m_interpreter, request, nullptr);
  }

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override;

private:
  ipu::PageRequest MakeRequest(Session &session, const ipu::TileSet &tiles);

  OptionGroupExpressions m_expressions;
};
} // namespace

ipu::PageRequest Page::MakeRequest(Session &session,
                                   const ipu::TileSet &tiles) {
  ipu::PageRequest request{MakeDiagnosisRequest(session, tiles)};
  lldb::TargetSP target = GetDebugger().GetSelectedTarget();
  if (ProcessPtr process = ProcessColossus::Of(target))
    request.SelectedTile = process->GetTile();
  if (lldb::ModuleSP module = session.GetTiles().GetModule(tiles.front()))
    request.Program = module->GetFileSpec().GetPath();
  if (target)
    request.FindSource = [target](llvm::StringRef path) {
      std::optional<FileSpec> moved =
          target->GetSourcePathMap().FindFile(FileSpec(path));
      return moved ? moved->GetPath() : path.str();
    };

  request.Expressions = m_expressions.values;
  request.Evaluate =
      [&](llvm::StringRef text, unsigned tile,
          const ipu::TileStatus &status) -> llvm::Expected<ipu::PageValue> {
    llvm::Expected<Inspector::Value> value = session.GetInspector().Evaluate(
        TileExpression(text), tile, status, ipu::AllContexts,
        /*wants_text=*/true);
    if (!value)
      return value.takeError();
    return ipu::PageValue{value->ToString(/*whole=*/false),
                          std::move(value->Numbers)};
  };
  return request;
}

llvm::Error Page::Run(Session &session, const Args &args,
                      CommandReturnObject &result) {
  llvm::Expected<ipu::TileSet> tiles = GetAttachedTiles(session);
  if (!tiles)
    return tiles.takeError();
  FileSpec file(args[0].ref());
  FileSystem::Instance().Resolve(file);
  ipu::PageRequest request = MakeRequest(session, *tiles);
  llvm::Expected<ipu::WrittenPage> page =
      writePage(session.GetDevice(), session.GetUnwinders(), request,
                file.GetPath(), TileProgress(*this, request.countSteps()));
  if (!page)
    return page.takeError();

  if (WantsJSON())
    return PrintJSON(
        llvm::json::Object{{"file", llvm::json::fixUTF8(file.GetPath())},
                           {"tiles", tiles->str()},
                           {"count", tiles->size()},
                           {"bytes", page->Bytes},
                           {"warnings", llvm::json::Array(page->Warnings)}},
        result);
  for (const std::string &warning : page->Warnings)
    result.AppendWarning(warning);
  result.AppendMessageWithFormatv("Wrote a page about {0} to {1}.",
                                  tiles->describeBriefly(), file);
  return llvm::Error::success();
}

void colossus::AddReportCommands(CommandObject &ipu) {
  AddSubcommand<Diagnose>(ipu);
  AddSubcommand<Page>(ipu);
  AddSubcommand<TileMap>(*ipu.GetSubcommandObject("tile"));
  AddSubcommand<MemoryMap>(*ipu.GetSubcommandObject("memory"));
}
