//===-- TileTargets.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TileTargets.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Core/Module.h"
#include "lldb/Target/Process.h"
#include "lldb/Target/Target.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

static bool HasLiveProcess(Target &target) {
  return target.GetProcessSP() && target.GetProcessSP()->IsAlive();
}

void TileTargets::SetModule(Target &target, ModuleSP module) {
  if (target.GetExecutableModule() == module)
    return;
  // One that is unloaded is in the act of loading a core file.
  if (ProcessSP process = target.GetProcessSP();
      process && process->GetState() != eStateUnloaded)
    target.DeleteCurrentProcess();
  target.ClearModules(/*delete_locations=*/true);
  target.SetArchitecture(module->GetArchitecture());
  target.SetExecutableModule(module, eLoadDependentsNo);
}

/// A target with nothing in it.
static llvm::Expected<TargetSP> CreateTarget(Debugger &debugger,
                                             const ArchSpec &arch) {
  PlatformSP platform;
  TargetSP target;
  Status error = debugger.GetTargetList().CreateTarget(
      debugger, "", arch, eLoadDependentsNo, platform, target);
  if (!target)
    return ipu::makeError("cannot create a target: {0}", error);
  // The breakpoints of the dummy target are among the common ones already.
  target->RemoveAllBreakpoints();
  return target;
}

llvm::Expected<TargetSP> TileTargets::MakeHidden(Debugger &debugger,
                                                 ModuleSP module) {
  TargetList &list = debugger.GetTargetList();
  TargetSP selected = list.GetSelectedTarget(), target;
  if (llvm::Error error =
          CreateTarget(debugger, module->GetArchitecture()).moveInto(target))
    return error;
  list.DeleteTarget(target);
  if (selected)
    list.SetSelectedTarget(selected);
  SetModule(*target, module);
  // A target that is in no list must be destroyed by its last user.
  return TargetSP(target.get(), [target](Target *) { target->Destroy(); });
}

static void CopySettings(Target &from, Target &to) {
  Args arguments;
  from.GetRunArguments(arguments);
  to.SetRunArguments(arguments);
  to.SetArg0(from.GetArg0());
  to.GetSourcePathMap() = from.GetSourcePathMap();
}

TileTargets::Entry *TileTargets::FindEntry(Target &target) {
  for (auto &[tile, entry] : m_entries)
    if (entry.target.lock().get() == &target)
      return &entry;
  return nullptr;
}

std::set<break_id_t> TileTargets::GetCommonBreakpoints(Target &target) {
  Entry *entry = FindEntry(target);
  std::set<break_id_t> common;
  for (BreakpointSP breakpoint : target.GetBreakpointList().Breakpoints())
    if (break_id_t id = breakpoint->GetID();
        !entry || entry->common.count(id) ||
        (!HasLiveProcess(target) && id > entry->last_of_process))
      common.insert(id);
  return common;
}

llvm::Expected<TileTargets::Pattern> TileTargets::MakePattern(Target &origin) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  Pattern pattern;
  if (llvm::Error error =
          MakeHidden(origin.GetDebugger(), origin.GetExecutableModule())
              .moveInto(pattern))
    return error;
  CopySettings(origin, *pattern);
  for (break_id_t id : GetCommonBreakpoints(origin))
    m_copies.Copy(*origin.GetBreakpointByID(id), pattern->shared_from_this());
  return pattern;
}

static void DeleteTarget(Debugger &debugger, TargetSP target) {
  debugger.GetTargetList().DeleteTarget(target);
  target->Destroy();
}

unsigned TileTargets::Adopt(Target &origin, const ipu::TileSet &tiles) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  Entry adopted{origin.shared_from_this(), false, GetCommonBreakpoints(origin)};
  unsigned tile = tiles.front();
  auto old = llvm::find_if(m_entries, [&](auto &pair) {
    return pair.second.target.lock().get() == &origin;
  });
  if (old != m_entries.end()) {
    adopted.is_copy = old->second.is_copy;
    if (tiles.contains(old->first))
      tile = old->first;
    m_entries.erase(old);
  }
  if (TargetSP replaced = Find(tile); replaced && m_entries[tile].is_copy)
    DeleteTarget(origin.GetDebugger(), replaced);
  m_entries[tile] = std::move(adopted);
  return tile;
}

llvm::Expected<TargetSP> TileTargets::Provide(unsigned tile, Target &pattern,
                                              ModuleSP module) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  TargetSP target = Find(tile);
  Entry &entry = m_entries[tile];
  // The user's own target is never turned to another program.
  if (target && !entry.is_copy &&
      (!target->GetExecutableModule() ||
       target->GetExecutableModule()->GetFileSpec() != module->GetFileSpec()))
    target = nullptr;

  if (target) {
    target->DeleteCurrentProcess();
    for (break_id_t id : std::exchange(entry.common, {}))
      m_copies.Remove(*target, id);
  } else {
    if (llvm::Error error =
            CreateTarget(pattern.GetDebugger(), module->GetArchitecture())
                .moveInto(target))
      return error;
    entry = {target, /*is_copy=*/true, {}};
  }
  SetModule(*target, module);
  CopySettings(pattern, *target);
  for (BreakpointSP breakpoint : pattern.GetBreakpointList().Breakpoints())
    entry.common.insert(m_copies.Copy(*breakpoint, target));
  return target;
}

TargetSP TileTargets::Find(unsigned tile) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  auto found = m_entries.find(tile);
  TargetSP target =
      found == m_entries.end() ? nullptr : found->second.target.lock();
  return target && target->IsValid() ? target : nullptr;
}

void TileTargets::ProcessDidEnd(unsigned tile) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  if (TargetSP target = Find(tile))
    for (BreakpointSP breakpoint : target->GetBreakpointList().Breakpoints())
      m_entries[tile].last_of_process = breakpoint->GetID();
}

bool TileTargets::SpreadBreakpointChanges(Target *target) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  return m_copies.Spread(target);
}

bool TileTargets::ShareNewBreakpoints(Target &target,
                                      llvm::ArrayRef<Pattern> patterns,
                                      bool wanted) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  Entry *own = FindEntry(target);
  if (!own)
    return false;
  bool any = false;
  for (BreakpointSP breakpoint : target.GetBreakpointList().Breakpoints()) {
    const break_id_t id = breakpoint->GetID();
    if (id <= own->last_seen)
      continue;
    own->last_seen = id;
    if (!wanted || !own->common.insert(id).second)
      continue;
    any = true;
    for (auto &[tile, entry] : m_entries)
      if (TargetSP other = Find(tile); other && &entry != own)
        entry.common.insert(m_copies.Copy(*breakpoint, other));
    for (const Pattern &pattern : patterns)
      m_copies.Copy(*breakpoint, pattern->shared_from_this());
  }
  return any;
}

void TileTargets::DeleteCopies(Debugger &debugger) {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  TargetList &list = debugger.GetTargetList();
  TargetSP selected = list.GetSelectedTarget();
  TargetSP original;
  for (auto &[tile, entry] : m_entries)
    if (!entry.is_copy && !original)
      original = Find(tile);

  // With no original left, the selected copy is all that the user has.
  for (auto &[tile, entry] : m_entries)
    if (TargetSP target = Find(tile);
        target && entry.is_copy && (original || target != selected))
      DeleteTarget(debugger, target);
  m_entries.clear();
  if (selected)
    list.SetSelectedTarget(selected->IsValid() ? selected : original);
}
