//===-- ipu-run.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Runs a program on every tile of a device, without the debugger.

#include "Options.h"
#include "ipu/access/ChipRun.h"
#include "ipu/access/Loading.h"
#include "ipu/access/Printable.h"
#include "ipu/access/core/Core.h"
#include "ipu/analysis/CheckReport.h"
#include "ipu/analysis/LineMerger.h"
#include "ipu/analysis/Profile.h"
#include "ipu/analysis/TileArrays.h"
#include "ipu/analysis/diagnosis/Diagnosis.h"
#include "ipu/arch/Errors.h"
#include "ipu/host/HostProgram.h"
#include "ipu/host/HostRun.h"
#include "ipu/image/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"
#include <chrono>

using namespace ipu;
using namespace llvm;

namespace {
enum ExitCode { Found = 66, Hung = 124, CouldNotStart = 125, Faulted = 134 };

/// Passes on one of the program's two streams.
class OutputStream {
public:
  OutputStream(raw_ostream &OS, bool Label, bool Merge)
      : OS(OS), Lines(Merge), Label(Label), Merge(Merge) {}

  void write(const TileOutput &Output) {
    if (Label)
      Lines.add(Output.Tile, Output.Bytes);
    else if (IsTerminal)
      OS << Filter.filter(Output.Bytes);
    else
      OS << Output.Bytes;
    // Any tile may yet repeat a line, so merging waits for as long as it can.
    if (!Merge || Lines.heldBytes() > MostHeldBytes)
      Lines.print(OS);
  }

  void finish() {
    OS << Filter.finish();
    Lines.endLines();
    Lines.print(OS);
    OS.flush();
  }

private:
  static constexpr size_t MostHeldBytes = 64 << 20;

  raw_ostream &OS;
  LineMerger Lines;
  TerminalFilter Filter;
  const bool Label, Merge, IsTerminal = OS.is_displayed();
};

/// Passes on both, in the order in which they were written.
class ProgramOutput {
public:
  ProgramOutput(const DeviceSpec &Spec, bool Merge)
      : Out(outs(), Spec.tileCount() > 1, Merge),
        Err(errs(), Spec.tileCount() > 1, Merge) {}

  void write(ArrayRef<TileOutput> Outputs) {
    for (const TileOutput &Output : Outputs) {
      if (Output.IsError)
        outs().flush();
      (Output.IsError ? Err : Out).write(Output);
    }
    outs().flush();
  }

  void finish() {
    Out.finish();
    Err.finish();
  }

private:
  OutputStream Out, Err;
};

class ProgramRun : public ChipRun {
public:
  ProgramRun(Device &Dev, const RunOptions &Options)
      : ChipRun(Dev), Options(Options), Output(Dev.spec(), Options.Merge) {}

  Expected<int> execute(const TileSet &Tiles);

private:
  TileSet takeStops() override;
  bool cancelled() override;
  Error prepareArrays(const TileSet &Tiles);
  Expected<int> getExitStatus();
  void leaveCore(const TileSet &Tiles, const Result &End,
                 const TileSet &Suspects);

  const RunOptions &Options;
  ProgramOutput Output;
  std::vector<TileArray> Results;
  const std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
};
} // namespace

static raw_ostream &error() { return WithColor::error(errs(), "ipu-run"); }

static void report(Error E) {
  error() << printableLines(toString(std::move(E))) << "\n";
}

/// Says why not every tile has exited, and returns the exit code.
static int reportBadEnd(const ChipRun::Result &End, const RunOptions &Options) {
  if (End.Kind == ChipRun::Result::Stopped) {
    error() << End.Causes.describe() << " faulted\n";
    return Faulted;
  }
  if (End.Kind == ChipRun::Result::Stalled)
    error() << "deadlock: no tile can go on\n";
  else
    error() << format("timed out after %g seconds\n", *Options.TimeoutSeconds);
  return Hung;
}

TileSet ProgramRun::takeStops() {
  DeviceEvents Events = Dev.takeEvents();
  Output.write(Events.Output);
  return Events.Stopped;
}

