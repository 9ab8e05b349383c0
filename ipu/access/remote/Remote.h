//===-- Remote.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_REMOTE_H
#define IPU_ACCESS_REMOTE_REMOTE_H

// The devices of an ipu-server.

#include "ipu/access/Device.h"
#include "ipu/access/remote/Channel.h"

namespace ipu {

/// Holds the server's device \p Name until the result is destroyed. The server
/// is called \p Server in the device's spec.
llvm::Expected<std::unique_ptr<Device>>
openRemoteDevice(std::unique_ptr<Channel> Link, llvm::StringRef Server,
                 llvm::StringRef Name);

/// Opens what `platform connect` takes: `[HOST[:PORT]] DEVICE`, or nothing for
/// device 0. The host is by default $IPU_SERVER, or else this process.
llvm::Expected<std::unique_ptr<Device>> connectToDevice(llvm::StringRef Text);

/// The numbered devices of \p Server, which has that same default.
llvm::Expected<std::vector<DeviceSpec>> listDevices(llvm::StringRef Server);

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_REMOTE_H
