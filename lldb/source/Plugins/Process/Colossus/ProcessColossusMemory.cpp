//===-- ProcessColossusMemory.cpp -----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A tile's memory, and the breakpoints and watchpoints on it.

#include "Plugins/Process/Colossus/Session/Session.h"
#include "ProcessColossus.h"
#include "lldb/Breakpoint/BreakpointSite.h"
#include "lldb/Breakpoint/Watchpoint.h"
#include "lldb/Target/MemoryRegionInfo.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

// LLDB's cache would go stale when another tile writes here by exchange.
size_t ProcessColossus::ReadMemory(addr_t addr, void *buf, size_t size,
                                   Status &error) {
  error.Clear();
  return size ? DoReadMemory(addr, buf, size, error) : 0;
}

size_t ProcessColossus::DoReadMemory(addr_t addr, void *buf, size_t size,
                                     Status &error) {
  // A read that runs off the end is cut short, as it is on a host.
  const ipu::Architecture &arch = *m_device->spec().Arch;
  if (addr >= arch.MemoryBase && addr < arch.MemoryEnd)
    size = std::min<size_t>(size, arch.MemoryEnd - addr);
  llvm::Expected<std::vector<uint8_t>> bytes =
      m_device->readMemory(m_tile, addr, size);
  if (!bytes) {
    error = bytes.takeError();
    return 0;
  }
  llvm::copy(*bytes, static_cast<uint8_t *>(buf));
  return size;
}

size_t ProcessColossus::DoWriteMemory(addr_t addr, const void *buf, size_t size,
                                      Status &error) {
  error = m_device->writeMemory(m_tile, addr,
                                {static_cast<const uint8_t *>(buf), size});
  return error.Success() ? size : 0;
}

Status ProcessColossus::DoGetMemoryRegionInfo(addr_t addr,
                                              MemoryRegionInfo &info) {
  const ipu::Architecture &arch = *m_device->spec().Arch;
  const addr_t bounds[] = {0, arch.MemoryBase, arch.InterleavedBase,
                           arch.MemoryEnd, LLDB_INVALID_ADDRESS};
  const char *const names[] = {nullptr, "region 0", "region 1", nullptr};
  size_t index = std::upper_bound(bounds + 1, bounds + 4, addr) - (bounds + 1);
  auto flag = [](bool on) {
    return on ? MemoryRegionInfo::eYes : MemoryRegionInfo::eNo;
  };
  info.Clear();
  info.GetRange().SetRangeBase(bounds[index]);
  info.GetRange().SetRangeEnd(bounds[index + 1]);
  info.SetName(names[index]);
  info.SetMapped(flag(names[index]));
  info.SetReadable(flag(names[index]));
  info.SetWritable(flag(names[index]));
  info.SetExecutable(flag(index == 1));
  return Status();
}

addr_t ProcessColossus::GetBreakpointSiteAddress(addr_t addr) {
  std::shared_ptr<Session> session = m_session.lock();
  return session ? session->GetConnection().PlaceBreakpoint(m_tile, addr)
                 : addr;
}

void ProcessColossus::RemoveBreaks() {
  m_thread_list.DiscardThreadPlans();
  DisableAllBreakpointSites();
  GetTarget().DisableAllWatchpoints();
}

void ProcessColossus::RemoveLeftBreaks() {
  m_breaks->RemoveAll();
  for (unsigned id : std::exchange(m_watches, {}))
    llvm::consumeError(m_device->removeWatch(m_tile, id));
}

void ProcessColossus::RereadWatchedValues() {
  DidChangeMemory();
  for (WatchpointSP watch : GetTarget().GetWatchpointList().Watchpoints())
    if (watch->IsEnabled())
      watch->CaptureWatchedValue(ExecutionContext(shared_from_this()));
}

void ProcessColossus::UpdateConditions() {
  std::shared_ptr<Session> session = GetControllingSession();
  auto compile = [&](llvm::StringRef text, addr_t address) {
    return session->GetInspector().CompileSiteCondition(text, m_tile, address);
  };
  if (session)
    m_breaks->UpdateConditions(*this, compile);
}

void ProcessColossus::RecheckConditions() {
  if (!HasConditions())
    return;
  // A script that is changing them now is seen after the next epoch.
  std::unique_lock<std::recursive_mutex> lock(GetTarget().GetAPIMutex(),
                                              std::try_to_lock);
  if (lock)
    UpdateConditions();
}

Status ProcessColossus::EnableBreakpointSite(BreakpointSite *site) {
  if (site->IsEnabled())
    return Status();
  // In a core file, a step is refused once: when it resumes.
  if (IsLiveDebugSession() || !site->IsInternal())
    if (llvm::Error error = m_breaks->Add(*site))
      return Status(std::move(error));
  site->SetType(site->HardwareRequired() ? BreakpointSite::eHardware
                                         : BreakpointSite::eExternal);
  site->SetEnabled(true);
  return Status();
}

Status ProcessColossus::DisableBreakpointSite(BreakpointSite *site) {
  if (!site->IsEnabled())
    return Status();
  site->SetEnabled(false);
  // Once this process has ended, the tile may be another's.
  if (!IsAlive() || !IsLiveDebugSession())
    return Status();
  return Status(m_breaks->Remove(site->GetLoadAddress()));
}

Status ProcessColossus::EnableWatchpoint(WatchpointSP watch, bool notify) {
  if (watch->IsEnabled())
    return Status();
  ipu::Watch wanted;
  wanted.Id = watch->GetID();
  wanted.Address = watch->GetLoadAddress();
  wanted.Size = watch->GetByteSize();
  wanted.OnLoads = watch->WatchpointRead();
  wanted.OnStores = watch->WatchpointWrite()    ? ipu::Watch::AllStores
                    : watch->WatchpointModify() ? ipu::Watch::ChangingStores
                                                : ipu::Watch::NoStores;
  if (llvm::Error error = m_device->addWatch(m_tile, wanted))
    return Status(std::move(error));
  m_watches.insert(wanted.Id);
  watch->SetEnabled(true, notify);
  return Status();
}

Status ProcessColossus::DisableWatchpoint(WatchpointSP watch, bool notify) {
  if (!watch->IsEnabled())
    return Status();
  watch->SetEnabled(false, notify);
  if (!IsAlive())
    return Status();
  m_watches.erase(watch->GetID());
  return Status(m_device->removeWatch(m_tile, watch->GetID()));
}
