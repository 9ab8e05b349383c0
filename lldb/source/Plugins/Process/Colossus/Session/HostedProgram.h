//===-- HostedProgram.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_HOSTEDPROGRAM_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_HOSTEDPROGRAM_H

#include "ipu/poplar/link/HostProcess.h"
#include "ipu/support/TemporaryFolder.h"
#include "lldb/Utility/FileSpec.h"
#include "lldb/lldb-forward.h"

namespace lldb_private::colossus {

class EventThread;

/// A Poplar program on the host, whose graphs the debugger runs. The host's own
/// code is not debugged: a target's executable is the graph's container.
class HostedProgram {
public:
  /// Starts it, and waits for its first graph. \p like is the kind of device to
  /// offer. \p earlier, if any, is ended, and shares its folder.
  static llvm::Expected<std::shared_ptr<HostedProgram>>
  Start(Debugger &debugger, ipu::HostLaunch launch,
        std::optional<ipu::DeviceSpec> like, HostedProgram *earlier);

  const FileSpec &GetFile() const { return m_file; }
  const std::optional<ipu::DeviceSpec> &GetWantedKind() const { return m_like; }
  /// The container of the latest graph that was taken.
  const FileSpec &GetGraphFile() const { return m_graph_file; }

  /// Waits until the program loads another graph, or ends, or Ctrl-C. The tiles
  /// must have exited.
  llvm::Error AwaitNext(llvm::function_ref<bool()> cancelled);
  bool HasNextGraph() const { return m_next.has_value(); }
  std::optional<int> GetExitStatus() const { return m_status; }

  /// Writes the next graph's container, and returns the device that it needs.
  llvm::Expected<ipu::DeviceSpec> TakeNextGraph();
  /// Connects the program to \p tiles, which have been loaded with that graph.
  void Serve(ipu::Device &device, const ipu::TileSet &tiles);
  /// Runs them to the start of the program's first Engine::run, if it has one.
  llvm::Error RunToFirstRun(Debugger &debugger, ipu::Device &device,
                            EventThread &events, const ipu::TileSet &tiles);

  /// Has the next launch go on with the next graph, and not start afresh.
  bool goes_on = false;

private:
  FileSpec m_file, m_graph_file;
  std::optional<ipu::DeviceSpec> m_like;
  std::shared_ptr<ipu::TemporaryFolder> m_folder;
  std::unique_ptr<ipu::HostProcess> m_process;
  std::optional<ipu::HostGraph> m_next;
  std::optional<int> m_status;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_HOSTEDPROGRAM_H
