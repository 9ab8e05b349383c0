//===-- Progress.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Puts into words where each tile has got to, and why a suspect is one.

#include "ipu/analysis/diagnosis/WrongSteps.h"
#include "ipu/analysis/tiles/TileGroups.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

namespace {
class ProgressReporter {
public:
  ProgressReporter(ChipState &Chip, const WaitGraph &Waits, TileDetours Detours)
      : Chip(Chip), Waits(Waits), Detours(std::move(Detours)) {}

  void report(unsigned Tile);

private:
  void reportExit(unsigned Tile);
  void reportDeserter(unsigned Tile, const std::string &Ending);
  void reportWait(unsigned Tile);
  void reportPause(unsigned Tile);
  void reportWork(unsigned Tile);

  std::string describeWait(unsigned Tile, const Stack &S);
  std::string adviseOnDetained() const;
  std::string getDetourKey(unsigned Tile) const;
  void addDetour(unsigned Tile, Finding &F) const;

  ChipState &Chip;
  const WaitGraph &Waits;
  const TileDetours Detours;
};
} // namespace

std::string ProgressReporter::getDetourKey(unsigned Tile) const {
  auto Found = Detours.find(Tile);
  return Found == Detours.end() ? "" : Found->second.getKey();
}

/// Makes the tile's detour, if it has one, the point of the finding.
void ProgressReporter::addDetour(unsigned Tile, Finding &F) const {
  auto Found = Detours.find(Tile);
  if (Found == Detours.end())
    return;
  const Detour &D = Found->second;
  std::string Line = describeLine(D.Place);

  if (D.Kind == Detour::Branched) {
    F.Details.push_back("it went another way than the others in " +
                        describeFrame(D.Place));
    return;
  }
  if (D.Kind >= Detour::MissedBarrier) {
    F.Kind = "skipped-barrier";
    F.Deed = formatv("missed the {0} at {1}",
                     D.Kind == Detour::MissedExchange ? "exchange" : "barrier",
                     Line);
    F.Advice = "go back to the first wrong step in the debugger, with "
               "'ipu diagnose --go'";
  } else if (D.Kind == Detour::SatOut) {
    StringRef Amount = Waits.LeftBehind.contains(Tile) ? "many" : "few";
    std::string Sans =
        formatv("'sans {0}' in {1} answers {2} barrier{3}", D.Count - 1,
                describeFrame(D.Place), D.Count, D.Count == 1 ? "" : "s");
    if (!Chip.Dev.simulation()) {
      F.Details.push_back(
          formatv("{0}; if it ran that, they were too {1}", Sans, Amount));
      return;
    }
    F.Kind = "wrong-sans";
    F.Deed =
        formatv("sat out too {0} barriers with the sans at {1}", Amount, Line);
    F.Details.push_back(Sans);
    F.Advice = "count the barriers that the others pass; 'sans N' answers N+1";
  } else {
    bool Returned = D.Kind == Detour::Returned;
    F.Kind = Returned ? "early-return" : "skipped-barrier";
    F.Deed = (Returned ? "returned early at " : "skipped a barrier at ") + Line;
    F.Details.push_back(
        formatv("that way through {0} misses the barrier at {1}, and the "
                "others never took it",
                describeFunction(D.Place), describeLine(D.Missed)));
    F.Advice = formatv("stop there with 'ipu break {0} -t {1}', and run again",
                       Line, Tile);
  }
  F.Message = F.Deed + "; now " + F.Message;
  F.Place = D.Place.Location;
}

void ProgressReporter::reportDeserter(unsigned Tile,
                                      const std::string &Ending) {
  Stack S = Chip.getStack(Tile, SupervisorContext);
  const SourceFrame *Call = S.findUsersFrame();
  bool Killed = Chip.status(Tile).Killed;
  std::string Where = Call ? " in " + describeFrame(*Call) : "";
  Chip.report(
      Tile, "early-exit", Ending + S.getKey() + getDetourKey(Tile),
      [&](Finding &F) {
        F.Implies = Verdict::Hang;
        F.IsSuspect = true;
        F.Deed = Killed ? "got killed" + Where
                 : Call ? "exited early" + Where
                        : "returned from main";
        F.Message =
            Ending + (Call || Killed ? Where : ", by returning from main");
        F.Place = Call ? Call->Location : nullptr;
        F.Advice = formatv(
            "every tile must pass the same barriers, or sit them out with "
            "sans; follow tile {0} from the start with 'ipu app barrier'",
            Tile);
        // A call of exit says all that the branch to it would.
        auto D = Detours.find(Tile);
        if (!Call || D == Detours.end() || D->second.Kind == Detour::Returned ||
            D->second.Kind >= Detour::SatOut)
          addDetour(Tile, F);
      });
}

