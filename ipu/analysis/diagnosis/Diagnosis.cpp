//===-- Diagnosis.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/diagnosis/WrongSteps.h"
#include "ipu/analysis/tiles/TileGroups.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

static StringRef getVerdictName(Verdict V) {
  static constexpr StringLiteral Names[] = {"exited", "stopped", "running",
                                            "hang", "fault"};
  return Names[unsigned(V)];
}

/// A small group of suspects is the likelier cause, and a large group of
/// bystanders is the norm.
static auto getRank(const Finding &F) {
  int Size = F.Tiles.size();
  return std::tuple(!F.IsSuspect, F.IsSuspect ? -int(F.Implies) : 0,
                    F.IsSuspect ? Size : -Size, F.Tiles.front(), F.Contexts,
                    StringRef(F.Message));
}

/// Tiles of one zone pass a barrier together, wherever each has called it.
static void noteOtherCalls(std::vector<Finding> &Findings) {
  const Finding *Usual = nullptr;
  for (Finding &F : Findings) {
    if (!F.IsAtBarrier)
      continue;
    if (!Usual)
      Usual = &F;
    else if (F.Tiles.size() < Usual->Tiles.size())
      F.Details.push_back("most tiles wait at another call, so these may be "
                          "out of step");
  }
}

static std::string summarise(const Diagnosis &D) {
  if (D.Findings.empty())
    return "every tile has exited with status 0";
  const Finding &First = D.Findings.front();
  if (D.Result == Verdict::Running)
    return "the program has yet to stop";
  if (!First.IsSuspect)
    return D.Result == Verdict::Hang     ? "these tiles are held up by others"
           : D.Result == Verdict::Exited ? "every tile has ended"
                                         : "no tile looks stuck";
  // One mistake can leave tiles in several places.
  TileSet Alike;
  bool AreAll = true;
  for (const Finding &F : D.Findings) {
    if (F.IsSuspect && F.Deed == First.Deed && F.Implies == First.Implies)
      Alike |= F.Tiles;
    else if (F.IsSuspect)
      AreAll = false;
  }
  std::string Text = Alike.describeBriefly() + " " + First.Deed;
  auto Rest =
      find_if(D.Findings, [](const Finding &F) { return !F.IsSuspect; });
  if (Rest == D.Findings.end())
    return Text;
  if (!AreAll || &*Rest != &D.Findings.back())
    return Text + " while others " + Rest->Deed;
  return Text + " while the others " + Rest->Deed;
}

Expected<Diagnosis> ipu::diagnose(Device &Dev, UnwinderCache &Unwinders,
                                  const DiagnosisRequest &Request,
                                  TileMonitor Monitor) {
  Expected<std::vector<TileStatus>> Statuses = Dev.status(Dev.tiles());
  if (!Statuses)
    return Statuses.takeError();
  if (Request.Amend)
    for (auto [Tile, Status] : enumerate(*Statuses))
      Request.Amend(Tile, Status);
  ChipState Chip(Dev, Unwinders, Request, std::move(*Statuses));
  Expected<WaitGraph> Waits = WaitGraph::survey(Chip);
  if (!Waits)
    return Waits.takeError();
  if (Error E = reportProgress(Chip, *Waits, Monitor))
    return E;

  Diagnosis D;
  D.Findings = Chip.takeFindings();
  for (const Finding &F : D.Findings) {
    D.Result = std::max(D.Result, F.Implies);
    if (F.IsSuspect)
      D.Suspects |= F.Tiles;
  }
  sort(D.Findings, [](const Finding &A, const Finding &B) {
    return getRank(A) < getRank(B);
  });
  if (D.Result == Verdict::Exited && D.Findings.size() == 1 &&
      Chip.status(D.Findings[0].Tiles.front()).ExitStatus == 0)
    D.Findings.clear();
  noteOtherCalls(D.Findings);
  if (Error E = findSkew(Chip, D, Monitor))
    return E;
  D.FirstWrongStep = std::move(Chip.FirstWrongStep);
  D.WantsHistory = Chip.WantsHistory;
  D.Summary = summarise(D);
  if (Request.OutOfTime && D.Result == Verdict::Stopped && D.Suspects.empty() &&
      any_of(D.Findings, [](const Finding &F) { return F.IsAtBarrier; }))
    D.Summary += ": they keep passing barriers, so a loop may be endless";
  return D;
}

static std::string printFinding(const Finding &F, bool WithStack) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "  " << F.Tiles.describeBriefly();
  if (F.Contexts)
    OS << ", " << describeContexts(F.Contexts);
  OS << ": " << F.Message << "\n";
  if (WithStack)
    printBacktrace(F.Frames, /*Indent=*/4, OS);
  if (F.Tiles.size() > 1 && F.Implies == Verdict::Fault && !F.Details.empty())
    OS << "    on tile " << F.Tiles.front() << ":\n";
  for (const std::string &Detail : F.Details)
    OS << "    " << Detail << "\n";
  return Text;
}

