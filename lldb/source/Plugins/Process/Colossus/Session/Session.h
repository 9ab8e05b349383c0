//===-- Session.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_SESSION_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_SESSION_H

#include "EventThread.h"
#include "Plugins/Process/Colossus/Executable.h"
#include "TileTargets.h"
#include "ipu/access/Device.h"
#include "ipu/analysis/tiles/TileGroups.h"
#include "ipu/analysis/unwind/Unwinder.h"

namespace ipu {
struct CoreNotes;
struct SavedCore;
} // namespace ipu

namespace lldb_private::colossus {

class ChipBreakpoints;
class GroupRun;
class Inspector;
class ProcessColossus;
class ProgramInputs;

/// Refuses what needs \p tile to be stopped.
llvm::Error MakeRunningError(unsigned tile);

/// A debugger's connection to a device: which tiles are attached, and their
/// processes. A request is checked in full before it touches a tile.
class Session : public std::enable_shared_from_this<Session> {
public:
  using ProcessPtr = std::shared_ptr<ProcessColossus>;
  using ExecutablePtr = std::shared_ptr<Executable>;

  explicit Session(std::shared_ptr<ipu::Device> device);
  ~Session();

  /// Must precede any use of tiles; a platform can connect without a debugger.
  llvm::Error BelongTo(Debugger &debugger);

  /// Stops every host thread, after which the debugger may go away.
  void StopThreads();

  /// Also ends the processes, and deletes the targets that were made for them.
  void Close();

  /// For a debugger that is going: kills the programs that it loaded, lets the
  /// others run on, and frees the device.
  void Quit();

  Debugger &GetDebugger() { return *m_debugger; }
  ipu::Device &GetDevice() { return *m_device; }
  std::shared_ptr<ipu::Device> ShareDevice() { return m_device; }
  EventThread &GetEvents() { return *m_events; }
  ipu::UnwinderCache &GetUnwinders() { return m_unwinders; }
  Inspector &GetInspector() { return *m_inspector; }
  ChipBreakpoints &GetBreakpoints() { return *m_breakpoints; }
  ProgramInputs &GetInputs() { return *m_inputs; }
  void ApplyLogLevel();
  /// Passes the setting on, if it has changed.
  llvm::Error ApplyHistoryBudget();
  void Warn(const llvm::Twine &message);

  /// Who hears from the processes made from now on; null means the debugger.
  void SetListener(lldb::ListenerSP listener) {
    m_listener = std::move(listener);
  }

  /// What attaching with \p origin would put on this device.
  llvm::Expected<ExecutablePtr> OpenExecutable(Target &origin);
  /// The tiles for which that has an image.
  llvm::Expected<ipu::TileSet> GetTilesFor(Target &origin);

  /// The attached tiles, with those that have exited since.
  ipu::TileSet GetAttached();
  ipu::TileSet GetLive();

  /// Attaches with the executable and common breakpoints of \p origin, loading
  /// any tile that has no program, and selects the lowest tile. Returns the
  /// process of \p origin if that had none, or else that of the lowest tile.
  llvm::Expected<ProcessPtr> Attach(Target &origin, const ipu::TileSet &tiles);

  /// Starts afresh on every tile, stopped at the entry.
  llvm::Expected<ProcessPtr> Launch(Target &origin,
                                    std::vector<std::string> arguments,
                                    bool stop_at_entry);

  llvm::Error Detach(const ipu::TileSet &tiles, bool resume);
  llvm::Error Kill(unsigned tile);

  /// Gives an attached tile a target if it lacks one, and selects that.
  llvm::Error Select(unsigned tile);

  /// The live process of \p tile. It is null if the tile has no target yet.
  ProcessPtr FindProcess(unsigned tile);

  /// As FindProcess, but makes the target if a breakpoint that the tile has hit
  /// needs LLDB to judge it.
  llvm::Expected<ProcessPtr> GetProcessToReview(unsigned tile);

  /// Gives a new process to a tile that has gone back from its exit.
  void Revive(unsigned tile);

  /// The module with which \p tile was attached, or null.
  lldb::ModuleSP GetModule(unsigned tile);

  /// Stops the tiles, however they were started.
  llvm::Error Interrupt(const ipu::TileSet &tiles);
  /// Has the run of a launch stop soon. Any thread may call this.
  void CancelLaunchedRun();

  /// Makes every tile follow the changes to the common breakpoints of
  /// \p target, or if that is null of any target.
  void SpreadBreakpointChanges(const lldb::TargetSP &target = nullptr);

  /// \name Core files
  /// \{