void ProgressReporter::reportExit(unsigned Tile) {
  const TileStatus &Status = Chip.status(Tile);
  std::string Ending = Status.Killed
                           ? "killed"
                           : "exited with status " + itostr(Status.ExitStatus);
  if (Waits.Deserters.contains(Tile))
    return reportDeserter(Tile, Ending);
  Chip.report(Tile, "exited", Ending, [&](Finding &F) {
    F.Implies = Verdict::Exited;
    F.Deed = Status.Killed ? "got killed" : Ending;
    F.Message = Ending;
  });
}

std::string ProgressReporter::describeWait(unsigned Tile, const Stack &S) {
  std::string Place = describeFrame(S.where());
  if (Waits.Receiving.contains(Tile))
    return "waiting for data in " + Place;
  if (Waits.SittingOut.contains(Tile)) {
    uint32_t Count = Waits.Answers.at(Tile);
    return formatv("waiting in {0} to answer {1} more barrier{2} for its sans",
                   Place, Count, Count == 1 ? "" : "s");
  }
  return formatv("waiting at the barrier in {0} (sync {1})", Place,
                 unsigned(*getSyncZone(Chip, Tile)));
}

void ProgressReporter::reportWait(unsigned Tile) {
  Stack S = Chip.getStack(Tile, SupervisorContext);
  std::string Wait = describeWait(Tile, S);
  std::vector<std::string> Callers = S.describeCallers();
  Callers.resize(std::min<size_t>(Callers.size(), 4));
  std::string Path = join(Callers, ", from ");
  bool IsSuspect = Waits.Strays.contains(Tile) ||
                   Waits.LeftBehind.contains(Tile) || Detours.count(Tile);
  StringRef Kind = !IsSuspect                        ? "waiting"
                   : Waits.Strays.contains(Tile)     ? "other-barrier"
                   : Waits.SittingOut.contains(Tile) ? "wrong-sans"
                                                     : "extra-barrier";

  // The place has an address in it if it has no line.
  std::string Key = Wait;
  Key.erase(Key.find(describeFrame(S.where())),
            describeFrame(S.where()).size());
  Chip.report(
      Tile, Kind, Key + S.getKey() + getDetourKey(Tile), [&](Finding &F) {
        F.Implies = Waits.IsHopeless || !Waits.Overdue.empty()
                        ? Verdict::Hang
                        : Verdict::Stopped;
        F.IsSuspect = IsSuspect;
        F.Message = Wait;
        F.Place = S.where().Location;
        if (!Path.empty())
          F.Details.push_back("called from " + Path);
        std::string Place = describeFrame(S.where());
        if (!IsSuspect) {
          F.IsAtBarrier = !Waits.Receiving.contains(Tile) &&
                          !Waits.SittingOut.contains(Tile);
          F.Deed = (F.IsAtBarrier ? "wait at the barrier in " : "wait in ") +
                   describeFunction(S.where());
          if (F.IsAtBarrier)
            if (TileSet Missing = Waits.Missing.at(*getSyncZone(Chip, Tile));
                !Missing.empty())
              F.Message += " for " + Missing.describeBriefly();
          return;
        }
        F.Deed =
            Kind == "other-barrier" ? "went to a different barrier in " + Place
            : Kind == "wrong-sans"  ? "sat out too many barriers in " + Place
                                    : "went to an extra barrier in " + Place;
        F.Advice = "all tiles must pass the same barriers in the same order; "
                   "compare them at each with 'ipu app barrier'";
        addDetour(Tile, F);
      });
}

/// What to do about a tile that the debugger keeps from a barrier.
std::string ProgressReporter::adviseOnDetained() const {
  if (!Chip.canResume())
    return "nothing, since it was only stopped when the core file was saved";
  return "it is only stopped; 'ipu app continue' lets it go on";
}

void ProgressReporter::reportPause(unsigned Tile) {
  const TileStatus &Status = Chip.status(Tile);
  unsigned C = *Status.cause();
  Stack S = Chip.getStack(Tile, C);
  std::string Place = describeFrame(S.where());
  std::string Reason = describeReason(Status.Contexts[C]);
  bool IsDetained = Waits.Detained.contains(Tile);
  auto Fill = [&](Finding &F) {
    F.Contexts = 1u << C;
    F.Deed = "stopped in " + Place;
    F.Message = formatv("{0}: {1}", F.Deed, Reason);
    F.Place = S.where().Location;
    F.IsSuspect = IsDetained;
    if (IsDetained)
      F.Advice = adviseOnDetained();
    // Nobody has asked for this stop, so show how it came about.
    if (Status.Contexts[C].hasCause(CauseKind::ProgramTrap)) {
      F.Deed = "executed a trap in " + Place;
      F.IsSuspect = true;
      F.Frames = S.Frames;
      F.Advice = "the program stopped itself; look at its variables: " +
                 describeCommands(Tile, C, "frame variable");
    }
    if (Status.Contexts[C].Reason == StopReason::Finding) {
      F.Deed = "met a checker's finding in " + Place;
      F.IsSuspect = true;
      F.Frames = S.Frames;
      F.Advice = "'ipu check list' has the details";
    }
  };
  Chip.report(Tile, "stopped",
              formatv("{0} {1} {2} {3}", Reason, S.getKey(), C, IsDetained),
              Fill);
}

