//===-- SiteBreaks.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SiteBreaks.h"
#include "lldb/Breakpoint/BreakpointLocation.h"
#include "lldb/Breakpoint/BreakpointSite.h"
#include "lldb/Target/Process.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

llvm::Error SiteBreaks::RemoveBreaks(addr_t address, const Site &site) {
  for (const ipu::Break &one : site.breaks)
    if (llvm::Error error = m_device.removeBreak(m_tile, address, one))
      return error;
  return llvm::Error::success();
}

/// The new breaks come first, since the tile may be running.
llvm::Error SiteBreaks::Replace(addr_t address, Site &old, Site wanted) {
  for (const ipu::Break &one : wanted.breaks)
    if (llvm::Error error = m_device.addBreak(m_tile, address, one))
      return error;
  return RemoveBreaks(address, std::exchange(old, std::move(wanted)));
}

llvm::Error SiteBreaks::Add(const BreakpointSite &site) {
  std::lock_guard<std::mutex> guard(m_mutex);
  ipu::BreakKind kind =
      site.HardwareRequired() ? ipu::BreakKind::Hardware : ipu::BreakKind::Trap;
  addr_t address = site.GetLoadAddress();
  if (llvm::Error error = m_device.addBreak(m_tile, address, kind))
    return error;
  m_sites[address] = {{}, {kind}};
  return llvm::Error::success();
}

llvm::Error SiteBreaks::Remove(addr_t address) {
  std::lock_guard<std::mutex> guard(m_mutex);
  auto node = m_sites.extract(address);
  return node ? RemoveBreaks(address, node.mapped()) : llvm::Error::success();
}

void SiteBreaks::RemoveAll() {
  std::lock_guard<std::mutex> guard(m_mutex);
  for (const auto &[address, site] : std::exchange(m_sites, {}))
    llvm::consumeError(RemoveBreaks(address, site));
}

/// Gives none unless every breakpoint at \p site has one.
static std::vector<std::string> GetConditions(BreakpointSite &site) {
  std::vector<std::string> conditions;
  for (size_t i = 0; i < site.GetNumberOfConstituents(); ++i) {
    BreakpointLocationSP location = site.GetConstituentAtIndex(i);
    const char *text = location ? location->GetConditionText() : nullptr;
    if (!text)
      return {};
    conditions.emplace_back(text);
  }
  return conditions;
}

void SiteBreaks::UpdateConditions(Process &process, Compiler compile) {
  // LLDB holds the list's lock when it removes a site, so that comes first.
  std::map<addr_t, std::vector<std::string>> current;
  process.GetBreakpointSiteList().ForEach([&](BreakpointSite *site) {
    current[site->GetLoadAddress()] = GetConditions(*site);
  });

  std::lock_guard<std::mutex> guard(m_mutex);
  for (auto &[address, site] : m_sites) {
    Site wanted{std::move(current[address]), {}};
    if (wanted.conditions == site.conditions ||
        site.breaks.front().Kind == ipu::BreakKind::Hardware)
      continue;
    for (const std::string &text : wanted.conditions)
      wanted.breaks.emplace_back(compile(text, address));
    if (wanted.breaks.empty())
      wanted.breaks.emplace_back(ipu::BreakKind::Trap);
    // Only a device that is lost refuses, and that fails the run too.
    llvm::consumeError(Replace(address, site, std::move(wanted)));
  }
}

bool SiteBreaks::HasConditions() {
  std::lock_guard<std::mutex> guard(m_mutex);
  return llvm::any_of(llvm::make_second_range(m_sites), [](const Site &site) {
    return !site.conditions.empty();
  });
}
