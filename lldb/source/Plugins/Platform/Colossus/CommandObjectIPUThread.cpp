//===-- CommandObjectIPUThread.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "Plugins/Process/Colossus/ThreadColossus.h"
#include "ipu/analysis/unwind/Backtrace.h"
#include "ipu/arch/Registers.h"
#include "ipu/support/Errors.h"
#include "lldb/Interpreter/CommandReturnObject.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

namespace {
/// One context, as a row of text and as JSON.
struct Row {
  std::vector<std::string> cells;
  llvm::json::Object json;
};

class ThreadReport : public CommandObjectIPUDevice {
public:
  ThreadReport(CommandInterpreter &interpreter, bool detailed)
      : CommandObjectIPUDevice(
            interpreter,
            detailed
                ? Definition{"ipu thread status",
                             "List the contexts of the selected tile, with "
                             "exception, vertex base and repeat state."}
                : Definition{"ipu thread list",
                             "List the seven contexts of the selected "
                             "tile, idle workers included."}),
        m_detailed(detailed) {}

  llvm::Error Run(Session &session, const Args &,
                  CommandReturnObject &result) override;

private:
  const bool m_detailed;
};
} // namespace

static llvm::StringRef DescribeState(const ipu::ContextStatus &status) {
  if (!status.Live)
    return "inactive";
  if (status.Reason == ipu::StopReason::Fault)
    return "faulted";
  return status.State == ipu::ContextState::Inactive ? "waiting" : "stopped";
}

static llvm::Error AddDetails(ipu::Device &device, unsigned tile,
                              unsigned context,
                              const ipu::ContextStatus &status, Row &row) {
  row.json["exception"] = getName(status.Type);
  row.cells.push_back(getName(status.Type).str());
  if (context == ipu::SupervisorContext) {
    row.cells.insert(row.cells.end(), {"-", "-"});
    return llvm::Error::success();
  }

  const uint16_t indices[] = {ipu::wcsr::VERTEX_BASE, ipu::wcsr::REPEAT_COUNT,
                              ipu::wcsr::REPEAT_FIRST, ipu::wcsr::REPEAT_END};
  uint32_t values[std::size(indices)];
  for (auto [index, value] : llvm::zip(indices, values)) {
    llvm::Expected<std::vector<uint32_t>> read =
        device.readRegister(tile, context, {ipu::RegisterId::Control, index});
    if (!read)
      return read.takeError();
    value = read->front();
  }
  auto [base, count, first, end] = values;
  row.json["vertex_base"] = base;
  llvm::json::Object repeat{{"count", count}, {"first", first}, {"end", end}};
  std::string text =
      count ? llvm::formatv("{0} left, {1:x}-{2:x}", count, first, end).str()
            : "-";
  if (status.Loop) {
    repeat["iteration"] = status.Loop.Iteration;
    repeat["iterations"] = status.Loop.Count;
    text = status.Loop.describe() + ", " + text;
  }
  row.json["repeat"] = std::move(repeat);
  row.cells.insert(row.cells.end(), {llvm::formatv("{0:x}", base), text});
  return llvm::Error::success();
}

llvm::Error ThreadReport::Run(Session &session, const Args &,
                              CommandReturnObject &result) {
  ProcessPtr process = ProcessColossus::From(m_exe_ctx.GetProcessSP());
  if (!process || !process->IsAlive())
    return ipu::makeError("no live tile is selected: use 'process attach' or "
                          "'ipu tile select'");
  unsigned tile = process->GetTile();
  llvm::Expected<std::vector<ipu::TileStatus>> statuses =
      session.GetDevice().status(tile);
  if (!statuses)
    return statuses.takeError();
  if (!statuses->front().Held)
    return MakeRunningError(tile);

  session.GetReasons().Amend(tile, statuses->front());
  std::vector<std::vector<std::string>> table = {
      {"Thread", "Context", "State"}};
  if (m_detailed)
    table[0].insert(table[0].end(), {"Exception", "Vertex base", "Repeat"});
  table[0].push_back("Where");
  llvm::json::Array threads;

  for (auto [context, status] : llvm::enumerate(statuses->front().Contexts)) {
    lldb::tid_t id = ThreadColossus::ContextToID(context);
    llvm::StringRef name = ipu::getContextName(context);
    Row row{{std::to_string(id), name.str(), DescribeState(status).str()},
            llvm::json::Object{{"id", id},
                               {"thread", name},
                               {"state", DescribeState(status)}}};
    if (status.Live) {
      if (m_detailed)
        if (llvm::Error error =
                AddDetails(session.GetDevice(), tile, context, status, row))
          return error;
      CodeLocation location = CodeLocation::Find(session, tile, status.PC);
      location.AddTo(row.json);
      row.cells.push_back(location.ToString());
      if (uint32_t site =
              findUsersSite(session.GetDevice(), session.GetUnwinders(), tile,
                            context, status.PC);
          site != status.PC)
        row.cells.back() = location.function + ", from " +
                           CodeLocation::Find(session, tile, site).ToString();
      if (std::string reason = describeReason(status); !reason.empty()) {
        row.json["reason"] = reason;
        row.cells.back() += "; " + reason;
        if (status.LoopAtAccess)
          row.cells.back() += ", hit in " + status.LoopAtAccess.describe();
      }
    }
    table.push_back(std::move(row.cells));
    threads.push_back(std::move(row.json));
  }

  if (WantsJSON())
    return PrintJSON(
        llvm::json::Object{{"tile", tile}, {"threads", std::move(threads)}},
        result);
  result.AppendMessageWithFormatv("Tile {0}", tile);
  PrintTable(table, result.GetOutputStream());
  return llvm::Error::success();
}

void colossus::AddThreadCommands(CommandObject &thread) {
  AddSubcommand<ThreadReport>(thread, /*detailed=*/false);
  AddSubcommand<ThreadReport>(thread, /*detailed=*/true);
}
