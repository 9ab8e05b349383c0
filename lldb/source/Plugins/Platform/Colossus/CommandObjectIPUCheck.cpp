//===-- CommandObjectIPUCheck.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPUHistory.h"
#include "Plugins/Process/Colossus/PluginSettings.h"
#include "Plugins/Process/Colossus/Session/GroupRun.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/access/History.h"
#include "ipu/analysis/report/CheckReport.h"
#include "ipu/support/Errors.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::CheckKind;
using ipu::TileSet;

/// What fits a screen or two.
static constexpr size_t g_most_findings = 8;

static std::string ListNames(unsigned kinds) {
  std::vector<llvm::StringRef> names;
  for (CheckKind kind : ipu::CheckKinds)
    if (kinds & getMask(kind))
      names.push_back(getName(kind));
  return llvm::join(names, ", ");
}

static std::string DescribeKinds() {
  std::string text = "\nThe kinds, which commas can join, are:\n\n";
  for (CheckKind kind : ipu::CheckKinds)
    text +=
        llvm::formatv("    {0,-8}{1}\n", getName(kind), getDescription(kind));
  return text + "    all     these five\n";
}

static std::vector<std::string> GetKindWords() {
  std::vector<std::string> words = {"all"};
  for (CheckKind kind : ipu::CheckKinds)
    words.push_back(getName(kind).str());
  return words;
}

static void WarnOfLimits(const ipu::CheckReport &report,
                         CommandReturnObject &result) {
  for (const ipu::CheckReport::Limit &limit : report.limits())
    result.AppendWarningWithFormatv("on {0}, {1} is {2}",
                                    limit.Tiles.describeBriefly(),
                                    getName(limit.Kind), limit.Text);
}

namespace {

class CheckCommand : public CommandObjectIPU {
protected:
  CheckCommand(CommandInterpreter &interpreter, const char *name,
               const char *help, unsigned default_kinds, unsigned traits = 0)
      : CommandObjectIPU(interpreter,
                         {name, help, "[<kinds>]", eTiles | traits}),
        m_default_kinds(default_kinds) {
    SetHelpLong(DescribeKinds());
  }

  /// Acts on the tiles of a device.
  virtual llvm::Error Run(Session &session, const TileSet &tiles,
                          unsigned kinds, CommandReturnObject &result) = 0;
  /// Acts on what the next device to be connected will start with.
  virtual llvm::Error RunEarly(unsigned kinds, CommandReturnObject &result) = 0;

  llvm::Error PrintEarly(unsigned shown, CommandReturnObject &result) {
    unsigned enabled = PluginSettings::Get().early_checks & shown;
    if (!WantsJSON()) {
      result.AppendMessageWithFormatv("The next device will start with {0}.",
                                      enabled ? ListNames(enabled)
                                              : "no checker");
      return llvm::Error::success();
    }
    llvm::json::Array checkers;
    for (CheckKind kind : ipu::CheckKinds)
      if (shown & getMask(kind))
        checkers.push_back(
            llvm::json::Object{{"kind", getName(kind)},
                               {"enabled", bool(enabled & getMask(kind))},
                               {"tiles", ""},
                               {"limits", llvm::json::Array()}});
    return PrintJSON(llvm::json::Object{{"checkers", std::move(checkers)},
                                        {"findings", llvm::json::Array()}},
                     result);
  }

private:
  std::vector<std::string> GetChoices() override { return GetKindWords(); }

  llvm::Error Run(const Args &args, CommandReturnObject &result) final {
    unsigned kinds = m_default_kinds;
    if (!args.empty())
      if (llvm::Error error = ipu::parseChecks(args[0].ref()).moveInto(kinds))
        return error;
    llvm::Expected<std::shared_ptr<Session>> found = GetSession();
    if (!found && HasTilesOption())
      return found.takeError();
    if (!found) {
      llvm::consumeError(found.takeError());
      return RunEarly(kinds, result);
    }

    Session &session = **found;
    if (llvm::Error error = checkHasCheckers(session.GetDevice()))
      return error;
    llvm::Expected<TileSet> tiles = session.GetAttached().empty()
                                        ? GetDeviceTiles(session)
                                        : GetAttachedTiles(session);
    return tiles ? Run(session, *tiles, kinds, result) : tiles.takeError();
  }

