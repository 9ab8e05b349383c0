//===-- BreakpointCopies.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BreakpointCopies.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Session.h"
#include "lldb/Breakpoint/BreakpointLocation.h"
#include "lldb/Breakpoint/BreakpointResolver.h"
#include "lldb/Target/Target.h"
#include "lldb/Target/ThreadSpec.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

BreakpointCopies::Settings::Settings(const BreakpointOptions &options)
    : enabled(options.IsEnabled()), one_shot(options.IsOneShot()),
      auto_continue(options.IsAutoContinue()),
      ignore_count(options.GetIgnoreCount()),
      condition(llvm::StringRef(options.GetConditionText())),
      commands(options.GetBaton()) {
  if (const ThreadSpec *spec = options.GetThreadSpecNoCreate()) {
    StreamString text;
    spec->GetDescription(&text, eDescriptionLevelFull);
    thread = text.GetString();
  }
}

bool BreakpointCopies::Settings::IsChangeOf(const Settings &old,
                                            bool has_run) const {
  auto rest = [](const Settings &s) {
    return std::tie(s.enabled, s.one_shot, s.auto_continue, s.condition,
                    s.thread, s.commands);
  };
  return rest(*this) != rest(old) || ignore_count > old.ignore_count ||
         (ignore_count < old.ignore_count && !has_run);
}

BreakpointCopies::State BreakpointCopies::Capture(Breakpoint &breakpoint,
                                                  unsigned family) {
  State state{family, Settings(breakpoint.GetOptions()), {}, {}};
  for (size_t i = 0; i != breakpoint.GetNumLocations(); ++i) {
    BreakpointLocationSP location = breakpoint.GetLocationAtIndex(i);
    state.locations[location->GetID()] =
        Settings(location->GetLocationOptions());
  }
  breakpoint.GetNames(state.names);
  llvm::sort(state.names);
  return state;
}

BreakpointCopies::Member &BreakpointCopies::GetMember(Target &target) {
  Member &member = m_members[&target];
  if (member.target.expired())
    member = {target.shared_from_this(), {}, {}};
  return member;
}

static void CopyNames(Breakpoint &from, BreakpointSP to) {
  std::vector<std::string> names;
  to->GetNames(names);
  for (const std::string &name : names)
    to->GetTarget().RemoveNameFromBreakpoint(to, ConstString(name));
  from.GetNames(names);
  for (const std::string &name : names) {
    Status ignored;
    to->GetTarget().AddNameToBreakpoint(to, name, ignored);
  }
}

break_id_t BreakpointCopies::Copy(Breakpoint &from, TargetSP to) {
  BreakpointSP not_yet;
  BreakpointResolverSP resolver =
      from.GetResolver()->CopyForBreakpoint(not_yet);
  SearchFilterSP filter = from.GetSearchFilter()->CreateCopy(to);
  BreakpointSP copy =
      to->CreateBreakpoint(filter, resolver, /*internal=*/false,
                           from.IsHardware(), /*resolve_indirect=*/false);
  copy->GetOptions() = from.GetOptions();
  CopyNames(from, copy);
  for (size_t i = 0; i != from.GetNumLocations(); ++i) {
    BreakpointLocationSP location = from.GetLocationAtIndex(i);
    if (BreakpointLocationSP twin =
            copy->FindLocationByAddress(location->GetAddress()))
      twin->GetLocationOptions().CopyOverSetOptions(
          location->GetLocationOptions());
  }

  State &original = GetMember(from.GetTarget()).copies[from.GetID()];
  if (!original.family)
    original = Capture(from, ++m_last_family);
  GetMember(*to).copies[copy->GetID()] = Capture(*copy, original.family);
  return copy->GetID();
}

void BreakpointCopies::Remove(Target &target, break_id_t id) {
  GetMember(target).copies.erase(id);
  target.RemoveBreakpointByID(id);
}

std::vector<BreakpointSP> BreakpointCopies::FindCopies(unsigned family,
                                                       Target &except) {
  std::vector<BreakpointSP> found;
  for (Member &member : llvm::make_second_range(m_members))
    if (TargetSP target = member.target.lock();
        target && target.get() != &except)
      for (auto &[id, state] : member.copies)
        if (BreakpointSP copy = state.family == family
                                    ? target->GetBreakpointByID(id)
                                    : nullptr)
          found.push_back(copy);
  return found;
}

