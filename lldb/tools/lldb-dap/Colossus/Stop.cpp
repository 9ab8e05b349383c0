//===-- Stop.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stop.h"
#include "Chip.h"
#include "JSONUtils.h"
#include "ipu/access/StopCause.h"
#include "lldb/API/SBStream.h"

using namespace lldb_dap;
using namespace lldb_dap::colossus;

/// What the process plugin knows of a stop beyond LLDB's reason for it.
static Object GetCause(lldb::SBThread thread) {
  lldb::SBStream text;
  if (thread.GetStopReason() == lldb::eStopReasonNone ||
      !thread.GetStopReasonExtendedInfoAsJSON(text))
    return {};
  std::optional<llvm::json::Value> cause =
      llvm::expectedToStdOptional(llvm::json::parse(text.GetData()));
  return cause ? std::move(*cause->getAsObject()) : Object();
}

static llvm::StringRef GetReason(lldb::SBThread thread, const Object &cause,
                                 const Stop &stop) {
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
    // The session's own causes all pass for a signal.
    if (GetString(cause, "cause") == getName(ipu::CauseKind::Finding))
      return "exception";
    return !stop.breaks.empty()    ? "breakpoint"
           : !stop.watches.empty() ? "data breakpoint"
                                   : "";
  }
}

Stop Stop::Of(lldb::SBThread thread) {
  std::string text(thread.GetStopDescription(nullptr, 0) + 1, 0);
  thread.GetStopDescription(text.data(), text.size());
  Object cause = GetCause(thread);
  Stop stop;
  stop.description = llvm::json::fixUTF8(text.c_str());
  stop.exception = GetString(cause, "headline");
  for (Object *hit : GetObjects(cause, "hits"))
    (GetBoolean(hit, "watch", false) ? stop.watches : stop.breaks)
        .push_back(GetSigned(hit, "id", 0));
  stop.reason = GetReason(thread, cause, stop);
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
