//===-- Executable.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Executable.h"
#include "Plugins/ObjectContainer/Colossus/ObjectContainerColossus.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Module.h"
#include "lldb/Core/ModuleSpec.h"
#include "lldb/Symbol/ObjectFile.h"
#include "lldb/Target/Target.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

llvm::Expected<std::shared_ptr<Executable>>
Executable::Open(Target &target, std::shared_ptr<Executable> previous) {
  ModuleSP module = target.GetExecutableModule();
  if (!module)
    return ipu::makeError("there is no executable: use 'target create FILE'");
  auto opened = std::make_shared<Executable>();
  opened->m_file = module->GetFileSpec();
  if (llvm::Error error = ObjectContainerColossus::OpenProgram(opened->m_file)
                              .moveInto(opened->m_program))
    return error;
  if (previous && previous->m_program == opened->m_program)
    return previous;
  if (opened->m_program->isContainer())
    return opened;

  // The target's own module may have been given symbols from another file.
  if (module->FileHasChanged() || module->GetObjectName()) {
    Status error = ModuleList::GetSharedModule(
        ModuleSpec(opened->m_file), module, nullptr, nullptr, nullptr);
    if (!module)
      return ipu::makeError("cannot reload {0}: {1}", opened->m_file, error);
  }
  opened->m_modules[opened->m_program->getFirstImage().get()] = module;
  return opened;
}

ModuleSP Executable::GetModule(unsigned tile) {
  std::lock_guard<std::mutex> guard(m_mutex);
  std::shared_ptr<const ipu::Image> image = m_program->getImage(tile);
  ModuleSP &module = m_modules[image.get()];
  if (!module) {
    module = std::make_shared<Module>(
        ModuleSpec(m_file, UUID(), ObjectContainerColossus::CopyBytes(*image)));
    llvm::StringRef member =
        image->getFile().getBufferIdentifier().rsplit('(').second.drop_back();
    module->SetFileSpecAndObjectName(m_file, ConstString(member));
  }
  return module;
}

std::shared_ptr<const ipu::Image> colossus::BorrowImage(Module &module) {
  ObjectFile *file = module.GetObjectFile();
  DataExtractor bytes;
  if (!file || !file->GetData(0, file->GetByteSize(), bytes))
    return nullptr;
  return llvm::expectedToStdOptional(
             ipu::Image::create(llvm::MemoryBuffer::getMemBuffer(
                 llvm::toStringRef(bytes.GetData()), "",
                 /*RequiresNullTerminator=*/false)))
      .value_or(nullptr);
}
