//===-- ProgressLine.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProgressLine.h"
#include "lldb/Core/Debugger.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

/// The state of the terminal's last line, which all debuggers share.
static std::atomic<bool> g_has_progress, g_has_output;

// LLDB erases the line on another thread, and so perhaps too late.
static void Erase(Debugger &debugger) {
  File &file = debugger.GetOutputFile();
  if (g_has_progress.exchange(false) && debugger.GetShowProgress() &&
      file.GetIsInteractive() && file.GetIsTerminalWithColors())
    *debugger.GetAsyncOutputStream() << "\r\x1b[2K";
}

ProgressLine::ProgressLine(Debugger &debugger, std::string title,
                           std::optional<uint64_t> total)
    : m_debugger(debugger), m_title(std::move(title)), m_total(total) {
  g_has_output = false;
}

ProgressLine::~ProgressLine() {
  if (!m_progress)
    return;
  // LLDB shows no later progress unless this one is seen to be complete.
  m_progress->Increment(UINT64_MAX);
  Erase(m_debugger);
}

bool ProgressLine::IsDue() {
  auto now = std::chrono::steady_clock::now();
  if (now - m_last < std::chrono::milliseconds(250) || g_has_output)
    return false;
  m_last = now;
  g_has_progress = true;
  return true;
}

void ProgressLine::Step() {
  if (IsDue()) {
    if (!m_progress)
      m_progress.emplace(m_title, "", m_total, &m_debugger);
    m_progress->Increment(m_done - std::exchange(m_shown, m_done));
  }
  ++m_done;
}

void ProgressLine::Update(llvm::function_ref<std::string()> describe) {
  if (!IsDue())
    return;
  if (m_progress)
    m_progress->Increment(1, describe());
  else
    m_progress.emplace(m_title, describe(), std::nullopt, &m_debugger);
}

void ProgressLine::MakeWay(Debugger &debugger, bool ends_line) {
  Erase(debugger);
  g_has_output = !ends_line;
}
