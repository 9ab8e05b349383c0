//===-- Stop.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stop.h"
#include "Chip.h"
#include "JSONUtils.h"
#include "ipu/access/Findings.h"

using namespace lldb_dap;
using namespace lldb_dap::colossus;

static llvm::StringRef GetReason(lldb::SBThread thread,
                                 llvm::StringRef description) {
  switch (thread.GetStopReason()) {
  case lldb::eStopReasonTrace:
  case lldb::eStopReasonPlanComplete:
    return "step";
  case lldb::eStopReasonBreakpoint:
    return "breakpoint";
  case lldb::eStopReasonWatchpoint:
    return "data breakpoint";
  case lldb::eStopReasonException:
    return "exception";
  default:
    // The session's own reasons all pass for a signal.
    if (description.starts_with("ipu break"))
      return "breakpoint";
    for (ipu::CheckKind kind : ipu::CheckKinds)
      if (description.split(':').first == getName(kind))
        return "exception";
    return description.starts_with("ipu watch") ? "data breakpoint" : "";
  }
}

Stop Stop::Of(lldb::SBThread thread) {
  std::string text(thread.GetStopDescription(nullptr, 0) + 1, 0);
  thread.GetStopDescription(text.data(), text.size());
  Stop stop;
  stop.description = llvm::json::fixUTF8(text.c_str());
  stop.reason = GetReason(thread, stop.description);
  stop.exception = llvm::StringRef(stop.description).split(':').first;
  return stop;
}

std::optional<Stop> Stop::FindHang() {
  std::optional<Object> diagnosis =
      llvm::expectedToStdOptional(GetReport("ipu diagnose"));
  if (!diagnosis || GetString(*diagnosis, "verdict") != "hang")
    return std::nullopt;
  if (ipu::TileSet suspects =
          GetTiles(*diagnosis, "suspects") & ChipState::Get().live;
      !suspects.empty())
    llvm::consumeError(SelectTile(suspects.front()));
  return Stop{"exception", GetString(*diagnosis, "summary").str(), "hang"};
}

Object Stop::ToExceptionInfo() const {
  Object info{{"exceptionId", exception.empty() ? "stop" : exception},
              {"description", description},
              {"breakMode", "always"}};
  if (std::optional<std::string> diagnosis =
          llvm::expectedToStdOptional(RunCommand("ipu diagnose")))
    info["details"] = Object{{"message", llvm::json::fixUTF8(*diagnosis)}};
  return info;
}
