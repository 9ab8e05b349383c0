//===-- StopReasons.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StopReasons.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/ThreadColossus.h"
#include "ipu/analysis/report/StopGroups.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

static bool IsHit(const ipu::ContextStatus &status) {
  return status.Reason == ipu::StopReason::Breakpoint ||
         status.Reason == ipu::StopReason::Watchpoint;
}

void StopReasons::SetNote(unsigned tile, unsigned context,
                          ipu::StopCause note) {
  std::lock_guard<std::mutex> guard(m_mutex);
  m_notes[tile][context] = std::move(note);
}

ipu::StopCause StopReasons::GetNote(unsigned tile, unsigned context) {
  std::lock_guard<std::mutex> guard(m_mutex);
  auto found = m_notes.find(tile);
  return found == m_notes.end() ? ipu::StopCause() : found->second[context];
}

void StopReasons::ClearNotes(const ipu::TileSet &tiles) {
  std::lock_guard<std::mutex> guard(m_mutex);
  for (unsigned tile : tiles)
    m_notes.erase(tile);
}

bool StopReasons::JudgeChipBreakpoints(unsigned tile,
                                       const ipu::TileStatus &status,
                                       bool backwards) {
  // A condition may read an input.
  if (!backwards)
    m_inputs.ServeStop(tile, status);
  bool stops = false;
  for (unsigned context = 0; context != ipu::NumContexts; ++context) {
    if (!IsHit(status.Contexts[context]))
      continue;
    if (ipu::StopCause note =
            m_breakpoints.Judge(tile, status, context, backwards)) {
      SetNote(tile, context, std::move(note));
      stops = true;
    }
  }
  return stops;
}

bool StopReasons::IsLLDBsHit(unsigned tile, const ipu::ContextStatus &status) {
  if (status.Reason == ipu::StopReason::Watchpoint)
    return status.WatchId < ChipBreakpoints::g_first_watch_id;
  return status.Reason == ipu::StopReason::Breakpoint &&
         m_tiles.HasBreakpointAt(tile, status.PC);
}

void StopReasons::Amend(unsigned tile, ipu::TileStatus &status) {
  // A core file holds the amended status.
  if (m_connection.GetCoreNotes())
    return;
  for (auto [context, now] : llvm::enumerate(status.Contexts)) {
    if (ipu::StopCause note = GetNote(tile, context)) {
      now.setCause(std::move(note));
    } else if (IsHit(now)) {
      bool counts = IsLLDBsHit(tile, now);
      if (ProcessPtr process = counts ? m_tiles.FindProcess(tile) : nullptr) {
        ThreadSP thread = process->GetThreadList().FindThreadByID(
            ThreadColossus::ContextToID(context));
        counts = thread && thread->GetStopReason() != eStopReasonNone;
      }
      if (!counts)
        now.Reason = ipu::StopReason::None;
    }
  }
}

llvm::Expected<std::vector<ipu::TileGroup>>
StopReasons::GroupTiles(const ipu::TileSet &tiles) {
  return groupStops(
      m_connection.GetDevice(), m_connection.GetUnwinders(), tiles,
      [&](unsigned tile, ipu::TileStatus &status) { Amend(tile, status); });
}
