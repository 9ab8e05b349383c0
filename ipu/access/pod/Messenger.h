//===-- Messenger.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// All that is asked of MPI. It is in a module of its own, so that no other use
// of the tools needs MPI to be installed.

#ifndef IPU_ACCESS_POD_MESSENGER_H
#define IPU_ACCESS_POD_MESSENGER_H

#include <optional>
#include <string>

namespace ipu {

/// Calls must not overlap. None blocks, but for the destructor, which waits for
/// the other ranks. Messages with one tag from one rank keep their order.
class Messenger {
public:
  virtual ~Messenger() = default;

  virtual unsigned getIndex() const = 0;
  virtual unsigned getCount() const = 0;

  virtual void post(unsigned To, int Tag, std::string Bytes) = 0;
  virtual bool hasSentAll(int Tag) = 0;
  /// Whether the next message has begun to arrive.
  virtual bool isArriving(unsigned From, int Tag) = 0;
  /// That message, once it is whole.
  virtual std::optional<std::string> take(unsigned From, int Tag) = 0;

  /// A rank to or from which a message has been lost.
  virtual std::optional<unsigned> getUnreachable() const = 0;
};

} // namespace ipu

/// Joins the launcher's job. Returns null if MPI cannot be used by threads.
extern "C" __attribute__((visibility("default"))) ipu::Messenger *
IPUCreateMessenger();

#endif // IPU_ACCESS_POD_MESSENGER_H