  const unsigned m_default_kinds;
};

class CheckSwitch : public CheckCommand {
public:
  CheckSwitch(CommandInterpreter &interpreter, bool enables)
      : CheckCommand(
            interpreter, enables ? "ipu check enable" : "ipu check disable",
            enables ? "Turn checkers on, by default all but nan. A finding "
                      "then stops its tile. They know most if they are on "
                      "from the start, and they stay on for the next run."
                    : "Turn checkers off, by default all of them.",
            enables ? ipu::DefaultChecks : ipu::AllChecks),
        m_enables(enables) {}

private:
  llvm::Error RunEarly(unsigned kinds, CommandReturnObject &result) override {
    if (m_enables)
      PluginSettings::Get().early_checks |= kinds;
    else
      PluginSettings::Get().early_checks &= ~kinds;
    return PrintEarly(ipu::AllChecks, result);
  }

  llvm::Error Run(Session &session, const TileSet &tiles, unsigned kinds,
                  CommandReturnObject &result) override {
    ipu::Device &device = session.GetDevice();
    ipu::Simulation::CheckChange change;
    (m_enables ? change.Enable : change.Disable) = kinds;
    if (llvm::Error error = device.simulation()->changeChecks(tiles, change))
      return error;
    llvm::Expected<ipu::CheckReport> report =
        ipu::CheckReport::gather(device, session.GetUnwinders(), tiles, kinds);
    if (!report)
      return report.takeError();
    if (WantsJSON())
      return PrintJSON(report->toJSON(), result);
    result.AppendMessageWithFormatv("{0} {1} on {2}.",
                                    m_enables ? "Enabled" : "Disabled",
                                    ListNames(kinds), tiles.describeBriefly());
    WarnOfLimits(*report, result);
    return llvm::Error::success();
  }

  const bool m_enables;
};

class CheckList : public CheckCommand {
public:
  explicit CheckList(CommandInterpreter &interpreter)
      : CheckCommand(interpreter, "ipu check list",
                     "Show where each checker is on, and what has been found, "
                     "with equal findings of many tiles as one.",
                     ipu::AllChecks, eAll) {}

private:
  llvm::Error RunEarly(unsigned kinds, CommandReturnObject &result) override {
    return PrintEarly(kinds, result);
  }

  llvm::Error Run(Session &session, const TileSet &tiles, unsigned kinds,
                  CommandReturnObject &result) override {
    llvm::Expected<ipu::CheckReport> report = ipu::CheckReport::gather(
        session.GetDevice(), session.GetUnwinders(), tiles, kinds);
    if (!report)
      return report.takeError();
    if (WantsJSON())
      return PrintJSON(report->toJSON(), result);

    std::vector<std::vector<std::string>> rows;
    for (CheckKind kind : ipu::CheckKinds) {
      if (!(kinds & getMask(kind)))
        continue;
      const TileSet &enabled = report->getEnabled(kind);
      rows.push_back({getName(kind).str(),
                      enabled.empty()
                          ? "disabled"
                          : "enabled on " + enabled.describeBriefly()});
      for (const ipu::CheckReport::Limit &limit : report->limits())
        if (limit.Kind == kind)
          rows.back().back() +=
              "; on " + limit.Tiles.describeBriefly() + " " + limit.Text;
    }
    Stream &stream = result.GetOutputStream();
    PrintTable(rows, stream);
    if (!report->findings().empty())
      report->printFindings(stream.AsRawOstream(),
                            WantsAll() ? SIZE_MAX : g_most_findings);
    return llvm::Error::success();
  }
};

/// Passes over all that stopped the tiles the first time. A tile with newly
/// enabled checkers stops by itself at the end of its history.
class EndOfHistory : public ipu::Goal {
  llvm::Error start(const TileSet &) override { return llvm::Error::success(); }
  llvm::Error finish() override { return llvm::Error::success(); }
  ipu::RunPlan plan(unsigned, ipu::RunPlan free) override { return free; }

