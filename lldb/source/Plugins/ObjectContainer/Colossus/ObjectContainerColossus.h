//===-- ObjectContainerColossus.h -------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_OBJECTCONTAINER_COLOSSUS_OBJECTCONTAINERCOLOSSUS_H
#define LLDB_SOURCE_PLUGINS_OBJECTCONTAINER_COLOSSUS_OBJECTCONTAINERCOLOSSUS_H

#include "ipu/image/Program.h"
#include "lldb/Symbol/ObjectContainer.h"

namespace lldb_private::colossus {

/// Lets `target create` open a container or a Poplar executable, as its first
/// member. Tiles get their own members when they are attached.
class ObjectContainerColossus : public ObjectContainer {
public:
  static void Initialize();
  static void Terminate();
  static llvm::StringRef GetPluginNameStatic() { return "colossus"; }

  /// LLDB looks at a file several times as it opens it, so the last one is kept
  /// until it changes.
  static llvm::Expected<std::shared_ptr<const ipu::Program>>
  OpenProgram(const FileSpec &file);

  static ArchSpec GetArchSpec(uint32_t elf_flags);
  static lldb::DataBufferSP CopyBytes(const ipu::Image &image);

  using ObjectContainer::ObjectContainer;

  llvm::StringRef GetPluginName() override { return GetPluginNameStatic(); }
  bool ParseHeader() override { return true; }
  lldb::ObjectFileSP GetObjectFile(const FileSpec *file) override;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_OBJECTCONTAINER_COLOSSUS_OBJECTCONTAINERCOLOSSUS_H
