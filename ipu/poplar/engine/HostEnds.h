//===-- HostEnds.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The host's side of streams, remote buffers and host functions.

#ifndef IPU_POPLAR_ENGINE_HOSTENDS_H
#define IPU_POPLAR_ENGINE_HOSTENDS_H

#include "ipu/poplar/lower/CompiledGraph.pb.h"
#include "llvm/ADT/ArrayRef.h"
#include <deque>
#include <map>
#include <poplar/HostFunctionCallback.hpp>
#include <poplar/StreamCallback.hpp>

namespace poplar::core {

using Bytes = std::vector<char>;

/// What one of the graph's endpoints is connected to.
class HostEnding {
public:
  /// With \p Prefetches, a callback's prefetch is tried before its fetch.
  HostEnding(const stored::Endpoint &Info, unsigned Replicas, bool Prefetches)
      : Info(Info), Prefetches(Prefetches), Transfers(Replicas),
        Callbacks(Replicas), Functions(Replicas), Taken(Replicas) {}

  const stored::Endpoint &getInfo() const { return Info; }
  /// Throws unless a run could use it.
  void checkConnected() const;

  void connectBuffer(char *Begin, size_t Size);
  /// With no replica, it serves them all.
  void connectCallback(std::optional<unsigned> Replica,
                       std::shared_ptr<StreamCallback> Callback);
  void connectFunction(unsigned Replica, HostCallbackHandle Callback);
  /// The bytes that go with one transfer to every replica.
  size_t getRoundSize() const {
    return Info.size() * (Info.is_broadcast() ? 1 : Callbacks.size());
  }

  /// A row of a remote buffer. It starts as zeros.
  llvm::MutableArrayRef<char> getRow(unsigned Replica, uint64_t Row);

  /// Takes what the tiles of \p Replica have sent, and fills in \p Writes.
  void serve(unsigned Replica, llvm::MutableArrayRef<Bytes> Reads,
             llvm::MutableArrayRef<Bytes> Writes);

private:
  void checkReplica(unsigned Replica) const;
  void move(unsigned Replica, Bytes &Transfer, bool ToHost);
  void serveBroadcast(unsigned Replica, Bytes &Transfer);
  void serveRemote(unsigned Replica, llvm::MutableArrayRef<Bytes> Reads,
                   llvm::MutableArrayRef<Bytes> Writes);

  const stored::Endpoint &Info;
  const bool Prefetches;
  std::optional<llvm::MutableArrayRef<char>> Ring;
  /// How many each replica has made through it.
  std::vector<uint64_t> Transfers;
  std::vector<std::shared_ptr<StreamCallback>> Callbacks;
  std::vector<HostCallbackHandle::Body> Functions;
  std::map<std::pair<unsigned, uint64_t>, Bytes> Rows;
  /// Broadcast transfers that some replica has yet to take, and how many of
  /// them each has.
  std::deque<Bytes> Fetched;
  std::vector<size_t> Taken;
};

} // namespace poplar::core

#endif // IPU_POPLAR_ENGINE_HOSTENDS_H
