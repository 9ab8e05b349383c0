//===-- CoreProcess.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COREPROCESS_H
#define LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COREPROCESS_H

#include "Plugins/Process/Colossus/ProcessColossus.h"

namespace ipu {
struct OpenedCore;
} // namespace ipu

namespace lldb_private::colossus {

/// The process that LLDB makes for `target create --core`. It connects the
/// platform to the file, and is then the view of a tile like any other.
class CoreProcess : public ProcessColossus {
public:
  static void Initialize();
  static void Terminate();

  CoreProcess(lldb::TargetSP target, lldb::ListenerSP listener, FileSpec file)
      : ProcessColossus(std::move(target), std::move(listener)), m_file(file) {}
  ~CoreProcess() override { Finalize(/*destructing=*/true); }

  bool CanDebug(lldb::TargetSP target, bool named) override;
  Status LoadCore() override;

private:
  const FileSpec m_file;
};

/// Gives the executable of \p target to the tiles of \p core that ran it, and
/// fails if none did.
llvm::Error CheckCoreExecutable(Target &target, ipu::OpenedCore &core);

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PLATFORM_COLOSSUS_COREPROCESS_H
