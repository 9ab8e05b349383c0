//===-- ModuleIndex.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_MODULEINDEX_H
#define LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_MODULEINDEX_H

#include "ipu/analysis/values/Container.h"
#include "ipu/analysis/values/VariableIndex.h"
#include "lldb/Symbol/CompilerType.h"
#include <mutex>

namespace lldb_private::colossus {

struct ContainerMethod {
  ipu::Container layout;
  ipu::Container::Method method;
};

/// One of LLDB's modules, as the whole-chip commands see its program. So both
/// give a name or a container the same meaning.
class ModuleIndex {
public:
  /// Null unless \p module is a tile's executable. The caller has the index to
  /// itself for as long as it keeps the pointer.
  static std::shared_ptr<ModuleIndex> Get(const lldb::ModuleSP &module);

  ModuleIndex(const lldb::ModuleSP &module,
              std::shared_ptr<const ipu::Image> image)
      : m_module(module), m_image(std::move(image)), m_variables(*m_image) {}

  ipu::VariableIndex &GetVariables() { return m_variables; }
  /// What LLDB calls the entry \p die.
  lldb::user_id_t GetID(llvm::DWARFDie die);
  CompilerType GetType(llvm::DWARFDie type);
  std::optional<ContainerMethod> FindMethod(llvm::StringRef linkage_name);

private:
  void AddMethods(llvm::DWARFDie type);

  std::recursive_mutex m_mutex;
  const lldb::ModuleWP m_module;
  const std::shared_ptr<const ipu::Image> m_image;
  ipu::VariableIndex m_variables;
  std::optional<llvm::StringMap<ContainerMethod>> m_methods;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_LANGUAGE_COLOSSUS_MODULEINDEX_H
