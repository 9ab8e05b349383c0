//===-- StopReasons.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_STOPREASONS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_STOPREASONS_H

#include "ChipBreakpoints.h"
#include "ProgramInputs.h"
#include "ipu/analysis/tiles/TileGroups.h"

namespace lldb_private::colossus {

/// Knows which of a tile's reasons to stop count. The device reports every hit
/// of a trap, whoever set it. Any thread may use this.
class StopReasons {
public:
  StopReasons(DeviceConnection &connection, AttachedTiles &tiles,
              ChipBreakpoints &breakpoints, ProgramInputs &inputs)
      : m_connection(connection), m_tiles(tiles), m_breakpoints(breakpoints),
        m_inputs(inputs) {}

  /// Notes the hits of `ipu break` and `ipu watch` that count, if any does.
  bool JudgeChipBreakpoints(unsigned tile, const ipu::TileStatus &status,
                            bool backwards = false);
  /// Whether a context has hit one of LLDB's breakpoints or watchpoints.
  bool IsLLDBsHit(unsigned tile, const ipu::ContextStatus &status);

  /// A note is a cause that the device does not know. It lasts until a resume.
  void SetNote(unsigned tile, unsigned context, ipu::StopCause note);
  ipu::StopCause GetNote(unsigned tile, unsigned context);
  void ClearNotes(const ipu::TileSet &tiles);

  /// Adds the notes to \p status, and takes away the hits that did not count.
  void Amend(unsigned tile, ipu::TileStatus &status);
  llvm::Expected<std::vector<ipu::TileGroup>>
  GroupTiles(const ipu::TileSet &tiles);

private:
  DeviceConnection &m_connection;
  AttachedTiles &m_tiles;
  ChipBreakpoints &m_breakpoints;
  ProgramInputs &m_inputs;
  std::mutex m_mutex;
  std::map<unsigned, std::array<ipu::StopCause, ipu::NumContexts>> m_notes;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_STOPREASONS_H
