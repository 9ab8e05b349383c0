//===-- Adapter.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_TOOLS_LLDB_DAP_COLOSSUS_ADAPTER_H
#define LLDB_TOOLS_LLDB_DAP_COLOSSUS_ADAPTER_H

#include "Breakpoints.h"
#include "Frames.h"
#include "Inbox.h"
#include "Stop.h"
#include <functional>

namespace lldb_dap::colossus {

/// Shows the attached tiles to an editor as one program.
///
/// Upstream's adapter follows one process through its events. A chip's stop is
/// instead the return of a command, so requests are served in order, and a
/// command that moves tiles runs on a host thread only so that it can be
/// interrupted.
class Adapter {
public:
  llvm::Error Serve();

private:
  void Handle(Object request);
  Reply Dispatch(llvm::StringRef command, Object &arguments);

  /// \name The life of a session
  /// \{
  Reply Initialize(Object &arguments);
  Reply Begin(llvm::StringRef command, Object &arguments);
  llvm::Error Start();
  Reply ConfigurationDone();
  Reply Restart(Object &arguments);
  Reply Disconnect(Object &arguments);
  void Exit(int64_t code);
  void Terminate();

  /// \}
  /// \name Running and stopping
  /// \{
  Reply Threads();
  Reply Continue();
  Reply Move(llvm::StringRef request, Object &arguments);
  Reply Pause();
  Reply Evaluate(Object &arguments);
  Reply ExceptionInfo(Object &arguments);
  Reply RunInConsole(const std::string &command);

  /// Runs every tile until the chip stops, or a request needs serving.
  void RunChip();

  /// Calls \p command, and interrupts it when the editor asks. Returns whether
  /// that was to pause.
  bool Supervise(llvm::function_ref<void()> command);

  /// Tells the editor of the selected thread's stop, or of the program's end.
  /// \p reason is for a thread that has none of its own.
  void ReportStop(llvm::StringRef reason);
  void ReportRunning();
  /// \}

  Inbox m_inbox;
  Breakpoints m_breakpoints;
  Frames m_frames;

  /// `launch` or `attach`, and its arguments. Empty until one has succeeded.
  std::string m_start_command;
  Object m_start_arguments;
  bool m_is_core = false;
  bool m_terminated = false;

  /// Whether the editor has continued, and the chip has not stopped since.
  bool m_continuing = false;
  /// The last stop, and the thread that the editor was shown for it.
  Stop m_stop;
  int64_t m_stopped_thread = 0;
  /// The last list, which serves while tiles move.
  Array m_threads;
  /// What a request leaves to be done after its response.
  std::function<void()> m_after_response;
};

} // namespace lldb_dap::colossus

#endif // LLDB_TOOLS_LLDB_DAP_COLOSSUS_ADAPTER_H
