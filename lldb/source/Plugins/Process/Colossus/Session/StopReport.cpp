//===-- StopReport.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StopReport.h"
#include "Plugins/Process/Colossus/LibraryFrames.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Session.h"
#include "ipu/support/Printable.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Core/Module.h"
#include "lldb/Symbol/SymbolContext.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

/// The rows of a stop's summary, which has to share a screen with the source.
static constexpr size_t g_most_groups = 10;

CodeLocation CodeLocation::Find(Session &session, unsigned tile, uint32_t pc) {
  CodeLocation location;
  location.pc = pc;
  ModuleSP module = session.GetTiles().GetModule(tile);
  Address address;
  if (!module || !module->ResolveFileAddress(pc, address))
    return location;
  SymbolContext context = FindCallsFromUser(address).back();
  location.function = ipu::printable(context.GetFunctionName().GetStringRef());
  if (context.line_entry.IsValid()) {
    location.file = ipu::printable(
        context.line_entry.GetFile().GetFilename().GetStringRef());
    location.line = context.line_entry.line;
  }
  return location;
}

std::string CodeLocation::ToString() const {
  std::string text =
      function.empty() ? llvm::formatv("{0:x}", pc).str() : function;
  if (line)
    text += llvm::formatv(" at {0}:{1}", file, line);
  else if (!function.empty())
    text += llvm::formatv(" at {0:x}", pc);
  return text;
}

void CodeLocation::AddTo(llvm::json::Object &object) const {
  object["pc"] = pc;
  if (!function.empty())
    object["function"] = function;
  if (line) {
    object["file"] = file;
    object["line"] = line;
  }
}

void colossus::PrintTable(llvm::ArrayRef<std::vector<std::string>> rows,
                          Stream &stream) {
  // One long cell, such as a ragged set of tiles, must not widen every row.
  constexpr size_t widest = 24;
  std::vector<size_t> widths;
  for (const std::vector<std::string> &row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (auto [width, cell] : llvm::zip(widths, row))
      if (cell.size() <= widest)
        width = std::max(width, cell.size());
  }
  for (const std::vector<std::string> &row : rows) {
    std::string line;
    for (auto [width, cell] : llvm::zip(widths, row))
      line += cell + std::string(width - std::min(width, cell.size()) + 2, ' ');
    stream << llvm::StringRef(line).rtrim() << "\n";
  }
}

bool colossus::PrintGroups(Session &session,
                           llvm::ArrayRef<ipu::TileGroup> groups, bool whole,
                           Stream &stream) {
  llvm::ArrayRef<ipu::TileGroup> shown =
      whole ? groups : groups.take_front(g_most_groups);
  std::vector<std::vector<std::string>> rows;
  for (const ipu::TileGroup &group : shown) {
    std::string detail = group.Wait.empty() ? group.Reason : group.Wait;
    if (group.Contexts)
      detail += llvm::formatv(
          "{0}{1} in {2}", detail.empty() ? "" : "; ",
          ipu::describeContexts(group.Contexts),
          CodeLocation::Find(session, group.Tiles.front(), group.PC)
              .ToString());
    if (group.Loop)
      detail += ", " + group.Loop.describe();
    auto describe =
        whole ? &ipu::TileSet::describe : &ipu::TileSet::describeBriefly;
    std::string label = (group.Tiles.*describe)();
    if (!group.PoplarNumbers.empty())
      label += " (Poplar's " + (group.PoplarNumbers.*describe)() + ")";
    rows.push_back({label, tileStateName(group.State).str(), detail});
  }
  PrintTable(rows, stream);
  if (shown.size() != groups.size())
    stream.Format("and {0} more rows, which 'ipu tile list --all' shows\n",
                  groups.size() - shown.size());
  return shown.size() != groups.size();
}

llvm::json::Array colossus::ContextsToJSON(unsigned mask) {
  llvm::json::Array threads;
  for (unsigned context = 0; context != ipu::NumContexts; ++context)
    if (mask >> context & 1)
      threads.push_back(ipu::getContextName(context));
  return threads;
}

llvm::json::Array
colossus::GroupsToJSON(Session &session,
                       llvm::ArrayRef<ipu::TileGroup> groups) {
  llvm::json::Array array;
  for (const ipu::TileGroup &group : groups) {
    llvm::json::Object object = ipu::groupToJSON(group);
    if (group.Contexts)
      CodeLocation::Find(session, group.Tiles.front(), group.PC).AddTo(object);
    array.push_back(std::move(object));
  }
  return array;
}

void colossus::PrintGroupStop(Session &session, const GroupStop &stop,
                              Stream &stream) {
  if (stop.result.Kind == ipu::ChipRun::Result::Stalled)
    stream << "No tile can go on.\n";
  if (stop.result.Kind == ipu::ChipRun::Result::Cancelled)
    stream << "Interrupted.\n";
  if (stop.result.Kind == ipu::ChipRun::Result::AtStart)
    stream << "Reached the start of history.\n";

  // The causes come first, so that they are never the rows left out.
  std::vector<ipu::TileGroup> groups = stop.groups;
  moveToFront(groups, [&](const ipu::TileGroup &g) {
    return g.Tiles.contains(stop.selected) ||
           stop.result.Causes.contains(g.Tiles.front());
  });
  PrintGroups(session, groups, /*whole=*/false, stream);
  if (stop.host_status)
    stream.Format("The host program exited with status {0}.\n",
                  *stop.host_status);
  if (stop.has_next_graph)
    stream << "The host program has another graph, which 'ipu app continue' "
              "runs.\n";
  stream.Format("Selected tile {0}.\n", stop.selected);
}

llvm::json::Object colossus::GroupStopToJSON(Session &session,
                                             const GroupStop &stop) {
  static constexpr const char *kinds[] = {"exited", "stopped", "hang",
                                          "interrupted", "start"};
  llvm::json::Object report{{"stop", kinds[stop.result.Kind]},
                            {"causes", stop.result.Causes.str()},
                            {"selected", stop.selected},
                            {"groups", GroupsToJSON(session, stop.groups)}};
  if (stop.host_status)
    report["host_exit_status"] = *stop.host_status;
  return report;
}

void colossus::PrintAttached(Session &session, const ipu::TileSet &tiles,
                             Stream &stream) {
  stream.Format("Attached to {0} of device {1}.", tiles.describe(),
                session.GetDevice().spec().Name);
  if (unsigned count = tiles.size(); count > 1)
    stream.Format(" Selected tile {0}, the first of {1}.", tiles.front(),
                  count);
  stream.EOL();
  PrintSelectedProcess(session.GetDebugger(), stream);
}

void colossus::PrintSelectedProcess(Debugger &debugger, Stream &stream) {
  ProcessPtr process = ProcessColossus::Of(debugger.GetSelectedTarget());
  bool pop_io_handler = false;
  if (process)
    Process::HandleProcessStateChangedEvent(process->MakeStateEvent(), &stream,
                                            SelectMostRelevantFrame,
                                            pop_io_handler);
}
