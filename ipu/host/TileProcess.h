//===-- TileProcess.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_HOST_TILEPROCESS_H
#define IPU_HOST_TILEPROCESS_H

#include "ipu/access/Device.h"
#include "ipu/host/Link.h"
#include <sys/types.h>

namespace ipu {

/// The host process that stands for one tile of the Cpu device.
class TileProcess {
public:
  /// What ipu-run holds of it.
  enum Descriptor { Out, Err, Link, NumDescriptors };

  explicit TileProcess(unsigned Tile) : Tile(Tile) {}
  TileProcess(const TileProcess &) = delete;
  /// Kills it, if it has not ended.
  ~TileProcess();

  llvm::Error start(const DeviceSpec &Spec, const std::string &Executable,
                    llvm::ArrayRef<std::string> Arguments);

  /// -1 once the process has closed its end.
  int descriptor(Descriptor D) const { return Descriptors[D]; }

  /// Takes in what has arrived, and notices an end. It never waits.
  void collect();

  /// What it waits for, once the whole request is in.
  std::optional<IpuHostRequest> request() const;
  llvm::StringRef offer() const;
  /// Ends the wait.
  void answer(llvm::StringRef Bytes);

  /// As waitpid gives it.
  std::optional<int> endStatus() const { return EndStatus; }
  bool isRunning() const { return !EndStatus && !request(); }

  size_t outputSize() const {
    return Received[Out].size() + Received[Err].size();
  }
  void takeOutput(llvm::function_ref<void(const TileOutput &)> Write);

private:
  void receive(Descriptor D);

  const unsigned Tile;
  pid_t Pid = 0;
  int Descriptors[NumDescriptors] = {-1, -1, -1};
  std::string Received[NumDescriptors];
  std::optional<int> EndStatus;
};

} // namespace ipu

#endif // IPU_HOST_TILEPROCESS_H
