//===-- DeferredTiles.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DeferredTiles.h"
#include "lldb/Breakpoint/BreakpointLocation.h"
#include "lldb/Target/Target.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;

static bool MayDeclineHit(const BreakpointOptions &options) {
  return options.GetConditionText() || options.GetIgnoreCount() ||
         options.HasCallback() || options.GetThreadSpecNoCreate() ||
         options.IsAutoContinue() || options.IsOneShot();
}

void DeferredTiles::Add(const TileSet &tiles, TileTargets::Pattern pattern,
                        std::shared_ptr<Executable> executable) {
  auto group = std::make_shared<Group>(Group{pattern, executable});
  if (pattern->GetBreakpointList().GetSize())
    TileTargets::SetModule(*pattern, executable->GetModule(tiles.front()));
  for (BreakpointSP breakpoint : pattern->GetBreakpointList().Breakpoints()) {
    for (size_t i = 0; i != breakpoint->GetNumLocations(); ++i) {
      BreakpointLocationSP location = breakpoint->GetLocationAtIndex(i);
      if (!location->IsEnabled())
        continue;
      group->needs_review |= MayDeclineHit(breakpoint->GetOptions()) ||
                             MayDeclineHit(location->GetLocationOptions());
      addr_t address = m_connection.PlaceBreakpoint(
          tiles.front(), location->GetAddress().GetFileAddress());
      ipu::BreakKind kind = breakpoint->IsHardware() ? ipu::BreakKind::Hardware
                                                     : ipu::BreakKind::Trap;
      // A tile that has a target has already said why a break is refused.
      if (!llvm::errorToBool(
              m_connection.GetDevice().addBreak(tiles, address, kind)))
        group->breaks.emplace_back(address, kind);
    }
  }
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  for (unsigned tile : tiles)
    m_groups[tile] = group;
}

llvm::Expected<TileTargets::Pattern> DeferredTiles::Remove(unsigned tile) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  std::shared_ptr<Group> group = std::move(m_groups[tile]);
  if (!group)
    return nullptr;
  for (auto [address, kind] : group->breaks)
    if (llvm::Error error =
            m_connection.GetDevice().removeBreak(tile, address, kind))
      return error;
  return group->pattern;
}

void DeferredTiles::Forget(const TileSet &tiles) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  for (unsigned tile : tiles)
    m_groups[tile] = nullptr;
}

std::vector<TileTargets::Pattern> DeferredTiles::GetPatterns() {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  std::vector<TileTargets::Pattern> patterns;
  for (const std::shared_ptr<Group> &group : m_groups)
    if (group && !llvm::is_contained(patterns, group->pattern))
      patterns.push_back(group->pattern);
  return patterns;
}

void DeferredTiles::UpdateBreaks() {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  std::map<std::shared_ptr<Group>, TileSet> members;
  for (auto [tile, group] : llvm::enumerate(m_groups))
    if (group)
      members[group].insert(tile);
  for (auto &[old, tiles] : members) {
    // A device that is lost fails the next command.
    for (auto [address, kind] : old->breaks)
      llvm::consumeError(
          m_connection.GetDevice().removeBreak(tiles, address, kind));
    Add(tiles, old->pattern, old->executable);
  }
}

bool DeferredTiles::HasBreakAt(unsigned tile, addr_t address) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  return m_groups[tile] &&
         llvm::is_contained(llvm::make_first_range(m_groups[tile]->breaks),
                            address);
}

bool DeferredTiles::NeedsReview(unsigned tile) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  return m_groups[tile] && m_groups[tile]->needs_review;
}
