//===-- ProgressLine.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_PROGRESSLINE_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_PROGRESSLINE_H

#include "lldb/Core/Progress.h"
#include <chrono>

namespace lldb_private::colossus {

/// Shows how far an operation has got, for as long as this lives. A quick one
/// shows nothing, and a slow one does not flood the terminal.
class ProgressLine {
public:
  ProgressLine(Debugger &debugger, std::string title,
               std::optional<uint64_t> total = std::nullopt);
  ~ProgressLine();

  /// Counts one step of the total.
  void Step();
  /// For an operation with no total. \p describe is called seldom.
  void Update(llvm::function_ref<std::string()> describe);

  /// Must precede a program's output, which takes the line's place. None is
  /// shown again until a line of that output has ended.
  static void MakeWay(Debugger &debugger, bool ends_line);

private:
  bool IsDue();

  Debugger &m_debugger;
  const std::string m_title;
  const std::optional<uint64_t> m_total;
  uint64_t m_done = 0, m_shown = 0;
  std::chrono::steady_clock::time_point m_last =
      std::chrono::steady_clock::now();
  std::optional<Progress> m_progress;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_PROGRESSLINE_H
