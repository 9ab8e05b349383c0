//===-- ProcessColossus.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_PROCESSCOLOSSUS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_PROCESSCOLOSSUS_H

#include "SiteBreaks.h"
#include "ipu/support/Printable.h"
#include "lldb/Target/Process.h"

namespace ipu {
class Unwinder;
} // namespace ipu

namespace lldb_private::colossus {

class Session;

/// A view of one tile. The tile itself runs, stops and holds its breakpoints in
/// the device, so a process that is not being resumed needs no host thread.
class ProcessColossus : public Process {
public:
  static void Initialize();
  static void Terminate();
  static llvm::StringRef GetPluginNameStatic() { return "colossus"; }

  /// The process as a tile's, or null if it is another kind.
  static std::shared_ptr<ProcessColossus> From(const lldb::ProcessSP &process);
  /// The same for the process of \p target, which may be null.
  static std::shared_ptr<ProcessColossus> Of(const lldb::TargetSP &target);
  /// As Of, but null unless the process is alive.
  static std::shared_ptr<ProcessColossus> LiveOf(const lldb::TargetSP &target);

  static lldb::pid_t TileToPid(unsigned tile) { return tile + 1; }

  ProcessColossus(lldb::TargetSP target, lldb::ListenerSP listener)
      : Process(std::move(target), std::move(listener)) {}
  ~ProcessColossus() override { Finalize(/*destructing=*/true); }

  unsigned GetTile() const { return m_tile; }
  ipu::Device &GetDevice() const { return *m_device; }
  /// Null if the process is hidden, or the device has been disconnected.
  std::shared_ptr<Session> GetControllingSession();
  /// Null if the device does not know what the tile was loaded with.
  std::shared_ptr<const ipu::Unwinder> GetProgramUnwinder();

  /// \name For the session
  /// These change the state without events, of which a chip would send
  /// thousands.
  /// \{

  /// Becomes the view of a stopped tile.
  void BindToTile(Session &session, unsigned tile, bool was_running);

  /// Makes this a view that only reads and writes, and that PointAt can move.
  void Hide() { m_hidden = true; }
  void PointAt(unsigned tile);
  static constexpr const char *g_no_hidden_calls =
      "that calls a function, which only 'ipu each expression' can do";

  /// Catches up with a tile that has run without this process.
  void Refresh();

  /// Has variables read again, after a write that bypassed this process.
  void DidChangeMemory() { m_mod_id.BumpMemoryID(); }

  /// Refreshes, then applies the conditions, ignore counts and commands of the
  /// breakpoints that the tile has hit. Returns whether the stop stands.
  bool ReviewStop();
  void SelectStoppedThread();
  /// Has a stop with no reason of its own shown on \p thread, if that is busy.
  void Prefer(lldb::tid_t thread) { m_resumed_thread = thread; }
  /// The cause of such a stop.
  ipu::CauseKind GetPauseCause(Session &session);

  /// Ends the host thread that resuming needs, if the process is stopped.
  void Park();

  /// Waits until that thread has handled the events that it has.
  void FlushPrivateEvents();

  /// Gives the device the conditions of this stopped process's breakpoints.
  void UpdateConditions();
  /// The same while its tile runs, when a command or a script may change them.
  void RecheckConditions();
  bool HasConditions() { return m_breaks->HasConditions(); }

  /// Takes this process's breakpoints and watchpoints off the tile.
  void RemoveBreaks();
  /// The same for one that has ended, whose breaks LLDB no longer removes.
  void RemoveLeftBreaks();
  /// Keeps a move in time from passing for a change that a watchpoint has seen.
  void RereadWatchedValues();

  void SetRunningQuietly(bool running);
  /// Whether it was the user who ended the group's run.
  void SetInterrupted(bool interrupted) { m_was_halted = interrupted; }
  void EndQuietly(lldb::StateType state, int exit_status = 0,
                  llvm::StringRef description = {});

  /// An event that tells listeners the present state, and changes nothing.
  lldb::EventSP MakeStateEvent();
  void Announce();

  /// \}
  /// \name For the event thread
  /// \{
  void DidStop();
  void DidMove();
  void DidWrite(const ipu::TileOutput &output);
  /// \}

  llvm::StringRef GetPluginName() override { return GetPluginNameStatic(); }
  bool CanDebug(lldb::TargetSP target, bool named) override { return named; }
  bool IsLiveDebugSession() const override { return !GetCoreFile(); }
  FileSpec GetCoreFile() const override;
  bool WarnBeforeDetach() const override { return false; }
  bool DetachRequiresHalt() override { return true; }

  Status ResumeAfterLaunch(bool synchronous, Stream *stream) override;
  Status WillResume() override;
  Status DoResume() override;
  Status DoHalt(bool &caused_stop) override;
  Status DoDetach(bool keep_stopped) override;
  Status DoDestroy() override;
  void DidExit() override;
  void RefreshStateAfterStop() override;
  /// Saves the whole device, as `ipu core save` does.
  llvm::Expected<bool> SaveCore(llvm::StringRef path) override;

  size_t ReadMemory(lldb::addr_t addr, void *buf, size_t size,
                    Status &error) override;
  size_t DoWriteMemory(lldb::addr_t addr, const void *buf, size_t size,
                       Status &error) override;

  bool StepsOverBreakpointSites() const override { return true; }
  lldb::addr_t GetBreakpointSiteAddress(lldb::addr_t addr) override;
  Status EnableBreakpointSite(BreakpointSite *site) override;
  Status DisableBreakpointSite(BreakpointSite *site) override;
  Status EnableWatchpoint(lldb::WatchpointSP watch, bool notify) override;
  Status DisableWatchpoint(lldb::WatchpointSP watch, bool notify) override;

protected:
  bool DoUpdateThreadList(ThreadList &old_list, ThreadList &new_list) override;
  size_t DoReadMemory(lldb::addr_t addr, void *buf, size_t size,
                      Status &error) override;
  Status DoGetMemoryRegionInfo(lldb::addr_t addr,
                               MemoryRegionInfo &info) override;
  std::optional<bool> DoGetWatchpointReportedAfter() override { return true; }

private:
  llvm::Expected<ipu::TileStatus> GetTileStatus();
  ipu::RunPlan MakeRunPlan();
  llvm::Error Wake();
  bool IsShownByDebugger();
  bool IsStopAwaited();
  void AnnounceEnd(lldb::StateType state);
  void SetStateQuietly(lldb::StateType state);
  void ExplainStop(Session &session, ipu::TileStatus &status);

  std::weak_ptr<Session> m_session;
  std::shared_ptr<ipu::Device> m_device;
  unsigned m_tile = 0;
  /// What it has put on the tile.
  std::optional<SiteBreaks> m_breaks;
  std::set<unsigned> m_watches;
  bool m_hidden = false;
  bool m_in_review = false;
  std::atomic<bool> m_was_halted = false;
  ipu::TerminalFilter m_stdout_filter, m_stderr_filter;
  lldb::tid_t m_resumed_thread = LLDB_INVALID_THREAD_ID;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_PROCESSCOLOSSUS_H
