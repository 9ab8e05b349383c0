//===-- HostProcess.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_LINK_HOSTPROCESS_H
#define IPU_POPLAR_LINK_HOSTPROCESS_H

#include "ipu/poplar/link/HostLink.h"

namespace ipu {

/// Whether the file at \p Path is an executable that is linked with libpoplar.
bool isHostProgram(llvm::StringRef Path);

/// A host program that gets its device from this process.
class HostProcess {
public:
  /// \p Tools is the toolchain's `bin` or `lib`. \p Like is the kind of
  /// device to offer.
  static llvm::Expected<std::unique_ptr<HostProcess>>
  start(HostLaunch Launch, llvm::StringRef Tools,
        const std::optional<DeviceSpec> &Like);
  /// Kills it, unless it has ended.
  ~HostProcess();

  const std::shared_ptr<HostLink> &getLink() const { return Link; }
  void signal(int Number);
  /// Its exit status as a shell gives it, or nothing if \p Cancelled says so
  /// before it ends.
  std::optional<int> wait(llvm::function_ref<bool()> Cancelled);

private:
  explicit HostProcess(Socket::Child Child)
      : Process(Child.Process),
        Link(std::make_shared<HostLink>(std::move(Child.Link))) {}

  const pid_t Process;
  const std::shared_ptr<HostLink> Link;
  std::optional<int> Status;
};

} // namespace ipu

#endif // IPU_POPLAR_LINK_HOSTPROCESS_H
