//===-- ServedDevice.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_SERVEDDEVICE_H
#define IPU_ACCESS_REMOTE_SERVEDDEVICE_H

#include "ipu/access/Device.h"

namespace ipu {

namespace wire {
class Reply;
class Request;
} // namespace wire

/// One client's use of a device, in the messages of the protocol. An error ends
/// it. A call that is refused is not one.
class Conversation {
public:
  virtual ~Conversation() = default;

  /// Comes first, and gives the tiles' programs and their status.
  virtual llvm::Error greet(wire::Reply &Reply) = 0;
  virtual llvm::Error answer(const wire::Request &Request,
                             wire::Reply &Reply) = 0;
  /// Removes the client's breaks. If it \p HasLeft, and not just vanished, the
  /// tiles that it had stopped run on.
  virtual void undo(bool HasLeft) = 0;
};

/// A device as a server holds it. It has one conversation at a time.
class ServedDevice {
public:
  /// Opens one in this process.
  static llvm::Expected<std::unique_ptr<ServedDevice>>
  open(const DeviceSpec &Spec);

  virtual ~ServedDevice() = default;

  virtual const DeviceSpec &spec() const = 0;
  virtual std::unique_ptr<Conversation> converse() = 0;
  /// For the server's own use. Its calls may fail from the next conversation
  /// on.
  virtual llvm::Expected<std::shared_ptr<Device>> device() = 0;
};

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_SERVEDDEVICE_H
