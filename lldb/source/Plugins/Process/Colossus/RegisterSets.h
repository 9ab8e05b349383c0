//===-- RegisterSets.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_REGISTERSETS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_REGISTERSETS_H

#include "ipu/access/RegisterId.h"
#include "ipu/arch/Machine.h"
#include "ipu/arch/Registers.h"
#include "lldb/Target/RegisterFlags.h"
#include "lldb/lldb-private-types.h"
#include <deque>

namespace lldb_private::colossus {

/// The registers of a supervisor or of a worker, in the form that LLDB wants.
/// The objects are constant, and shared by every thread of that kind.
class RegisterSets {
public:
  static const RegisterSets &Get(const ipu::Architecture &arch, bool worker);

  llvm::ArrayRef<RegisterInfo> GetInfos() const { return m_infos; }
  llvm::ArrayRef<RegisterSet> GetSets() const { return m_sets; }

  struct Location {
    ipu::RegisterId id;
    /// Whether the supervisor holds it, whichever thread asks.
    bool of_supervisor;
    /// All but the first are the debugger's own.
    enum { Device, TileNumber, WorkerNumber, IterationsDone } source = Device;

    /// The context to ask, for a thread of \p context.
    unsigned GetHolder(unsigned context) const {
      return of_supervisor ? ipu::SupervisorContext : context;
    }
  };
  Location GetLocation(const RegisterInfo &info) const {
    return m_locations[info.kinds[lldb::eRegisterKindLLDB]];
  }

  /// What a function call must leave as it found.
  llvm::ArrayRef<uint32_t> GetSavedAroundCalls() const { return m_saved; }

  RegisterSets(const ipu::Architecture &arch, bool worker);

private:
  uint32_t Add(llvm::StringRef name, Location location);
  std::vector<uint32_t> AddGeneral(ipu::RegisterFile file);
  void AddGroups(llvm::ArrayRef<uint32_t> file, unsigned size,
                 uint32_t first_dwarf);
  std::vector<uint32_t> AddControl(const ipu::Architecture &arch,
                                   ipu::RegisterSpace space);
  std::vector<uint32_t> AddAccumulators(const ipu::Architecture &arch);
  std::vector<uint32_t> AddWeights(const ipu::Architecture &arch);
  void AddSet(const char *name, const char *short_name,
              std::vector<uint32_t> members);

  const FieldEnum m_exceptions;
  std::vector<RegisterInfo> m_infos;
  std::vector<Location> m_locations;
  std::vector<RegisterSet> m_sets;
  std::vector<uint32_t> m_saved;
  std::deque<std::vector<uint32_t>> m_members;
  std::deque<RegisterFlags> m_flags;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_REGISTERSETS_H
