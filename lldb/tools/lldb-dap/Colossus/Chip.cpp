//===-- Chip.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Chip.h"
#include "DAP.h"
#include "JSONUtils.h"
#include "ipu/arch/Machine.h"
#include "ipu/support/Errors.h"
#include <csignal>

using namespace lldb_dap;
using namespace lldb_dap::colossus;
using ipu::TileSet;

static constexpr unsigned g_most_tiles_listed = 16;
static constexpr unsigned g_ids_per_tile = 10;

std::string colossus::Quote(llvm::StringRef text) {
  std::string quoted = "\"";
  for (char letter : text) {
    if (letter == '"' || letter == '\\')
      quoted += '\\';
    quoted += letter ? letter : ' ';
  }
  return quoted + '"';
}

llvm::Expected<std::string> colossus::RunCommand(const llvm::Twine &command) {
  lldb::SBCommandReturnObject result;
  g_dap.debugger.GetCommandInterpreter().HandleCommand(command.str().c_str(),
                                                       result);
  if (result.Succeeded())
    return llvm::StringRef(result.GetOutput()).str();
  llvm::StringRef message = result.GetError();
  message.consume_front("error: ");
  return llvm::createStringError(message.trim());
}

Reply colossus::GetReport(const llvm::Twine &command) {
  llvm::Expected<std::string> text = RunCommand(command + " --json");
  if (!text)
    return text.takeError();
  llvm::Expected<llvm::json::Value> report = llvm::json::parse(*text);
  if (!report)
    return report.takeError();
  return std::move(*report->getAsObject());
}

TileSet colossus::GetTiles(const Object &report, llvm::StringRef key) {
  return llvm::expectedToStdOptional(
             TileSet::parse(GetString(report, key), INT32_MAX))
      .value_or(TileSet());
}

ChipState ChipState::Get() {
  ChipState state;
  std::optional<Object> report =
      llvm::expectedToStdOptional(GetReport("ipu tile list"));
  if (!report)
    return state;
  state.attached = GetTiles(*report, "attached");
  for (Object *group : GetObjects(*report, "groups")) {
    TileSet tiles = GetTiles(*group) & state.attached;
    llvm::StringRef name = GetString(group, "state");
    if (name == "faulted")
      state.faulted |= tiles;
    if (name != "exited")
      state.live |= tiles;
    else if (!state.exit_code && !tiles.empty())
      state.exit_code = GetSigned(group, "exit_status", SIGKILL);
  }
  if (std::optional<int64_t> status = report->getInteger("host_exit_status"))
    state.exit_code = *status;
  return state;
}

unsigned colossus::GetTile(lldb::SBProcess process) {
  return process.GetProcessID() - 1;
}

int64_t colossus::GetThreadID(lldb::SBThread thread) {
  return GetTile(thread.GetProcess()) * g_ids_per_tile + thread.GetIndexID();
}

llvm::Error colossus::SelectTile(unsigned tile) {
  return GetReport("ipu tile select " + llvm::Twine(tile)).takeError();
}

llvm::Expected<lldb::SBTarget> colossus::FindTarget(unsigned tile) {
  lldb::SBDebugger &debugger = g_dap.debugger;
  if (lldb::SBTarget target = debugger.FindTargetWithProcessID(tile + 1))
    return target;
  // On a large device, a tile gets its target when it is first selected.
  lldb::SBTarget selected = debugger.GetSelectedTarget();
  if (llvm::Error error = SelectTile(tile))
    return error;
  lldb::SBTarget target = debugger.GetSelectedTarget();
  debugger.SetSelectedTarget(selected);
  return target;
}

llvm::Expected<lldb::SBThread> colossus::FindThread(int64_t id) {
  if (id <= 0 || id > INT32_MAX)
    return ipu::makeError("there is no thread {0}", id);
  llvm::Expected<lldb::SBTarget> target = FindTarget(id / g_ids_per_tile);
  if (!target)
    return target.takeError();
  if (lldb::SBThread thread =
          target->GetProcess().GetThreadByIndexID(id % g_ids_per_tile))
    return thread;
  return ipu::makeError("tile {0} has no thread {1}", id / g_ids_per_tile,
                        id % g_ids_per_tile);
}

lldb::SBThread colossus::GetSelectedThread() {
  return g_dap.debugger.GetSelectedTarget().GetProcess().GetSelectedThread();
}

llvm::Error colossus::SelectThread(lldb::SBThread thread) {
  lldb::SBProcess process = thread.GetProcess();
  if (process.GetTarget() != g_dap.debugger.GetSelectedTarget())
    if (llvm::Error error = SelectTile(GetTile(process)))
      return error;
  process.SetSelectedThread(thread);
  return llvm::Error::success();
}

llvm::Expected<Array> colossus::ListThreads() {
  ChipState state = ChipState::Get();
  if (state.live.empty())
    return Array();
  Reply stacks = GetReport("ipu backtrace");
  if (!stacks)
    return stacks.takeError();

  TileSet shown = state.attached;
  if (shown.size() > g_most_tiles_listed)
    shown = GetTile(g_dap.debugger.GetSelectedTarget().GetProcess());
  llvm::StringMap<TileSet> tiles_with_thread;
  for (Object *group : GetObjects(*stacks, "groups")) {
    TileSet tiles = GetTiles(*group);
    tiles_with_thread[GetString(group, "thread")] |= tiles;
    if ((tiles & shown).empty())
      shown.insert(tiles.front());
  }

  Array threads;
  for (unsigned tile : shown)
    for (unsigned context = 0; context != ipu::NumContexts; ++context)
      if (llvm::StringRef name = ipu::getContextName(context);
          tiles_with_thread[name].contains(tile))
        threads.push_back(
            Object{{"id", tile * g_ids_per_tile + context + 1},
                   {"name", llvm::formatv("tile {0} {1}", tile, name)}});
  return threads;
}
