//===-- ObjectContainerColossus.cpp ---------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ObjectContainerColossus.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Core/ModuleSpec.h"
#include "lldb/Core/PluginManager.h"
#include "lldb/Symbol/ObjectFile.h"
#include "lldb/Utility/DataBufferHeap.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

LLDB_PLUGIN_DEFINE(ObjectContainerColossus)

llvm::Expected<std::shared_ptr<const ipu::Program>>
ObjectContainerColossus::OpenProgram(const FileSpec &file) {
  static std::mutex g_mutex;
  static std::tuple<FileSpec, llvm::sys::TimePoint<>, uint64_t> g_last_file;
  static std::shared_ptr<const ipu::Program> g_last_program;

  std::lock_guard<std::mutex> guard(g_mutex);
  FileSystem &files = FileSystem::Instance();
  auto now = std::make_tuple(file, files.GetModificationTime(file),
                             files.GetByteSize(file));
  if (!g_last_program || now != g_last_file) {
    if (llvm::Error error =
            ipu::Program::open(file.GetPath()).moveInto(g_last_program))
      return error;
    g_last_file = now;
  }
  return g_last_program;
}

ArchSpec ObjectContainerColossus::GetArchSpec(uint32_t elf_flags) {
  ArchSpec spec;
  spec.SetArchitecture(eArchTypeELF, llvm::ELF::EM_GRAPHCORE_IPU, elf_flags);
  return spec;
}

DataBufferSP ObjectContainerColossus::CopyBytes(const ipu::Image &image) {
  llvm::StringRef bytes = image.getFile().getBuffer();
  return std::make_shared<DataBufferHeap>(bytes.data(), bytes.size());
}

/// Null unless \p data is the start of \p file, and that is a sound container.
static std::shared_ptr<const ipu::Program>
OpenContainer(const FileSpec &file, const DataBufferSP &data) {
  if (!data ||
      !ipu::Program::hasContainerMagic(llvm::toStringRef(data->GetData())))
    return nullptr;
  llvm::Expected<std::shared_ptr<const ipu::Program>> program =
      ObjectContainerColossus::OpenProgram(file);
  if (program)
    return *program;
  // The caller can only say that the file is not an executable, and not why.
  Debugger::ReportError(llvm::toString(program.takeError()));
  return nullptr;
}

static ObjectContainer *CreateInstance(const ModuleSP &module,
                                       DataBufferSP &data, offset_t data_offset,
                                       const FileSpec *file,
                                       offset_t file_offset, offset_t length) {
  std::shared_ptr<const ipu::Program> program =
      file ? OpenContainer(*file, data) : nullptr;
  if (!program)
    return nullptr;
  DataBufferSP member =
      ObjectContainerColossus::CopyBytes(*program->getFirstImage());
  return new ObjectContainerColossus(module, file, 0, member->GetByteSize(),
                                     member, 0);
}

static size_t GetModuleSpecifications(const FileSpec &file, DataBufferSP &data,
                                      offset_t data_offset,
                                      offset_t file_offset, offset_t length,
                                      ModuleSpecList &specs) {
  std::shared_ptr<const ipu::Program> program = OpenContainer(file, data);
  if (!program)
    return 0;
  specs.Append(ModuleSpec(file, ObjectContainerColossus::GetArchSpec(
                                    program->getArchitecture().ELFFlags)));
  return 1;
}

void ObjectContainerColossus::Initialize() {
  PluginManager::RegisterPlugin(GetPluginNameStatic(),
                                "An executable for each tile of an IPU.",
                                CreateInstance, GetModuleSpecifications);
}

void ObjectContainerColossus::Terminate() {
  PluginManager::UnregisterPlugin(CreateInstance);
}

ObjectFileSP ObjectContainerColossus::GetObjectFile(const FileSpec *file) {
  DataBufferSP member = m_data.GetSharedDataBuffer();
  offset_t offset = 0;
  return ObjectFile::FindPlugin(GetModule(), file, 0, m_length, member, offset);
}