  llvm::Expected<unsigned> review(unsigned, ipu::TileStatus &status) override {
    using ipu::StopReason;
    unsigned arrived = 0;
    for (auto [number, context] : llvm::enumerate(status.Contexts)) {
      if (context.Cause.Kind == ipu::CauseKind::Arrival)
        arrived |= 1 << number;
      if (llvm::is_contained({StopReason::Breakpoint, StopReason::Watchpoint,
                              StopReason::Trap},
                             context.Reason))
        context.Reason = StopReason::None;
    }
    return arrived;
  }
};

class CheckReplay : public CommandObjectIPUHistory {
public:
  explicit CheckReplay(CommandInterpreter &interpreter)
      : CommandObjectIPUHistory(
            interpreter,
            {"ipu check replay",
             "Check what has run already, and go back to the first finding. "
             "It turns checkers on, by default all but nan, and replays "
             "history from its start.",
             "[<kinds>]"}) {
    SetHelpLong(DescribeKinds());
  }

private:
  std::vector<std::string> GetChoices() override { return GetKindWords(); }

  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) override {
    unsigned kinds = ipu::DefaultChecks;
    if (!args.empty())
      if (llvm::Error error = ipu::parseChecks(args[0].ref()).moveInto(kinds))
        return error;
    llvm::Expected<Focus> focus = GetFocus(session);
    if (!focus)
      return focus.takeError();

    const TileSet tiles = session.GetAttached();
    ipu::Device &device = session.GetDevice();
    llvm::Expected<std::vector<ipu::Position>> positions =
        device.history()->positions(tiles);
    if (!positions)
      return positions.takeError();
    // A tile with no history has no end of it to stop at.
    TileSet started;
    for (auto [tile, position] : llvm::zip(tiles, *positions))
      if (position.Cycle)
        started.insert(tile);
    if (started.empty())
      return ipu::makeError("the program is at its start: use 'ipu check "
                            "enable', and then 'ipu app continue'");

    auto start = [] { return std::optional<ipu::HistoryEvent>(); };
    if (llvm::Error error = session.GetRuns()
                                .MakeRun(tiles)
                                ->Reverse({}, focus->tile, start, "")
                                .takeError())
      return error;
    ipu::Simulation &simulation = *device.simulation();
    uint64_t first_cycle = simulation.counts(tiles).Cycles;
    // Those that are on already count as new too.
    if (llvm::Error error = simulation.changeChecks(tiles, {0, kinds}))
      return error;
    if (llvm::Error error = simulation.changeChecks(tiles, {kinds, 0}))
      return error;

    EndOfHistory goal;
    llvm::Expected<GroupStop> stop =
        session.GetRuns().MakeRun(started)->Execute(&goal, "end of history");
    if (!stop)
      return stop.takeError();
    llvm::Expected<ipu::CheckReport> report =
        ipu::CheckReport::gather(device, session.GetUnwinders(), tiles);
    if (!report)
      return report.takeError();
    WarnOfLimits(*report, result);
    if (first_cycle)
      result.AppendWarningWithFormatv(
          "history starts at cycle {0}, and all before counts as correct",
          first_cycle);
    if (report->findings().empty() && !WantsJSON())
      result.AppendMessageWithFormatv("No finding of {0} up to here.",
                                      ListNames(kinds));
    return ReportStop(session, *stop, result);
  }
};

} // namespace

void colossus::AddCheckCommands(CommandObject &check) {
  AddSubcommand<CheckSwitch>(check, true);
  AddSubcommand<CheckSwitch>(check, false);
  AddSubcommand<CheckList>(check);
  AddSubcommand<CheckReplay>(check);
}
