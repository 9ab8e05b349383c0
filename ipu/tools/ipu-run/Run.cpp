//===-- Run.cpp -----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Runs a job on every tile of a device, and keeps the evidence of a bad end.

#include "Run.h"
#include "Output.h"
#include "Rerun.h"
#include "Results.h"
#include "ipu/access/Loading.h"
#include "ipu/access/core/Core.h"
#include "ipu/access/pod/Pod.h"
#include "ipu/analysis/diagnosis/Diagnosis.h"
#include "ipu/analysis/report/CheckReport.h"
#include "ipu/poplar/link/HostLink.h"
#include "ipu/support/FileNames.h"
#include "ipu/support/Files.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace ipu;
using namespace llvm;

namespace {
class JobRun : public ChipRun {
public:
  JobRun(LoadedJob &Loaded, const Job &Work, const RunOptions &Options,
         const Cancellation &Cancel)
      : ChipRun(*Loaded.Dev), Tiles(Loaded.Tiles), Work(Work), Options(Options),
        Cancel(Cancel),
        Output(Options.Merge || !Work.getHost() ? Dev.spec().tileCount() : 1,
               Options.Merge) {}

  Expected<int> execute();
  /// Null unless the run has ended badly.
  const Diagnosis *getDiagnosis() const { return Made ? &*Made : nullptr; }

private:
  TileSet takeStops() override;
  bool wantsStop(unsigned Tile, const TileStatus &Status) override;
  bool cancelled() override { return Cancel.isRequested(); }
  Expected<Result> runPastFindings();
  Expected<int> saveResults();
  Expected<int> getExitStatus();
  void leaveCore(const Result &End, const TileSet &Suspects, StringRef When);

  const TileSet &Tiles;
  const Job &Work;
  const RunOptions &Options;
  const Cancellation &Cancel;
  ProgramOutput Output;
  StatusLine Progress;
  /// What to say of the core file that has been saved.
  std::string CoreMessage;
  std::optional<Diagnosis> Made;
  /// Why the job could not do its part at a stop.
  std::string JobFailure;
};
} // namespace

std::string ipu::getToolchainPath(StringRef Relative) {
  std::string Self = sys::fs::getMainExecutable("ipu-run", nullptr);
  return (sys::path::parent_path(Self) + "/" + Relative).str();
}

/// Shows the progress of \p Load, and returns false if it was cancelled.
static Expected<bool> loadUnless(const Cancellation &Cancel,
                                 function_ref<Error(TileMonitor)> Load) {
  bool Cancelled = false;
  StatusLine Progress;
  Error E = Load([&](unsigned Tile) -> Error {
    Progress.update([&] { return formatv("loading tile {0}", Tile); });
    Cancelled = Cancel.isRequested();
    return Cancelled ? createStringError("cancelled") : Error::success();
  });
  if (E && !Cancelled)
    return E;
  consumeError(std::move(E));
  return !Cancelled;
}

Expected<LoadedJob> LoadedJob::create(const Job &Work,
                                      const RunOptions &Options,
                                      const Cancellation &Cancel) {
  std::vector<std::string> Arguments = Work.getArguments();
  Expected<std::shared_ptr<const Program>> P = Program::open(Arguments.front());
  if (!P)
    return P.takeError();
  DeviceSpec Spec = Options.Device.value_or(
      DeviceSpec::defaultFor((*P)->getArchitecture(), (*P)->getTileCount()));
  Spec.Threads = Options.Threads;
  // Only a core file would show them.
  Spec.TakesSamples = !Options.CorePath.empty();
  // Longer turns keep a tile in the host's cache. On a larger device they would
  // make the timeout seconds late.
  if (Spec.IPUs <= 2)
    Spec.EpochCycles = 65536;
  if (Error E = Spec.checkStarts())
    return E;
  if (Error E = (*P)->checkAllRun(Spec.tileCount()))
    return createFileError(Arguments.front(), std::move(E));

  LoadedJob Loaded;
  if (Error E =
          (Options.Shared ? Options.Shared->open(Spec) : Device::open(Spec))
              .moveInto(Loaded.Dev))
    return E;
  Device &Dev = *Loaded.Dev;
  Dev.setLog(Log(LogLevel::Warning, [](StringRef Line) { errs() << Line; }));
  Loaded.Tiles = getTilesWithImages(**P, Dev.tiles());
  // Even the shortest timeout should find a small program running.
  const Cancellation Grace(0.5);
  Expected<bool> IsWhole = loadUnless(Cancel, [&](TileMonitor Monitor) {
    return loadProgram(Dev, Loaded.Tiles, **P, Arguments, [&](unsigned Tile) {
      return Grace.hasTimedOut() ? Monitor(Tile) : Error::success();
    });
  });
  if (!IsWhole)
    return IsWhole.takeError();
  return Loaded;
}

