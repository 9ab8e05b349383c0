//===-- TileTargets.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_TILETARGETS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_TILETARGETS_H

#include "BreakpointCopies.h"
#include "ipu/access/TileSet.h"
#include "lldb/lldb-forward.h"
#include "lldb/lldb-types.h"
#include <map>
#include <mutex>
#include <set>

namespace lldb_private::colossus {

/// Gives each tile a target.
///
/// The user's target serves one tile, and the others are copies of it. A
/// breakpoint that was set while a target had no live process is common, and is
/// copied too, and its copies change together; any other belongs to its own
/// tile, unless that runs a Poplar graph. Targets outlive processes, so a
/// second run keeps both kinds.
class TileTargets {
public:
  /// A hidden target that holds the settings and common breakpoints with which
  /// tiles were attached.
  using Pattern = lldb::TargetSP;

  /// A target for \p module that the user never sees.
  static llvm::Expected<lldb::TargetSP> MakeHidden(Debugger &debugger,
                                                   lldb::ModuleSP module);

  /// Makes \p module the executable of \p target, which has no live process.
  static void SetModule(Target &target, lldb::ModuleSP module);

  llvm::Expected<Pattern> MakePattern(Target &origin);

  /// Makes \p origin, which has no live process, the target of one of \p tiles,
  /// and returns which.
  unsigned Adopt(Target &origin, const ipu::TileSet &tiles);

  /// The target of \p tile, made or brought up to date from \p pattern.
  llvm::Expected<lldb::TargetSP> Provide(unsigned tile, Target &pattern,
                                         lldb::ModuleSP module);

  /// The target of \p tile, or null.
  lldb::TargetSP Find(unsigned tile);

  void ProcessDidEnd(unsigned tile);

  /// As BreakpointCopies::Spread.
  bool SpreadBreakpointChanges(Target *target);

  /// Makes the breakpoints that \p target has gained since the last call
  /// common, if \p wanted, and copies them to \p patterns too. Returns whether
  /// it did.
  bool ShareNewBreakpoints(Target &target, llvm::ArrayRef<Pattern> patterns,
                           bool wanted);

  /// Deletes the targets that were made here, and leaves the user's.
  void DeleteCopies(Debugger &debugger);

private:
  struct Entry {
    lldb::TargetWP target;
    bool is_copy = false;
    std::set<lldb::break_id_t> common;
    /// The last breakpoint that was set while a process lived.
    lldb::break_id_t last_of_process = 0;
    /// The last that ShareNewBreakpoints has seen.
    lldb::break_id_t last_seen = 0;
  };

  Entry *FindEntry(Target &target);
  std::set<lldb::break_id_t> GetCommonBreakpoints(Target &target);

  std::recursive_mutex m_mutex;
  std::map<unsigned, Entry> m_entries;
  BreakpointCopies m_copies;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_TILETARGETS_H
