//===-- RunControl.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_RUNCONTROL_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_RUNCONTROL_H

#include "GroupRun.h"

namespace lldb_private::colossus {

/// Refuses what needs \p tile to be stopped.
llvm::Error MakeRunningError(unsigned tile);

/// Starts and stops attached tiles, whether they run alone or together.
class RunControl {
public:
  explicit RunControl(GroupRun::Parts parts) : m_parts(parts) {}

  /// A run of \p tiles together, which has not yet begun.
  std::unique_ptr<GroupRun> MakeRun(ipu::TileSet tiles) {
    return std::make_unique<GroupRun>(m_parts, std::move(tiles));
  }

  /// Runs every tile on a host thread, for an asynchronous launch.
  llvm::Error StartLaunchedRun(ProcessPtr lead, GroupRun::Reporter report);
  /// Has that run stop soon. Any thread may call this.
  void CancelLaunchedRun();
  /// Also waits until it has.
  void FinishLaunchedRun();

  llvm::Error CheckCanResume(unsigned tile);

  /// Has \p tile stop soon. \p awaited says that a thread waits for the stop.
  llvm::Error Halt(unsigned tile, bool awaited);

  /// Stops the tiles, however they were started.
  llvm::Error Interrupt(const ipu::TileSet &tiles);

  llvm::Error Kill(unsigned tile);

private:
  std::shared_ptr<GroupRun> GetLaunchedRun();

  const GroupRun::Parts m_parts;
  std::mutex m_mutex;
  std::shared_ptr<GroupRun> m_launched_run;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_RUNCONTROL_H