Expected<bool> LoadedJob::prepare(const Job &Work, const Cancellation &Cancel) {
  if (!(Tiles & Dev->tilesIn(TileState::Idle)).empty())
    return false;
  return loadUnless(Cancel, [&](TileMonitor Monitor) {
    return Work.prepare(*Dev, Tiles, Monitor);
  });
}

TileSet JobRun::takeStops() {
  DeviceEvents Events = Dev.takeEvents();
  Output.write(Events.Output, Progress);
  if (Simulation *Sim = Dev.simulation())
    Progress.update(
        [&] { return formatv("at cycle {0:N}", Sim->counts(Tiles).Cycles); });
  return Events.Stopped;
}

/// Only the job sets breakpoints.
bool JobRun::wantsStop(unsigned Tile, const TileStatus &Status) {
  if (JobFailure.empty())
    JobFailure = toString(Work.serveStop(Tile, Status));
  return !JobFailure.empty() ||
         any_of(Status.Contexts, [](const ContextStatus &Context) {
           return Context.Reason != StopReason::None &&
                  Context.Reason != StopReason::Breakpoint;
         });
}

Expected<int> JobRun::saveResults() {
  // Results that are nearly saved are not worth losing.
  const Cancellation Grace(0.5);
  bool Cancelled = false;
  Error E = Work.save(Dev, Tiles, [&](unsigned Tile) -> Error {
    Progress.update([&] { return formatv("saving tile {0}", Tile); });
    Cancelled =
        Grace.hasTimedOut() && Cancel.isRequested() && !hasOutputFailed();
    return Cancelled ? createStringError("cancelled") : Error::success();
  });
  Progress.makeWay();
  if (!Cancelled)
    return E ? Expected<int>(std::move(E)) : getExitStatus();
  consumeError(std::move(E));
  int Code = Cancel.reportEnd({Result::Cancelled, {}, {}});
  error() << "the program has ended, but not all its results are saved\n";
  return Code;
}

Expected<int> JobRun::getExitStatus() {
  Expected<std::vector<TileStatus>> Statuses = Dev.status(Dev.tiles());
  if (!Statuses)
    return Statuses.takeError();
  // The host keeps 8 bits, which must not turn a failure into success.
  for (const TileStatus &Status : *Statuses)
    if (Status.ExitStatus)
      return Status.ExitStatus & 0xff ? Status.ExitStatus & 0xff : 1;
  return 0;
}

/// Beside an installed tree, plain `lldb` is the system's.
static StringRef getDebuggerName() {
  return StringRef(getToolchainPath("")).ends_with("/lib/colossus-lldb/bin/")
             ? "ipu-lldb"
             : "lldb";
}