bool ProgramRun::cancelled() {
  return Options.TimeoutSeconds &&
         std::chrono::steady_clock::now() - Start >
             std::chrono::duration<double>(*Options.TimeoutSeconds);
}

Expected<int> ProgramRun::getExitStatus() {
  Expected<std::vector<TileStatus>> Statuses = Dev.status(Dev.tiles());
  if (!Statuses)
    return Statuses.takeError();
  // The host keeps 8 bits, which must not turn a failure into success.
  for (const TileStatus &Status : *Statuses)
    if (Status.ExitStatus)
      return Status.ExitStatus & 0xff ? Status.ExitStatus & 0xff : 1;
  return 0;
}

/// Fills the inputs, and checks now that the outputs can be saved later.
Error ProgramRun::prepareArrays(const TileSet &Tiles) {
  for (const auto &[Symbol, Path] : Options.Inputs) {
    Expected<TileArray> Array = TileArray::find(Dev, Tiles, Symbol, Path);
    if (Error E = Array ? Array->load() : Array.takeError())
      return E;
  }
  for (const auto &[Symbol, Path] : Options.Outputs) {
    Expected<TileArray> Array = TileArray::find(Dev, Tiles, Symbol, Path);
    if (!Array)
      return Array.takeError();
    if (Error E = checkCanReplace(Path))
      return E;
    Results.push_back(std::move(*Array));
  }
  return Error::success();
}

/// Beside an installed tree, plain `lldb` is the system's.
static StringRef getDebuggerName() {
  std::string Self = sys::fs::getMainExecutable("ipu-run", nullptr);
  return StringRef(Self).ends_with("/lib/colossus-lldb/bin/ipu-run")
             ? "ipu-lldb"
             : "lldb";
}

/// A failure here leaves the exit code to tell what became of the program.
void ProgramRun::leaveCore(const TileSet &Tiles, const Result &End,
                           const TileSet &Suspects) {
  if (Options.CorePath.empty())
    return;
  CoreRequest Request;
  CoreNotes &Notes = Request.Notes;
  SmallString<128> Program(Options.Arguments.front());
  sys::fs::make_absolute(Program);
  Notes.Executable = Program.str();
  Notes.Attached = Tiles;
  Notes.OutOfTime = End.Kind == Result::Cancelled;
  Notes.Pauses[Notes.OutOfTime ? "out of time"
                               : "stopped with the other tiles"] = Tiles;
  TileSet Live = Tiles - Dev.tilesIn(TileState::Exited);
  for (const TileSet &Choice : {Tiles, Live, Suspects & Live, End.Causes})
    if (!Choice.empty())
      Notes.SelectedTile = Choice.front();
  if (Error E = saveCore(Dev, Request, Options.CorePath).takeError())
    report(std::move(E));
  else
    errs() << formatv("Saved a core file, which '{0} {1} -c {2}' opens.\n",
                      getDebuggerName(), printable(Options.Arguments.front()),
                      printable(Options.CorePath));
}

Expected<int> ProgramRun::execute(const TileSet &Tiles) {
  if (!Options.CorePath.empty())
    if (Error E = checkCanReplace(Options.CorePath))
      return E;
  if (Error E = prepareArrays(Tiles))
    return E;
  Expected<Result> End = run(Tiles);
  Output.finish();
  if (!End)
    return End.takeError();

  if (End->Kind == Result::Ended) {
    for (const TileArray &Array : Results)
      if (Error E = Array.save())
        return E;
    return getExitStatus();
  }
  int Code = reportBadEnd(*End, Options);
  UnwinderCache Unwinders;
  Expected<Diagnosis> Why =
      diagnose(Dev, Unwinders, {Tiles, End->Kind == Result::Cancelled},
               [](unsigned) { return Error::success(); });
  if (!Why)
    return Why.takeError();
  Why->print(errs());
  leaveCore(Tiles, *End, Why->Suspects);
  return Code;
}

/// Opens the trace first, so that a bad name does not waste a run.
static Expected<int> runWithProfile(Device &Dev, const TileSet &Tiles,
                                    const RunOptions &Options) {
  if (Error E = checkCanProfile(Dev))
    return E;
  int Code = 0;
  if (Error E = replaceFile(Options.ProfilePath, [&](raw_ostream &OS) {
        if (Error E = ProgramRun(Dev, Options).execute(Tiles).moveInto(Code))
          return E;
        return writeTrace(Dev, Tiles, OS);
      }))
    return E;
  return Code;
}

