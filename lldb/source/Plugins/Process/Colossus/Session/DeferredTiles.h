//===-- DeferredTiles.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_DEFERREDTILES_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_DEFERREDTILES_H

#include "DeviceConnection.h"
#include "Plugins/Process/Colossus/Executable.h"
#include "TileTargets.h"

namespace lldb_private::colossus {

/// The attached tiles that have no target yet, because `max-targets` others
/// have. Breaks in the device stand in for their breakpoints.
class DeferredTiles {
public:
  explicit DeferredTiles(DeviceConnection &connection)
      : m_connection(connection),
        m_groups(connection.GetDevice().spec().tileCount()) {}

  /// Gives \p tiles, which have one image of \p executable, the breakpoints of
  /// \p pattern.
  void Add(const ipu::TileSet &tiles, TileTargets::Pattern pattern,
           std::shared_ptr<Executable> executable);

  /// Removes the breaks of \p tile. Returns its pattern, or null if the tile
  /// was not deferred.
  llvm::Expected<TileTargets::Pattern> Remove(unsigned tile);

  /// Drops tiles whose breaks need not be removed.
  void Forget(const ipu::TileSet &tiles);

  std::vector<TileTargets::Pattern> GetPatterns();

  /// Sets the breaks afresh, after a change to the patterns' breakpoints.
  void UpdateBreaks();

  bool HasBreakAt(unsigned tile, lldb::addr_t address);

  /// Whether LLDB may decide not to stop for a hit on \p tile.
  bool NeedsReview(unsigned tile);

private:
  /// What the tiles of one call of Add share.
  struct Group {
    TileTargets::Pattern pattern;
    std::shared_ptr<Executable> executable;
    std::vector<std::pair<lldb::addr_t, ipu::BreakKind>> breaks = {};
    bool needs_review = false;
  };

  DeviceConnection &m_connection;
  std::recursive_mutex m_mutex;
  /// By tile. It is null unless the tile is deferred.
  std::vector<std::shared_ptr<Group>> m_groups;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_DEFERREDTILES_H