/// The supervisor of a tile whose workers are live most often waits for them.
static unsigned getWorkingContexts(const TileStatus &Status) {
  unsigned Mask = 0;
  for (auto [C, Context] : enumerate(Status.Contexts))
    if (Context.Live && Context.State != ContextState::Inactive)
      Mask |= 1u << C;
  return Mask ? Mask : 1u << SupervisorContext;
}

void ProgressReporter::reportWork(unsigned Tile) {
  unsigned Working = getWorkingContexts(Chip.status(Tile));
  bool IsOverdue = Waits.Overdue.contains(Tile);
  bool IsSuspect = IsOverdue || Waits.Detained.contains(Tile);
  std::optional<Stack> Waiter;
  if (!(Working & 1u << SupervisorContext))
    Waiter = Chip.getStack(Tile, SupervisorContext);
  StringRef Kind = !IsOverdue ? "stopped" : Waiter ? "stuck-worker" : "looping";
  for (const ContextGroup &G : Chip.groupContexts(Tile, Working)) {
    std::string Place = describeFrame(G.Where.where());
    auto Fill = [&](Finding &F) {
      bool Runs = IsOverdue || Chip.Request.OutOfTime;
      F.Contexts = G.Contexts;
      F.Implies = IsOverdue ? Verdict::Hang : Verdict::Stopped;
      F.IsSuspect = IsSuspect;
      F.Deed = (Runs ? "kept running in " : "stopped in ") + Place;
      F.Message = Runs ? "still running in " + Place : F.Deed;
      F.Place = G.Where.where().Location;
      if (Runs)
        F.Frames = G.Where.Frames;
      if (Waiter)
        F.Details.push_back(formatv("the supervisor waits in {0} for {1} to "
                                    "exit",
                                    describeFrame(Waiter->where()),
                                    describeContexts(Working)));
      if (IsOverdue && Waits.Lead)
        F.Details.push_back(
            formatv("it has run for {0:N} cycles since the others finished",
                    Waits.Lead));
      if (Runs)
        append_range(F.Details, findOverflows(Chip, Tile));
      if (IsOverdue && Chip.canResume())
        F.Advice = "see whether it gets any further: " +
                   describeCommands(Tile, G.First, "next");
      else if (IsOverdue)
        F.Advice = "see what it waits for: " +
                   describeCommands(Tile, G.First, "frame variable");
      else if (IsSuspect)
        F.Advice = adviseOnDetained();
    };
    Chip.report(Tile, Kind,
                formatv("{0} {1} {2}", G.Key, Waiter ? Waiter->getKey() : "",
                        IsSuspect),
                Fill);
  }
}

static void reportHostWait(ChipState &Chip, unsigned Tile, bool IsRunning) {
  Chip.report(Tile, "waiting", IsRunning ? "host, running" : "host",
              [&](Finding &F) {
                F.Implies = IsRunning ? Verdict::Running : Verdict::Stopped;
                F.Deed = "wait for the host";
                F.Message = "waiting for data from the host program";
              });
}

void ProgressReporter::report(unsigned Tile) {
  if (Chip.status(Tile).AwaitsHost && !Waits.Faulted.contains(Tile))
    reportHostWait(Chip, Tile, Waits.Running.contains(Tile));
  else if (Waits.Running.contains(Tile))
    Chip.report(Tile, "running", "", [](Finding &F) {
      F.Implies = Verdict::Running;
      F.Deed = "kept running";
      F.Message = "running";
      F.Advice = "stop them with 'ipu app interrupt' to see where they are";
    });
  else if (Waits.Faulted.contains(Tile))
    reportFaults(Chip, Tile);
  else if (Waits.Exited.contains(Tile))
    reportExit(Tile);
  else if (Waits.Paused.contains(Tile))
    reportPause(Tile);
  else if (Waits.Interrupted.contains(Tile))
    reportWork(Tile);
  else
    reportWait(Tile);
}

Error diagnosis::reportProgress(ChipState &Chip, const WaitGraph &Waits,
                                TileMonitor Monitor) {
  Expected<TileDetours> Detours = findDetours(Chip, Waits);
  if (!Detours)
    return Detours.takeError();
  if (Error E = explainHang(Chip, Waits, *Detours, Monitor))
    return E;
  ProgressReporter Reporter(Chip, Waits, std::move(*Detours));
  for (unsigned Tile : Chip.Request.Tiles - Chip.Dev.tilesIn(TileState::Idle)) {
    if (Error E = Monitor(Tile))
      return E;
    Reporter.report(Tile);
  }
  return Error::success();
}
