//===-- BreakpointCopies.h --------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_BREAKPOINTCOPIES_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_BREAKPOINTCOPIES_H

#include "lldb/lldb-forward.h"
#include "lldb/lldb-types.h"
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace lldb_private::colossus {

/// Copies breakpoints between targets, and keeps the copies alike. LLDB sends
/// no event for most changes, so they are found by comparison.
class BreakpointCopies {
public:
  /// Returns the number of the copy.
  lldb::break_id_t Copy(Breakpoint &from, lldb::TargetSP to);

  /// Deletes one copy, and leaves the others.
  void Remove(Target &target, lldb::break_id_t id);

  /// Does to the other copies what has been done to those of \p target, or if
  /// that is null of any target. Returns whether there was anything to do.
  bool Spread(Target *target);

private:
  /// What the user can set on a breakpoint or a location.
  struct Settings {
    Settings() = default;
    explicit Settings(const BreakpointOptions &options);
    /// A hit counts the ignore count down on its own tile.
    bool IsChangeOf(const Settings &old, bool has_run) const;

    bool enabled = true, one_shot = false, auto_continue = false;
    uint32_t ignore_count = 0;
    std::string condition, thread;
    const Baton *commands = nullptr;
  };

  struct State {
    /// Copies of one breakpoint have the same.
    unsigned family = 0;
    Settings settings;
    std::map<lldb::break_id_t, Settings> locations;
    std::vector<std::string> names;
  };

  struct Member {
    lldb::TargetWP target;
    /// Its process and that one's stop, when it was last looked at.
    std::pair<uint32_t, uint32_t> stop;
    std::map<lldb::break_id_t, State> copies;
  };

  static State Capture(Breakpoint &breakpoint, unsigned family);
  Member &GetMember(Target &target);
  bool SpreadFrom(Member &member);
  bool SpreadChanges(Breakpoint &from, State &state, bool has_run);
  /// Those besides the one in \p except.
  std::vector<lldb::BreakpointSP> FindCopies(unsigned family, Target &except);

  std::map<Target *, Member> m_members;
  unsigned m_last_family = 0;
};

/// Says so if a new breakpoint of \p target is on one tile of many.
void DescribeBreakpointScope(Target &target, Stream &stream);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_BREAKPOINTCOPIES_H