/// Each copy counts its own hits to ignore, unless \p new_count.
static void Assign(BreakpointOptions &to, const BreakpointOptions &from,
                   bool new_count) {
  uint32_t left = to.GetIgnoreCount();
  to = from;
  if (!new_count && left != to.GetIgnoreCount())
    to.SetIgnoreCount(left);
}

bool BreakpointCopies::SpreadChanges(Breakpoint &from, State &state,
                                     bool has_run) {
  State old = std::exchange(state, Capture(from, state.family));
  auto has_new_count = [&](const Settings &now, const Settings &before) {
    return has_run ? now.ignore_count > before.ignore_count
                   : now.ignore_count != before.ignore_count;
  };
  std::vector<std::pair<BreakpointLocationSP, bool>> locations;
  for (auto &[id, now] : state.locations)
    if (now.IsChangeOf(old.locations[id], has_run))
      locations.emplace_back(from.FindLocationByID(id),
                             has_new_count(now, old.locations[id]));
  if (locations.empty() && state.names == old.names &&
      !state.settings.IsChangeOf(old.settings, has_run))
    return false;

  for (const BreakpointSP &copy : FindCopies(state.family, from.GetTarget())) {
    CopyNames(from, copy);
    copy->SetEnabled(from.IsEnabled());
    Assign(copy->GetOptions(), from.GetOptions(),
           has_new_count(state.settings, old.settings));
    for (auto &[location, new_count] : locations) {
      if (auto twin = copy->FindLocationByAddress(location->GetAddress())) {
        const BreakpointOptions &options = location->GetLocationOptions();
        if (twin->GetLocationOptions().IsEnabled() != options.IsEnabled())
          twin->SetEnabled(options.IsEnabled());
        Assign(twin->GetLocationOptions(), options, new_count);
      }
    }
    GetMember(copy->GetTarget()).copies[copy->GetID()] =
        Capture(*copy, state.family);
  }
  return true;
}

bool BreakpointCopies::SpreadFrom(Member &member) {
  TargetSP target = member.target.lock();
  if (!target || !target->IsValid())
    return false;
  std::pair<uint32_t, uint32_t> stop;
  if (ProcessSP process = target->GetProcessSP())
    stop = {process->GetUniqueID(), process->GetStopID()};
  bool has_run = std::exchange(member.stop, stop) != stop;

  bool any = false;
  for (auto &[id, state] : llvm::make_early_inc_range(member.copies)) {
    if (BreakpointSP breakpoint = target->GetBreakpointByID(id)) {
      any |= SpreadChanges(*breakpoint, state, has_run);
      continue;
    }
    // A one-shot breakpoint stops each tile once.
    if (!has_run || !state.settings.one_shot) {
      for (const BreakpointSP &copy : FindCopies(state.family, *target))
        Remove(copy->GetTarget(), copy->GetID());
      any = true;
    }
    member.copies.erase(break_id_t(id));
  }
  return any;
}

bool BreakpointCopies::Spread(Target *target) {
  if (target) {
    auto found = m_members.find(target);
    return found != m_members.end() && SpreadFrom(found->second);
  }
  bool any = false;
  for (auto next = m_members.begin(); next != m_members.end();) {
    any |= SpreadFrom(next->second);
    next =
        next->second.target.expired() ? m_members.erase(next) : std::next(next);
  }
  return any;
}

void colossus::DescribeBreakpointScope(Target &target, Stream &stream) {
  auto process = ProcessColossus::From(target.GetProcessSP());
  std::shared_ptr<Session> session = process && process->IsAlive()
                                         ? process->GetControllingSession()
                                         : nullptr;
  // `ipu each` names the tiles itself, and a graph's all get the breakpoint.
  if (!session || session->GetEvents().IsFolding() ||
      session->GetConnection().GetHost())
    return;
  if (unsigned count = session->GetAttached().size(); count > 1)
    stream.Format("It is on tile {0} only, of {1} tiles; 'ipu break' sets one "
                  "on all.\n",
                  process->GetTile(), count);
}
