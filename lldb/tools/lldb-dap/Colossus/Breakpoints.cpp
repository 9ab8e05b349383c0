//===-- Breakpoints.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Breakpoints.h"
#include "Chip.h"
#include "JSONUtils.h"
#include "ipu/support/Errors.h"
#include "lldb/API/SBLineEntry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace lldb_dap;
using namespace lldb_dap::colossus;

static llvm::Expected<std::string> GetLocation(const Object &wanted,
                                               llvm::StringRef path) {
  if (!path.empty())
    return Quote(
        llvm::formatv("{0}:{1}", path, GetSigned(wanted, "line", 0)).str());
  if (llvm::StringRef name = GetString(wanted, "name"); !name.empty())
    return Quote(name);
  // Such as `4C000/4` or `=cells`, and then `@0-3` if it is for some tiles.
  auto [data, tiles] = GetString(wanted, "dataId").split('@');
  auto [digits, bytes] = data.split('/');
  uint64_t address, size;
  bool is_named = data.consume_front("=");
  if (is_named ||
      (!digits.getAsInteger(16, address) && !bytes.getAsInteger(10, size))) {
    if (GetString(wanted, "accessType", "write") != "write")
      return ipu::makeError("only a change of value can be watched on every "
                            "tile; 'watchpoint set' watches reads on one");
    std::string place =
        is_named ? Quote(data)
                 : llvm::formatv("{0:x} -s {1}", address, size).str();
    return place + " -t " + (tiles.empty() ? "all" : Quote(tiles));
  }
  if (!GetString(wanted, "instructionReference").getAsInteger(0, address))
    return llvm::formatv("{0:x}", address + GetSigned(wanted, "offset", 0))
        .str();
  return ipu::makeError("the breakpoint has no place");
}

static llvm::Expected<std::string> GetArguments(const Object &wanted,
                                                llvm::StringRef path) {
  llvm::Expected<std::string> arguments = GetLocation(wanted, path);
  if (!arguments)
    return arguments;
  if (llvm::StringRef text = GetString(wanted, "condition"); !text.empty())
    *arguments += " -c " + Quote(text);
  if (llvm::StringRef text = GetString(wanted, "logMessage"); !text.empty())
    *arguments += " -l " + Quote(text);
  if (llvm::StringRef text = GetString(wanted, "hitCondition").trim();
      !text.empty()) {
    bool is_after = !text.consume_front(">=") && text.consume_front(">");
    uint32_t count;
    if (text.trim().getAsInteger(10, count))
      return ipu::makeError("a hit count is a number N, '>= N' or '> N'");
    *arguments += llvm::formatv(" -i {0}", count - (count && !is_after));
  }
  return arguments;
}

void Breakpoints::Breakpoint::Place() {
  if (arguments.empty())
    return;
  Reply report = GetReport(command + " " + arguments);
  number = report ? GetSigned(*report, "id", 0) : 0;
  status.clear();
  if (!report)
    return EmplaceSafeString(status, "message",
                             llvm::toString(report.takeError()));
  ipu::TileSet tiles = GetTiles(*report);
  if (command != "ipu break" || tiles.empty())
    return;
  std::optional<lldb::SBTarget> target =
      llvm::expectedToStdOptional(FindTarget(tiles.front()));
  if (!target)
    return;

  // In a container, an address may be that of another tile's image.
  for (const llvm::json::Value &value : *report->getArray("addresses")) {
    uint64_t address = value.getAsUINT64().value_or(0);
    lldb::SBLineEntry entry =
        target->ResolveFileAddress(address).GetLineEntry();
    if (!path.empty() &&
        (entry.GetLine() < line ||
         llvm::sys::path::filename(path) != entry.GetFileSpec().GetFilename()))
      continue;
    if (entry.GetLine() >= GetUnsigned(status, "line", UINT64_MAX))
      continue;
    status["instructionReference"] = llvm::formatv("{0:x}", address);
    if (entry.GetLine())
      status["line"] = entry.GetLine();
    if (entry.GetLine() && path.empty())
      status["source"] = CreateSource(entry);
  }
}

Object Breakpoints::Breakpoint::ToJSON() const {
  Object object = status;
  object["id"] = id;
  object["verified"] = number != 0;
  if (!path.empty()) {
    object["source"] = CreateSource(path);
    object.try_emplace("line", line);
  }
  return object;
}

Reply Breakpoints::Set(llvm::StringRef command, Object &arguments) {
  std::string path = GetString(arguments.getObject("source"), "path").str();
  std::vector<Breakpoint> &list = m_lists[{command.str(), path}];
  std::vector<Breakpoint> old = std::exchange(list, {});
  for (Object *wanted : GetObjects(arguments, "breakpoints")) {
    Breakpoint &made = list.emplace_back();
    made.command = command == "setDataBreakpoints" ? "ipu watch" : "ipu break";
    made.path = path;
    made.line = GetSigned(wanted, "line", 0);
    if (llvm::Error error =
            GetArguments(*wanted, path).moveInto(made.arguments))
      made.status["message"] = llvm::toString(std::move(error));
    // One that has not changed keeps its count of hits.
    auto same = llvm::find_if(old, [&](const Breakpoint &one) {
      return one.number && one.arguments == made.arguments;
    });
    if (same == old.end()) {
      made.id = ++m_last_id;
    } else {
      made = std::move(*same);
      old.erase(same);
    }
  }

  // These go first, since a card has one watchpoint. Any may have been deleted
  // in the console already.
  for (const Breakpoint &gone : old)
    if (gone.number)
      llvm::consumeError(
          GetReport(gone.command + " delete " + llvm::Twine(gone.number))
              .takeError());
  Array placed;
  for (Breakpoint &breakpoint : list) {
    if (!breakpoint.number)
      breakpoint.Place();
    placed.push_back(breakpoint.ToJSON());
  }
  return Object{{"breakpoints", std::move(placed)}};
}

void Breakpoints::SetAgain() {
  for (auto &[key, list] : m_lists) {
    for (Breakpoint &breakpoint : list) {
      breakpoint.Place();
      SendEvent("breakpoint", Object{{"reason", "changed"},
                                     {"breakpoint", breakpoint.ToJSON()}});
    }
  }
}

Array Breakpoints::FindHits(const Stop &stop) const {
  Array ids;
  for (const auto &[key, list] : m_lists)
    for (const Breakpoint &breakpoint : list)
      if (llvm::is_contained(breakpoint.command == "ipu watch" ? stop.watches
                                                               : stop.breaks,
                             breakpoint.number))
        ids.push_back(breakpoint.id);
  return ids;
}
