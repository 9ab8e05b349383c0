//===-- Results.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Results.h"
#include "Output.h"
#include "StatusLine.h"
#include "ipu/analysis/diagnosis/Diagnosis.h"
#include "ipu/analysis/page/Page.h"
#include "ipu/analysis/profile/Coverage.h"
#include "ipu/analysis/profile/Timeline.h"
#include "ipu/analysis/report/CheckReport.h"
#include "ipu/analysis/report/StopGroups.h"
#include "ipu/analysis/tiles/TileGroups.h"
#include "ipu/support/FileNames.h"
#include "ipu/support/Files.h"
#include "ipu/support/Printable.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

using namespace ipu;
using namespace llvm;

Error ipu::startCounting(Device &Dev, const RunOptions &Options) {
  bool ForPage = !Options.ReportPath.empty() && Dev.simulation();
  if (Options.ProfilePath.empty() && Options.CoveragePath.empty() && !ForPage)
    return Error::success();
  return resetProfile(Dev, Dev.tiles());
}

static Error saveCoverage(Device &Dev, const TileSet &Tiles,
                          const RunOptions &Options) {
  size_t Lines = 0;
  if (Error E = replaceFile(Options.CoveragePath, [&](raw_ostream &OS) {
        return writeCoverage(Dev, Tiles, Options.MarksPartial, OS)
            .moveInto(Lines);
      }))
    return E;
  if (!Lines)
    WithColor::warning(errs(), "ipu-run")
        << "the coverage is empty, since the program has no line table; build "
           "it with -g\n";
  return Error::success();
}

Error ipu::saveCounts(Device &Dev, const TileSet &Tiles,
                      ArrayRef<HostSpan> OfHost, const RunOptions &Options) {
  Error Trace = Options.ProfilePath.empty()
                    ? Error::success()
                    : replaceFile(Options.ProfilePath, [&](raw_ostream &OS) {
                        return writeTrace(Dev, Tiles, OS, OfHost);
                      });
  if (Options.CoveragePath.empty())
    return Trace;
  return joinErrors(std::move(Trace), saveCoverage(Dev, Tiles, Options));
}

static Expected<json::Array> listTiles(Device &Dev, UnwinderCache &Unwinders,
                                       const TileSet &Tiles) {
  Expected<std::vector<TileGroup>> Groups = groupStops(Dev, Unwinders, Tiles);
  if (!Groups)
    return Groups.takeError();
  json::Array All;
  for (const TileGroup &G : *Groups) {
    json::Object Entry = groupToJSON(G);
    if (auto Program = G.Contexts ? Dev.program(G.Tiles.front()) : nullptr) {
      ArrayRef<SourceLocation> Frames =
          Unwinders.get(Program)->getSymbolizer().lookUp(G.PC);
      const SourceLocation *Own = findUsersFrame(Frames);
      addPlace(Own ? *Own : Frames.front(), Entry);
    }
    All.push_back(std::move(Entry));
  }
  return All;
}

static Error writeResult(const json::Value &Result, StringRef Path) {
  std::string Text = formatv("{0}", Result);
  return replaceFile(Path, [&](raw_ostream &OS) {
    OS << printableJSON(Text) << '\n';
    return Error::success();
  });
}

Error ipu::saveResult(Device &Dev, const TileSet &Tiles, int ExitCode,
                      const Diagnosis *Why, const RunOptions &Options) {
  if (Options.ResultPath.empty())
    return Error::success();
  UnwinderCache Unwinders;
  json::Object Result{{"checkers", json::Array()}, {"findings", json::Array()}};
  if (Simulation *Sim = Dev.simulation()) {
    Expected<CheckReport> Checks = CheckReport::gather(Dev, Unwinders, Tiles);
    if (!Checks)
      return Checks.takeError();
    Result = Checks->toJSON();
    Simulation::Counts Counts = Sim->counts(Dev.tiles());
    Result["instructions"] = Counts.Instructions;
    Result["cycles"] = Counts.Cycles;
  }
  Result["exit_code"] = ExitCode;

  Expected<json::Array> Groups = listTiles(Dev, Unwinders, Tiles);
  if (!Groups)
    return Groups.takeError();
  Result["tiles"] = std::move(*Groups);

  Expected<Diagnosis> Made =
      Why ? *Why : diagnose(Dev, Unwinders, {Tiles}, [](unsigned) {
        return Error::success();
      });
  if (!Made)
    return Made.takeError();
  Result["diagnosis"] = Made->toJSON();
  return writeResult(std::move(Result), Options.ResultPath);
}

static bool holdsResult(StringRef Path) {
  constexpr uint64_t LargestResult = 1 << 30;
  auto File = expectedToOptional(readFile(Path, LargestResult));
  if (!File || Path == "-")
    return false;
  // It may be any file, and a large one is too costly to parse.
  StringRef Text = (*File)->getBuffer();
  return Text.starts_with("{") && Text.contains("\"exit_code\":") &&
         (Text.contains("\"error\":") || Text.contains("\"diagnosis\":"));
}

Error ipu::saveFailure(StringRef Path, int ExitCode, StringRef Why) {
  // These errors are the caller's to report.
  if (Path.empty() || errorToBool(checkCanReplace(Path)) ||
      errorToBool(checkExtension(Path, {".json", ".txt"}, "")))
    return Error::success();
  if (Path != "-" && sys::fs::exists(Path) && !holdsResult(Path))
    return Error::success();
  return writeResult(
      json::Object{
          {"exit_code", ExitCode},
          {"error", json::isUTF8(Why) ? Why.str() : json::fixUTF8(Why)}},
      Path);
}

Error ipu::retractResult(StringRef Path, StringRef Why) {
  return holdsResult(Path) ? saveFailure(Path, CouldNotStart, Why)
                           : Error::success();
}

Error ipu::passResultOn(StringRef Path, int ExitCode,
                        const RunOptions &Options) {
  if (Options.ResultPath.empty())
    return Error::success();
  auto File = MemoryBuffer::getFile(Path);
  Expected<json::Value> Result =
      File
          ? json::parse((*File)->getBuffer())
          : json::Value(json::Object{{"error", "the program loaded no graph"}});
  if (!Result)
    return Result.takeError();
  (*Result->getAsObject())["exit_code"] = ExitCode;
  // The program may not have ended its last line.
  if (Options.ResultPath == "-")
    (outs() << '\n').flush();
  return writeResult(*Result, Options.ResultPath);
}

Error ipu::saveReport(Device &Dev, const TileSet &Tiles, int ExitCode,
                      const Diagnosis *Why, const RunOptions &Options) {
  if (Options.ReportPath.empty())
    return Error::success();
  PageRequest Request{{Tiles}, Options.Arguments.front(), ExitCode, Why};
  Request.Expressions = Options.ReportExpressions;

  UnwinderCache Unwinders;
  StatusLine Progress;
  Expected<WrittenPage> Page = writePage(
      Dev, Unwinders, Request, Options.ReportPath, [&](unsigned Tile) {
        Progress.update([&] { return formatv("reporting on tile {0}", Tile); });
        return Error::success();
      });
  Progress.makeWay();
  if (!Page)
    return Page.takeError();
  for (const std::string &Warning : Page->Warnings)
    WithColor::warning(errs(), "ipu-run") << Warning << '\n';
  return Error::success();
}
