//===-- ModuleIndex.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ModuleIndex.h"
#include "Plugins/Process/Colossus/Executable.h"
#include "Plugins/SymbolFile/DWARF/DIERef.h"
#include "ipu/image/DebugInfo.h"
#include "lldb/Core/Module.h"
#include "lldb/Symbol/SymbolFile.h"
#include "lldb/Symbol/Type.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include <deque>

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

/// A container can have a module for each tile.
static constexpr size_t g_most_kept = 8;

std::shared_ptr<ModuleIndex> ModuleIndex::Get(const ModuleSP &module) {
  static std::mutex g_mutex;
  static auto &g_recent = *new std::deque<std::shared_ptr<ModuleIndex>>();
  if (!module ||
      module->GetArchitecture().GetMachine() != llvm::Triple::colossus)
    return nullptr;

  std::unique_lock<std::mutex> guard(g_mutex);
  auto found = llvm::find_if(
      g_recent, [&](auto &index) { return index->m_module.lock() == module; });
  std::shared_ptr<ModuleIndex> index;
  if (found != g_recent.end()) {
    index = *found;
  } else if (std::shared_ptr<const ipu::Image> image = BorrowImage(*module)) {
    index = std::make_shared<ModuleIndex>(module, std::move(image));
    g_recent.push_front(index);
    g_recent.resize(std::min(g_recent.size(), g_most_kept));
  } else {
    return nullptr;
  }
  guard.unlock();

  // The image has only borrowed the module's bytes.
  index->m_mutex.lock();
  return {index.get(),
          [index, module](ModuleIndex *) { index->m_mutex.unlock(); }};
}

user_id_t ModuleIndex::GetID(llvm::DWARFDie die) {
  using plugin::dwarf::DIERef;
  // A .dwo file has the number of its unit.
  std::optional<uint32_t> file;
  if (die.getDwarfUnit()->isDWOUnit()) {
    std::vector<llvm::DWARFUnit *> units =
        ipu::getEntryUnits(m_variables.getDWARF());
    file = llvm::find(units, die.getDwarfUnit()) - units.begin();
    if (file == units.size())
      return LLDB_INVALID_UID;
  }
  return DIERef(file, DIERef::DebugInfo, die.getOffset()).get_id();
}

CompilerType ModuleIndex::GetType(llvm::DWARFDie die) {
  SymbolFile *symbols = m_module.lock()->GetSymbolFile();
  user_id_t id = die ? GetID(die) : LLDB_INVALID_UID;
  Type *type =
      symbols && id != LLDB_INVALID_UID ? symbols->ResolveTypeUID(id) : nullptr;
  return type ? type->GetFullCompilerType() : CompilerType();
}

void ModuleIndex::AddMethods(llvm::DWARFDie type) {
  ipu::DebugType element;
  std::optional<ipu::Container> layout =
      ipu::Container::of(ipu::DebugType(type), element);
  if (!layout)
    return;
  for (llvm::DWARFDie child : type.children())
    if (auto method = layout->findMethod(child.getShortName());
        method && child.getLinkageName())
      m_methods->try_emplace(child.getLinkageName(),
                             ContainerMethod{*layout, *method});
}

std::optional<ContainerMethod>
ModuleIndex::FindMethod(llvm::StringRef linkage_name) {
  if (!m_methods) {
    m_methods.emplace();
    for (llvm::DWARFUnit *unit : ipu::getEntryUnits(m_variables.getDWARF()))
      for (const llvm::DWARFDebugInfoEntry &entry : unit->dies())
        AddMethods({unit, &entry});
  }
  auto found = m_methods->find(linkage_name);
  return found == m_methods->end() ? std::nullopt
                                   : std::optional(found->second);
}