std::string WrongStep::describeDeed() const {
  static constexpr StringLiteral Verbs[] = {"missed the", "went to an extra",
                                            "went to a different"};
  return formatv("{0} {1} at {2}", Verbs[Kind],
                 IsExchange ? "exchange" : "barrier", describeLine(Barrier));
}

static std::string describe(const WrongStep &Step) {
  std::string Text = formatv("tile {0} {1}", Step.Tile, Step.describeDeed());
  for (auto [Index, Counter] : enumerate(Step.Counters))
    Text += formatv("{0} {1} was {2}", Index ? " and" : ", when",
                    printable(Counter.first), Counter.second);
  return Text;
}

void Diagnosis::print(raw_ostream &OS, bool InFull) const {
  // What is left of 24 lines after those of the summary and the advice.
  const size_t MostLines = FirstWrongStep ? 18 : 20;
  StringRef Name = getVerdictName(Result);
  OS << toUpper(Name.front()) << Name.drop_front() << ": " << Summary << ".\n";

  size_t Lines = 0, Shown = 0;
  for (const Finding &F : Findings) {
    auto Fits = [&](StringRef Text) {
      return InFull || !Shown || Lines + Text.count('\n') <= MostLines;
    };
    std::string Text = printFinding(F, /*WithStack=*/true);
    if (!Fits(Text))
      Text = printFinding(F, /*WithStack=*/false);
    if (!Fits(Text))
      break;
    OS << Text;
    Lines += count(Text, '\n');
    ++Shown;
  }
  TileSet Unlisted;
  for (const Finding &F : drop_begin(Findings, Shown))
    Unlisted |= F.Tiles;
  if (!Unlisted.empty())
    OS << formatv("  and more on {0}, which 'ipu diagnose --all' shows\n",
                  Unlisted.describeBriefly());

  if (!Suspects.empty())
    OS << "Suspects: "
       << (InFull ? Suspects.describe() : Suspects.describeBriefly()) << ".\n";
  auto Advised =
      find_if(Findings, [](const Finding &F) { return !F.Advice.empty(); });
  if (Advised != Findings.end())
    OS << "Next: " << Advised->Advice << ".\n";
  // Where nothing hangs, tiles may be meant to be out of step.
  if (const std::optional<WrongStep> &Step = FirstWrongStep)
    OS << formatv("{0}: {1}.\n  It parted from tile {2} in {3}, after {4} "
                  "barrier{5}.\n",
                  Result == Verdict::Hang ? "First wrong step" : "Out of step",
                  describe(*Step), Step->Peer, describeFrame(Step->ForkPlace),
                  Step->Passed, Step->Passed == 1 ? "" : "s");
}

static json::Value findingToJSON(const Finding &F) {
  // A fault's message is its stop reason, which does not say where.
  std::string Message =
      F.Implies == Verdict::Fault ? F.Deed + ": " + F.Message : F.Message;
  json::Object Entry{
      {"tiles", F.Tiles.str()}, {"count", F.Tiles.size()},
      {"kind", F.Kind},         {"suspect", F.IsSuspect},
      {"message", Message},     {"details", json::Array(F.Details)}};
  if (F.Contexts)
    Entry["threads"] = describeContexts(F.Contexts);
  if (F.Place)
    addPlace(*F.Place, Entry);
  if (!F.Advice.empty())
    Entry["advice"] = F.Advice;
  json::Array Frames;
  for (const SourceFrame &Frame : F.Frames) {
    json::Object Place{{"pc", Frame.PC}};
    addPlace(*Frame.Location, Place);
    Frames.push_back(std::move(Place));
  }
  if (!Frames.empty())
    Entry["frames"] = std::move(Frames);
  return Entry;
}

static json::Value stepToJSON(const WrongStep &Step) {
  static constexpr StringLiteral Kinds[] = {"missed", "extra", "other"};
  json::Object Fork{{"pc", Step.Fork.PC}}, Counters;
  addPlace(*Step.ForkPlace.Location, Fork);
  for (const auto &[Name, Value] : Step.Counters)
    Counters[printable(Name)] = Value;
  json::Object Entry{{"kind", Kinds[Step.Kind]},
                     {"tile", Step.Tile},
                     {"peer", Step.Peer},
                     {"message", describe(Step)},
                     {"exchange", Step.IsExchange},
                     {"barriers", Step.Passed},
                     {"cycle", Step.Fork.At.When.Cycle},
                     {"fork", std::move(Fork)},
                     {"variables", std::move(Counters)}};
  addPlace(*Step.Barrier.Location, Entry);
  return Entry;
}

json::Object Diagnosis::toJSON() const {
  json::Object Report{
      {"verdict", getVerdictName(Result)},
      {"suspects", Suspects.str()},
      {"summary", Summary},
      {"findings", json::Array(map_range(Findings, findingToJSON))}};
  if (FirstWrongStep)
    Report["first_wrong_step"] = stepToJSON(*FirstWrongStep);
  return Report;
}
