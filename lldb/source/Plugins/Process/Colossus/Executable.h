//===-- Executable.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_EXECUTABLE_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_EXECUTABLE_H

#include "ipu/image/Program.h"
#include "lldb/Utility/FileSpec.h"
#include "lldb/lldb-forward.h"
#include <mutex>

namespace lldb_private::colossus {

/// A program as it was when it was opened, and the modules that describe it.
/// Tiles with the same image share a module, which is made when first needed.
class Executable {
public:
  /// Reads the executable of \p target afresh. Returns \p previous if that is
  /// the same, so that what LLDB has parsed is kept.
  static llvm::Expected<std::shared_ptr<Executable>>
  Open(Target &target, std::shared_ptr<Executable> previous);

  const FileSpec &GetFile() const { return m_file; }
  const ipu::Program &GetProgram() const { return *m_program; }

  /// The program must have an image for \p tile.
  lldb::ModuleSP GetModule(unsigned tile);

private:
  FileSpec m_file;
  std::shared_ptr<const ipu::Program> m_program;
  std::mutex m_mutex;
  std::map<const ipu::Image *, lldb::ModuleSP> m_modules;
};

/// Null unless \p module is a tile's executable. It borrows the module's bytes.
std::shared_ptr<const ipu::Image> BorrowImage(Module &module);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_EXECUTABLE_H
