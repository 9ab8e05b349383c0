//===-- TileLink.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_TILELINK_H
#define IPU_ACCESS_CONTROL_TILELINK_H

#include "ipu/access/Device.h"
#include "ipu/access/control/TileDebugInterface.h"
#include "ipu/image/Image.h"

namespace ipu {

struct SystemCallOutcome {
  /// A call that must wait has done nothing, and is to be served again.
  enum { Return, Wait, Exit, Fatal } Kind = Return;
  int Status = 0;
  /// Of a call that is fatal.
  StopCause Cause = {};
};

/// What the parts that debug one loaded tile have in common.
class TileLink {
public:
  using ArgumentList = std::shared_ptr<const std::vector<std::string>>;

  /// \p Bar is that of the tile's IPU.
  TileLink(unsigned Number, const DeviceSpec &Spec, Port &Bar,
           std::shared_ptr<const Image> Program, ArgumentList Arguments,
           DeviceEvents &Events, const Log &Logger)
      : Number(Number), Spec(Spec), Arch(*Spec.Arch),
        Program(std::move(Program)), Arguments(std::move(Arguments)),
        Debug(Bar, Number, Number % Spec.TilesPerIPU, Logger), Events(Events),
        Logger(Logger) {}
  virtual ~TileLink() = default;

  /// Reads through \p Context, which must be held. The bytes must be in tile
  /// memory.
  virtual std::vector<uint8_t> readMemory(unsigned Context, uint32_t Address,
                                          uint32_t Size) {
    std::vector<uint8_t> Bytes(Size);
    Debug.readMemory(Context, Address, Bytes);
    return Bytes;
  }

  /// Serves the host call of \p Context, as PendingSystemCall::serve does.
  virtual SystemCallOutcome callHost(unsigned Context) {
    return {SystemCallOutcome::Fatal,
            0,
            {CauseKind::NoHost, "a host program can reach only a simulator"}};
  }
  virtual bool awaitsHost() const { return false; }

  const unsigned Number;
  const DeviceSpec &Spec;
  const Architecture &Arch;
  const std::shared_ptr<const Image> Program;
  const ArgumentList Arguments;
  TileDebugInterface Debug;
  /// Those of the whole device.
  DeviceEvents &Events;
  const Log &Logger;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_TILELINK_H