/// That of a fault or a hang replaces that of a finding, and has the findings
/// too. A failure here leaves the exit code to tell what became of the program.
void JobRun::leaveCore(const Result &End, const TileSet &Suspects,
                       StringRef When) {
  if (Options.CorePath.empty())
    return;
  CoreRequest Request;
  CoreNotes &Notes = Request.Notes;
  std::string Program;
  if (Error E = Work.keepProgram(Options.CorePath).moveInto(Program))
    return report(std::move(E));
  Notes.Executable = makeAbsolute(Program);
  Notes.Attached = Tiles;
  Notes.OutOfTime = End.Kind == Result::Cancelled;
  Notes.Pauses[Notes.OutOfTime ? CauseKind::OutOfTime
                               : CauseKind::StoppedWithOthers] = Tiles;
  TileSet Live = Tiles - Dev.tilesIn(TileState::Exited);
  for (const TileSet &Choice : {Tiles, Live, Suspects & Live, End.Causes})
    if (!Choice.empty())
      Notes.SelectedTile = Choice.front();
  Request.Monitor = [&](unsigned Tile) -> Error {
    Progress.update(
        [&] { return formatv("saving tile {0} in the core", Tile); });
    return Error::success();
  };
  Error E = saveCore(Dev, Request, Options.CorePath).takeError();
  Progress.makeWay();
  if (E)
    report(std::move(E));
  else
    CoreMessage = formatv(
        "Saved a core file{0}, which '{1} {2} -c {3}' opens.\n", When,
        getDebuggerName(), printable(Program), printable(Options.CorePath));
}

/// A finding stops the tiles only for the sake of --core, and only once.
Expected<ChipRun::Result> JobRun::runPastFindings() {
  Expected<Result> End = run(Tiles);
  if (!End || End->Kind != Result::Stopped)
    return End;
  Expected<std::vector<TileStatus>> Statuses = Dev.status(End->Causes);
  if (!Statuses)
    return Statuses.takeError();
  Result Findings = {Result::Stopped, {}, {}}, Faults = Findings;
  for (auto [Tile, Status] : zip(End->Causes, *Statuses))
    for (const ContextStatus &Context : Status.Contexts)
      if (Context.Reason != StopReason::None &&
          Context.Reason != StopReason::Breakpoint)
        (Context.Reason == StopReason::Finding ? Findings : Faults)
            .Causes.insert(Tile);
  if (Findings.Causes.empty())
    return End;
  if (!Faults.Causes.empty())
    return Faults;
  leaveCore(Findings, {}, " at the first finding");
  if (Error E = Dev.simulation()->changeChecks(
          Tiles, {/*Enable=*/0, /*Disable=*/0, /*Stops=*/false}))
    return E;
  return run(Tiles);
}

/// An earlier run's file may be taken for this one's.
static void warnOfUnsaved(const RunOptions &Options) {
  for (const RunOptions::Transfer &Unsaved : Options.Outputs)
    WithColor::warning(errs(), "ipu-run")
        << "'" << printable(Unsaved.Path)
        << "' was not written, since the program did not end\n";
}

Expected<int> JobRun::execute() {
  Expected<Result> End = runPastFindings();
  Progress.makeWay();
  Output.finish();
  if (Options.ResultPath == "-")
    Output.endLine();
  if (!End)
    return End.takeError();
  if (!JobFailure.empty())
    return createStringError(JobFailure);

  if (End->Kind == Result::Ended) {
    errs() << CoreMessage;
    return saveResults();
  }
  int Code = Cancel.reportEnd(*End);
  auto Warn = make_scope_exit([&] { warnOfUnsaved(Options); });
  // The reader of a pipe may just have seen enough. No tile is to blame.
  if (End->Kind == Result::Cancelled && hasOutputFailed() &&
      Options.CorePath.empty())
    return Code;
  UnwinderCache Unwinders;
  Expected<Diagnosis> Why = diagnose(
      Dev, Unwinders, {Tiles, End->Kind == Result::Cancelled},
      [&](unsigned Tile) {
        Progress.update([&] { return formatv("examining tile {0}", Tile); });
        return Error::success();
      });
  if (Why && Why->WantsHistory && End->Kind != Result::Cancelled)
    diagnoseWithHistory(Dev, Work, Options, Cancel, Progress, *Why);
  Progress.makeWay();
  if (Why) {
    std::string Text;
    raw_string_ostream OS(Text);
    Made.emplace(*Why).print(OS);
    errs() << Text;
    Work.noteDiagnosis(Text);
  }
  leaveCore(*End, Why ? Why->Suspects : TileSet(), "");
  errs() << CoreMessage;
  return Why ? Expected<int>(Code) : Why.takeError();
}