static Error startChecks(Device &Dev, const TileSet &Tiles, unsigned Kinds) {
  if (Error E = checkHasCheckers(Dev))
    return E;
  if (Error E = Dev.simulation()->changeChecks(
          Tiles, {Kinds, /*Disable=*/0, /*Stops=*/false}))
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

static Expected<int> runOnCpu(const RunOptions &Options) {
  if (StringRef Option = Options.findTileOption(); !Option.empty())
    return makeError("{0} needs a simulated device, and Cpu is none", Option);
  std::string Self = sys::fs::getMainExecutable("ipu-run", nullptr);
  Expected<std::unique_ptr<HostProgram>> P = HostProgram::open(
      Options.Arguments.front(),
      (sys::path::parent_path(Self) + "/../lib/ipu-host").str());
  if (!P)
    return P.takeError();

  ProgramOutput Output(*Options.Device, Options.Merge);
  Expected<HostRunResult> End =
      runOnHost(*Options.Device, (*P)->executable(), Options.Arguments,
                Options.TimeoutSeconds,
                [&](const TileOutput &Written) { Output.write(Written); });
  Output.finish();
  if (!End)
    return End.takeError();
  if (End->Result.Kind == ChipRun::Result::Ended)
    return End->ExitStatus;
  int Code = reportBadEnd(End->Result, Options);
  for (const auto &[Tiles, What] : End->Unfinished)
    errs() << "  " << Tiles.describe() << ": " << printable(What) << "\n";
  return Code;
}

static Expected<int> runProgram(const RunOptions &Options) {
  if (Options.Device && Options.Device->Kind == DeviceKind::Cpu)
    return runOnCpu(Options);
  Expected<std::shared_ptr<const Program>> P =
      Program::open(Options.Arguments.front());
  if (!P)
    return P.takeError();
  DeviceSpec Spec = Options.Device.value_or(
      DeviceSpec::defaultFor((*P)->getArchitecture(), (*P)->getTileCount()));
  Spec.Threads = Options.Threads;
  // Longer turns keep a tile in the host's cache. On a larger device they would
  // make the timeout seconds late.
  if (Spec.IPUs <= 2)
    Spec.EpochCycles = 65536;
  if (Error E = Spec.checkStarts())
    return E;
  Expected<std::unique_ptr<Device>> Opened = Device::open(Spec);
  if (!Opened)
    return Opened.takeError();
  Device &Dev = **Opened;
  Dev.setLog(Log(LogLevel::Warning, [](StringRef Line) { errs() << Line; }));
  TileSet Tiles = getTilesWithImages(**P, Dev.tiles());
  if (Tiles.empty())
    return makeError("{0} has no member for {1}", Options.Arguments.front(),
                     Dev.tiles().describe());
  if (Error E = loadProgram(Dev, Tiles, **P, Options.Arguments))
    return E;

  if (Options.Checks)
    if (Error E = startChecks(Dev, Tiles, Options.Checks))
      return E;

  Expected<int> Code = Options.ProfilePath.empty()
                           ? ProgramRun(Dev, Options).execute(Tiles)
                           : runWithProfile(Dev, Tiles, Options);
  if (Code && Options.Checks)
    Code = finishChecks(Dev, Tiles, *Code);
  if (Code && Options.Stats && Dev.simulation()) {
    Simulation::Counts Counts = Dev.simulation()->counts(Dev.tiles());
    errs() << "instructions: " << Counts.Instructions << "\n"
           << "cycles: " << Counts.Cycles << "\n";
  }
  return Code;
}

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv);
  Expected<RunOptions> Options = RunOptions::parse({Argv + 1, Argv + Argc});
  if (Options && Options->Arguments.empty())
    return 0;
  Expected<int> Code = Options ? runProgram(*Options) : Options.takeError();
  if (Code)
    return *Code;
  report(Code.takeError());
  return CouldNotStart;
}
