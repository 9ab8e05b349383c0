//===-- Session.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Session.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

Session::Session(std::shared_ptr<ipu::Device> device)
    : m_connection(std::move(device)), m_events(m_connection),
      m_tiles(
          m_connection, m_events,
          [this](ProcessColossus &process, unsigned tile, bool was_running) {
            process.BindToTile(*this, tile, was_running);
          }),
      m_inspector(m_connection, m_tiles),
      m_breakpoints(m_connection, m_tiles, m_inspector),
      m_inputs(m_connection, m_tiles),
      m_reasons(m_connection, m_tiles, m_breakpoints, m_inputs),
      m_runs({m_connection, m_events, m_tiles, m_reasons}),
      m_loader({m_connection, m_events, m_tiles, m_inspector, m_breakpoints,
                m_reasons, m_inputs, m_runs}) {}

llvm::Error Session::BelongTo(Debugger &debugger) {
  if (m_connection.HasDebugger())
    return llvm::Error::success();
  llvm::Error error = m_connection.SetDebugger(debugger);
  return llvm::joinErrors(std::move(error), m_events.Start());
}

void Session::StopThreads() {
  if (!m_connection.HasDebugger())
    return;
  m_runs.FinishLaunchedRun();
  m_events.Stop();
  GetDevice().setLog({});
  // LLDB would wait for these to stop, and nobody is left to say that they did.
  m_tiles.EndProcesses(m_events.GetResumedTiles(), eStateExited);
  m_inspector.Clear();
  m_tiles.GetDeferred().Forget(GetDevice().tiles());
}

void Session::Close() {
  if (!m_connection.HasDebugger())
    return;
  StopThreads();
  m_tiles.EndProcesses(GetAttached(), eStateDetached);
  m_tiles.GetTargets().DeleteCopies(GetDebugger());
  m_connection.SetHost(nullptr);
  GetDevice().close();
}

void Session::Quit() {
  StopThreads();
  llvm::consumeError(GetDevice().kill(m_tiles.GetLoadedByDebugger()));
  m_tiles.EndProcesses(GetAttached(), eStateDetached);
  m_connection.SetHost(nullptr);
  GetDevice().close();
}
