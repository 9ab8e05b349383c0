//===-- SiteBreaks.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SITEBREAKS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SITEBREAKS_H

#include "ipu/access/Device.h"
#include "lldb/lldb-forward.h"
#include "lldb/lldb-types.h"
#include <map>
#include <mutex>

namespace lldb_private::colossus {

/// The breaks that stand for one process's breakpoint sites on its tile. Any
/// thread may use this.
///
/// A site whose breakpoints all have conditions becomes a trap for each, so
/// that LLDB hears only of the hits for which one may be true.
class SiteBreaks {
public:
  using Compiler =
      llvm::function_ref<ipu::Condition(llvm::StringRef text, lldb::addr_t)>;

  SiteBreaks(ipu::Device &device, unsigned tile)
      : m_device(device), m_tile(tile) {}

  /// It stops for every hit, until the next UpdateConditions.
  llvm::Error Add(const BreakpointSite &site);
  llvm::Error Remove(lldb::addr_t address);
  void RemoveAll();

  /// LLDB does not say when a condition changes, or a breakpoint joins a site.
  /// So this must precede any time that passes after either.
  void UpdateConditions(Process &process, Compiler compile);
  bool HasConditions();

private:
  struct Site {
    /// The text of each breakpoint's, or none.
    std::vector<std::string> conditions;
    std::vector<ipu::Break> breaks;
  };

  llvm::Error RemoveBreaks(lldb::addr_t address, const Site &site);
  llvm::Error Replace(lldb::addr_t address, Site &old, Site wanted);

  ipu::Device &m_device;
  const unsigned m_tile;
  std::mutex m_mutex;
  std::map<lldb::addr_t, Site> m_sites;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SITEBREAKS_H
