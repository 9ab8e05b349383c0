//===-- HostJob.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Runs a Poplar program on the host, and each graph that it loads as a job.

#include "Output.h"
#include "Results.h"
#include "Run.h"
#include "ipu/poplar/link/HostProcess.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Files.h"
#include "ipu/support/TemporaryFolder.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"
#include <csignal>

using namespace ipu;
using namespace llvm;

/// A program that is told of the end has so long to see to it.
static constexpr double GraceSeconds = 1;

namespace {
class GraphJob : public Job {
public:
  GraphJob(std::string Path, std::shared_ptr<HostLink> Link)
      : Path(std::move(Path)), Link(std::move(Link)) {}

  std::vector<std::string> getArguments() const override { return {Path}; }
  HostLink *getHost() const override { return Link.get(); }

  Error prepare(Device &Dev, const TileSet &, Monitor) const override {
    Dev.setHost(Link);
    Link->attach(Dev);
    return Error::success();
  }
  Error save(Device &, const TileSet &, Monitor) const override {
    return Error::success();
  }
  void noteDiagnosis(StringRef Text) const override { Diagnosis = Text; }

  Expected<std::string> keepProgram(StringRef CorePath) const override {
    std::string Kept = (CorePath + ".graph").str();
    if (std::error_code Code = sys::fs::copy_file(Path, Kept))
      return createFileError(Kept, Code);
    return Kept;
  }

  mutable std::string Diagnosis;

private:
  const std::string Path;
  const std::shared_ptr<HostLink> Link;
};
} // namespace

static Expected<int> runGraph(const HostGraph &Graph, GraphJob &Work,
                              RunOptions Options, const Cancellation &Cancel) {
  if (Error E =
          writeToOutput(Work.getArguments().front(), [&](raw_ostream &OS) {
            OS << Graph.Container;
            return Error::success();
          }))
    return E;
  Options.Device = Graph.chooseDevice(Options.Device);
  return runJob(Work, Options, &Cancel);
}

Expected<int> ipu::runHostProgram(const RunOptions &Options) {
  if (!Options.Inputs.empty() || !Options.Outputs.empty())
    return makeError(
        "--in and --out are for a tile's program: a Poplar program "
        "has its streams");
  if (Options.DebugCommands && !isHostProgram(Options.Arguments.front()))
    return makeError(
        "--debug needs a program that is itself linked with libpoplar");
  if (Options.DebugCommands)
    return debugJob(*makeArrayJob(Options), Options);
  Expected<std::unique_ptr<TemporaryFolder>> Folder = TemporaryFolder::create();
  if (!Folder)
    return Folder.takeError();
  Expected<std::unique_ptr<HostProcess>> Process =
      HostProcess::start({Options.Arguments.front(), Options.Arguments},
                         getToolchainPath(""), Options.Device);
  if (!Process)
    return Process.takeError();
  const std::shared_ptr<HostLink> &Link = (*Process)->getLink();

  Cancellation Cancel(Options.TimeoutSeconds);
  Cancel.Host = Link.get();
  auto IsStopped = [&] { return Cancel.isRequestedByUser(); };
  bool HasFindings = false, HasReportedStop = false;
  unsigned Graphs = 0;
  RunOptions OfGraph = Options;
  const std::string ResultPath = ((*Folder)->path() + "/result.json").str();
  if (!Options.ResultPath.empty())
    OfGraph.ResultPath = ResultPath;
  if (!Options.CoveragePath.empty())
    OfGraph.CoveragePath = ((*Folder)->path() + "/coverage.info").str();
  std::optional<std::string> Coverage;
  auto Finish = [&](int Code) -> Expected<int> {
    if (Coverage)
      if (Error E = replaceFile(Options.CoveragePath, [&](raw_ostream &OS) {
            OS << *Coverage;
            return Error::success();
          }))
        return E;
    if (Error E = passResultOn(ResultPath, Code, Options))
      return E;
    return Code;
  };
  for (;;) {
    Expected<std::optional<HostGraph>> Graph = Link->awaitGraph(IsStopped);
    if (!Graph)
      return Graph.takeError();
    if (!*Graph)
      break;
    if (++Graphs == 2 && !Options.ProfilePath.empty())
      WithColor::warning(errs(), "ipu-run")
          << "the program loads several graphs, and --profile keeps the last\n";
    GraphJob Work(((*Folder)->path() + "/graph.a").str(), Link);
    Expected<int> Code = runGraph(**Graph, Work, OfGraph, Cancel);
    if (!Code)
      return Code;
    if (auto Records = MemoryBuffer::getFile(OfGraph.CoveragePath)) {
      (Coverage ? *Coverage : Coverage.emplace()) += (*Records)->getBuffer();
      sys::fs::remove(OfGraph.CoveragePath);
    }
    // What is said of a graph that has failed is worth more than the next.
    if (*Code)
      OfGraph.ResultPath = OfGraph.ReportPath = OfGraph.CorePath = "";
    HasFindings |= *Code == Found;
    HasReportedStop = IsStopped();
    Link->endGraph(Work.Diagnosis, !Work.Diagnosis.empty());
  }

  if (std::optional<int> Status = (*Process)->wait(IsStopped);
      Status && !IsStopped()) {
    if (!Graphs && *Status == 0)
      WithColor::warning(errs(), "ipu-run") << "the program loaded no graph\n";
    return Finish(*Status == 0 && HasFindings ? int(Found) : *Status);
  }
  if (!HasReportedStop) {
    Cancel.reportEnd({ChipRun::Result::Cancelled, {}, {}});
    (*Process)->signal(SIGTERM);
  }
  const Cancellation Grace(GraceSeconds);
  (*Process)->wait([&] { return Grace.hasTimedOut(); });
  return Finish(Hung);
}