static Error startChecks(Device &Dev, const TileSet &Tiles,
                         const RunOptions &Options) {
  if (Error E = checkHasCheckers(Dev))
    return E;
  if (Error E = Dev.simulation()->changeChecks(
          Tiles,
          {Options.Checks, /*Disable=*/0, /*Stops=*/!Options.CorePath.empty()}))
    return E;
  UnwinderCache Unwinders;
  Expected<CheckReport> Report = CheckReport::gather(Dev, Unwinders, Tiles);
  if (!Report)
    return Report.takeError();
  for (const CheckReport::Limit &L : Report->limits())
    WithColor::warning(errs(), "ipu-run")
        << (L.Tiles == Tiles ? "" : "on " + L.Tiles.describe() + ", ")
        << getName(L.Kind) << " is " << L.Text << "\n";
  return Error::success();
}

/// Prints the findings, whose exit code outranks the run's \p Code.
static Expected<int> finishChecks(Device &Dev, const TileSet &Tiles, int Code) {
  UnwinderCache Unwinders;
  Expected<CheckReport> Report = CheckReport::gather(Dev, Unwinders, Tiles);
  if (!Report)
    return Report.takeError();
  if (Report->findings().empty())
    return Code;
  Report->printFindings(errs());
  return Found;
}

Expected<int> ipu::runJob(const Job &Work, const RunOptions &Options,
                          const Cancellation *Whole) {
  const Cancellation Cancel =
      Whole ? *Whole : Cancellation(Options.TimeoutSeconds);
  Expected<LoadedJob> Loaded = LoadedJob::create(Work, Options, Cancel);
  if (!Loaded)
    return Loaded.takeError();
  Device &Dev = *Loaded->Dev;
  const TileSet &Tiles = Loaded->Tiles;
  if (Options.Checks)
    if (Error E = startChecks(Dev, Tiles, Options))
      return E;
  if (Error E = startCounting(Dev, Options))
    return E;

  Expected<bool> Prepared = Loaded->prepare(Work, Cancel);
  if (!Prepared)
    return Prepared.takeError();
  if (!*Prepared) {
    int Code = Cancel.reportEnd({ChipRun::Result::Cancelled, {}, {}});
    warnOfUnsaved(Options);
    if (Error E = saveFailure(Options.ResultPath, Code,
                              "stopped while the program was being loaded"))
      return E;
    return Code;
  }

  JobRun Run(*Loaded, Work, Options, Cancel);
  Expected<int> Code = Run.execute();
  // A finding may well be why the results cannot be saved.
  if (!Code && Options.Checks)
    return joinErrors(Code.takeError(),
                      finishChecks(Dev, Tiles, 0).takeError());
  if (!Code)
    return Code;
  const HostLink *Host = Work.getHost();
  Error Trace =
      saveCounts(Dev, Tiles, Host ? Host->getSpans() : std::nullopt, Options);
  if (Options.Checks)
    Code = finishChecks(Dev, Tiles, *Code);
  if (Trace)
    return joinErrors(Code.takeError(), std::move(Trace));
  // The result comes last, since any failure changes its exit code.
  if (Code)
    for (auto Save : {saveReport, saveResult})
      if (Error E = Save(Dev, Tiles, *Code, Run.getDiagnosis(), Options))
        return E;
  if (Code && Options.Stats && Dev.simulation()) {
    Simulation::Counts Counts = Dev.simulation()->counts(Dev.tiles());
    errs() << "instructions: " << Counts.Instructions << "\n"
           << "cycles: " << Counts.Cycles << "\n";
  }
  return Code;
}