  /// Saves the device, with the stops as this session shows them.
  llvm::Expected<ipu::SavedCore>
  SaveCore(llvm::StringRef path, std::function<llvm::Error(unsigned)> monitor);

  /// Attaches as the session was that saved this device. The process of
  /// \p origin, which is yet unloaded, gets the tile that was selected.
  llvm::Error LoadCore(Target &origin, ipu::CoreNotes notes);

  /// Null unless the device is a core file.
  const ipu::CoreNotes *GetCoreNotes() const { return m_core_notes.get(); }

  /// \}
  /// \name Reasons to stop
  /// \{

  /// Notes the hits of `ipu break` and `ipu watch` that count, if any does.
  bool JudgeChipBreakpoints(unsigned tile, const ipu::TileStatus &status,
                            bool backwards = false);
  /// Whether a context has hit one of LLDB's breakpoints or watchpoints.
  bool IsLLDBsHit(unsigned tile, const ipu::ContextStatus &status);

  /// A note is a reason that only the session knows. It lasts until a resume.
  void SetNote(unsigned tile, unsigned context, std::string note);
  std::string GetNote(unsigned tile, unsigned context);
  void ClearNotes(const ipu::TileSet &tiles);

  /// Adds the notes to \p status, and takes away the hits that did not count.
  void Amend(unsigned tile, ipu::TileStatus &status);
  llvm::Expected<std::vector<ipu::TileGroup>>
  GroupTiles(const ipu::TileSet &tiles);

  /// \}
  /// \name For ProcessColossus
  /// \{
  llvm::Error StartLaunched(ProcessColossus &lead, bool synchronous,
                            Stream *stream);
  llvm::Error CheckCanResume(unsigned tile);
  llvm::Error Halt(unsigned tile);
  void ProcessDidEnd(ProcessColossus &process);

  /// The start of the instruction or bundle that holds \p address.
  lldb::addr_t PlaceBreakpoint(unsigned tile, lldb::addr_t address);
  /// \}

private:
  /// Attached tiles of one image that have no target yet, and the breaks that
  /// stand in for their breakpoints until they do.
  struct Deferred {
    TileTargets::Pattern pattern;
    std::vector<std::pair<lldb::addr_t, ipu::BreakKind>> breaks;
    bool needs_review = false;
  };

  llvm::Expected<ProcessPtr> CreateProcesses(Target &origin,
                                             ExecutablePtr executable,
                                             const ipu::TileSet &tiles,
                                             const ipu::TileSet &were_running);
  llvm::Expected<ProcessPtr> CreateProcess(Target &target, unsigned tile,
                                           bool was_running);
  llvm::Error AttachToCore(Target &origin, const ipu::TileSet &tiles);
  llvm::Error Reset(const ipu::TileSet &tiles);
  llvm::Error Load(const ipu::TileSet &tiles, Executable &executable,
                   const std::vector<std::string> &arguments);
  void Defer(const ipu::TileSet &tiles, TileTargets::Pattern pattern);
  llvm::Expected<TileTargets::Pattern> Undefer(unsigned tile);
  llvm::Expected<ProcessPtr> GetProcess(unsigned tile);
  llvm::Error WarnOfOtherCode(const ipu::TileSet &tiles,
                              Executable &executable);
  void EndProcesses(const ipu::TileSet &tiles, lldb::StateType state);
  void FinishLaunchedRun();

  const std::shared_ptr<ipu::Device> m_device;
  Debugger *m_debugger = nullptr;
  std::shared_ptr<EventThread> m_events;
  TileTargets m_targets;
  ipu::UnwinderCache m_unwinders;
  const std::unique_ptr<Inspector> m_inspector;
  const std::unique_ptr<ChipBreakpoints> m_breakpoints;
  const std::unique_ptr<ProgramInputs> m_inputs;
  lldb::ListenerSP m_listener;
  std::shared_ptr<const ipu::CoreNotes> m_core_notes;

  /// Guards the rest, and is never held over a wait for another thread.
  std::recursive_mutex m_mutex;
  ipu::TileSet m_attached;
  uint64_t m_history_budget = 0;
  /// The tiles that had a program already when they were last attached.
  ipu::TileSet m_were_running;
  /// By tile. It is null until the tile has been attached.
  std::vector<ExecutablePtr> m_executables;
  ExecutablePtr m_last_opened;
  /// By tile. It is null unless the tile is deferred.
  std::vector<std::shared_ptr<Deferred>> m_deferred;
  std::map<unsigned, std::array<std::string, ipu::NumContexts>> m_notes;
  /// The run that an asynchronous launch started.
  std::shared_ptr<GroupRun> m_launched_run;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_SESSION_H
