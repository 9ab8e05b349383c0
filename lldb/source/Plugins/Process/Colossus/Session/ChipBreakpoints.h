//===-- ChipBreakpoints.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_CHIPBREAKPOINTS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_CHIPBREAKPOINTS_H

#include "Plugins/Process/Colossus/LogMessage.h"
#include "ipu/analysis/unwind/StackOwner.h"

namespace lldb_private::colossus {

/// A trap on the tiles whose programs need the same.
struct ChipTrap {
  lldb::addr_t address = 0;
  ipu::Condition condition;
  ipu::TileSet tiles;
};

/// What `ipu break` or `ipu watch` makes: one stop point on many tiles.
struct ChipBreakpoint {
  bool is_watch = false;
  /// Breakpoints and watchpoints are numbered apart, from 1.
  unsigned id = 0;
  std::string location;
  std::optional<TileExpression> condition;
  /// The tiles that it is for, attached or not.
  ipu::TileSet wanted;
  unsigned contexts = ipu::AllContexts;
  /// The bytes watched at a plain address.
  uint32_t size = 4;
  /// The hits, of all tiles together, that pass before any has an effect.
  uint64_t ignore_count = 0;
  /// If there is one, a hit prints it and does not stop.
  std::optional<LogMessage> message;

  uint64_t hits = 0;
  /// The tiles that have it now, by address.
  std::map<uint32_t, ipu::TileSet> placed;
  /// What the device has been given for those, unless it is a watch.
  std::vector<ChipTrap> traps;
  /// By tile, the call to which a watched local variable belongs.
  std::map<unsigned, ipu::StackOwner> owners;
  /// By tile, the containers whose elements are watched.
  std::map<unsigned, std::vector<ipu::Ownership>> containers;
  /// The tiles on which the user has been told that those have moved.
  ipu::TileSet moved;

  ipu::TileSet GetPlacedTiles() const;
  /// Such as `ipu break 1`.
  std::string GetName() const;
};

/// A session's whole-chip breakpoints. They are held in the device, and need no
/// target or process. Any thread may use this.
class ChipBreakpoints {
public:
  /// The ids of the device's watches from here up are ours.
  static constexpr unsigned g_first_watch_id = 1u << 30;

  ChipBreakpoints(DeviceConnection &connection, AttachedTiles &tiles,
                  Inspector &inspector)
      : m_connection(connection), m_tiles(tiles), m_inspector(inspector) {}

  /// Fails, changing nothing, if some tiles of it are live and none has the
  /// location.
  llvm::Expected<ChipBreakpoint> Add(ChipBreakpoint breakpoint);
  llvm::Error Delete(bool is_watch, unsigned id);
  std::vector<ChipBreakpoint> List(bool is_watch);

  /// Gives tiles that have just been attached those that they have a place for.
  void Place(const ipu::TileSet &tiles);
  llvm::Error Lift(const ipu::TileSet &tiles);

  /// Counts a context's hit, and says why it stops if it does.
  ipu::StopCause Judge(unsigned tile, const ipu::TileStatus &status,
                       unsigned context, bool backwards);

private:
  ipu::Condition MakeCondition(const ChipBreakpoint &breakpoint, unsigned tile,
                               lldb::addr_t address);
  llvm::Error PlaceTraps(ChipBreakpoint &breakpoint, const ipu::TileSet &tiles);
  llvm::Error PlaceWatches(ChipBreakpoint &breakpoint,
                           const ipu::TileSet &tiles);
  llvm::Error Place(ChipBreakpoint &breakpoint, const ipu::TileSet &tiles);
  llvm::Error Lift(ChipBreakpoint &breakpoint, const ipu::TileSet &tiles);

  DeviceConnection &m_connection;
  AttachedTiles &m_tiles;
  Inspector &m_inspector;
  std::mutex m_mutex;
  std::vector<ChipBreakpoint> m_all;
  unsigned m_last_break = 0, m_last_watch = 0;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_CHIPBREAKPOINTS_H
