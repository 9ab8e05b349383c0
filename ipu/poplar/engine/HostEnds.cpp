//===-- HostEnds.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/engine/HostEnds.h"
#include "ipu/poplar/graph/Errors.h"
#include "llvm/Support/Endian.h"

using namespace poplar;
using namespace poplar::core;
using stored::Endpoint;

void HostEnding::checkConnected() const {
  if (Info.kind() == Endpoint::FUNCTION) {
    if (llvm::is_contained(Functions, nullptr))
      fail<stream_connection_error>("{0} is not connected: use "
                                    "connectHostFunction",
                                    Info.description());
  } else if (Info.kind() != Endpoint::REMOTE && !Ring &&
             llvm::is_contained(Callbacks, nullptr)) {
    fail<stream_connection_error>("{0} has no buffer: use connectStream or "
                                  "connectStreamToCallback",
                                  Info.description());
  }
}

void HostEnding::checkReplica(unsigned Replica) const {
  if (Replica >= Callbacks.size())
    fail<stream_connection_error>("{0} has no replica {1}: the graph has {2}",
                                  Info.description(), Replica,
                                  Callbacks.size());
}

void HostEnding::connectBuffer(char *Begin, size_t Size) {
  if (Info.size() &&
      (!Begin || Size == 0 || Size > PTRDIFF_MAX || Size % Info.size()))
    fail<stream_connection_error>(
        "{0} moves {1} bytes at a time, and its buffer has {2}",
        Info.description(), Info.size(), Begin ? ptrdiff_t(Size) : 0);
  Ring.emplace(Begin, Size);
  Transfers.assign(Transfers.size(), 0);
  Callbacks.assign(Callbacks.size(), nullptr);
}

void HostEnding::connectCallback(std::optional<unsigned> Replica,
                                 std::shared_ptr<StreamCallback> Callback) {
  checkReplica(Replica.value_or(0));
  Ring.reset();
  if (Replica && !Info.is_broadcast())
    Callbacks[*Replica] = Callback;
  else
    Callbacks.assign(Callbacks.size(), Callback);
}

void HostEnding::connectFunction(unsigned Replica,
                                 HostCallbackHandle Callback) {
  checkReplica(Replica);
  Functions[Replica] = std::move(Callback.Call);
}

llvm::MutableArrayRef<char> HostEnding::getRow(unsigned Replica, uint64_t Row) {
  checkReplica(Replica);
  if (Row >= Info.rows())
    fail<application_runtime_error>("{0} has {1} rows, and so no row {2}",
                                    Info.description(), Info.rows(), Row);
  Bytes &Own = Rows[{Replica, Row}];
  Own.resize(Info.size());
  return Own;
}

void HostEnding::move(unsigned Replica, Bytes &Transfer, bool ToHost) {
  // A copy, since the callback may connect another.
  if (std::shared_ptr<StreamCallback> Callback = Callbacks[Replica]) {
    if (ToHost || !Prefetches ||
        Callback->prefetch(Transfer.data()) != StreamCallback::Result::Success)
      Callback->fetch(Transfer.data());
    return Callback->complete();
  }
  checkConnected();
  if (Transfer.empty())
    return;
  // Each replica has its own slots, however their programs have branched.
  uint64_t Slot = Info.is_broadcast()
                      ? Transfers[0]++
                      : Transfers[Replica]++ * Transfers.size() + Replica;
  char *Place = Ring->data() + Slot * Transfer.size() % Ring->size();
  if (ToHost)
    llvm::copy(Transfer, Place);
  else
    std::copy_n(Place, Transfer.size(), Transfer.data());
}

void HostEnding::serveBroadcast(unsigned Replica, Bytes &Transfer) {
  if (Taken[Replica] == Fetched.size()) {
    move(Replica, Transfer, /*ToHost=*/false);
    Fetched.push_back(Transfer);
  }
  Transfer = Fetched[Taken[Replica]++];
  if (llvm::is_contained(Taken, 0))
    return;
  Fetched.pop_front();
  for (size_t &Count : Taken)
    --Count;
}

void HostEnding::serveRemote(unsigned Replica,
                             llvm::MutableArrayRef<Bytes> Reads,
                             llvm::MutableArrayRef<Bytes> Writes) {
  const bool ToHost = Writes.empty(), NamesRows = Reads.size() > ToHost;
  Bytes &Data = ToHost ? Reads.back() : Writes.back();
  for (size_t N = 0; N * Info.size() < Data.size(); ++N) {
    llvm::MutableArrayRef<char> Row = getRow(
        Replica,
        NamesRows ? llvm::support::endian::read32le(&Reads.front()[4 * N]) : 0);
    char *Part = &Data[N * Info.size()];
    std::copy_n(ToHost ? Part : Row.data(), Row.size(),
                ToHost ? Row.data() : Part);
  }
}

void HostEnding::serve(unsigned Replica, llvm::MutableArrayRef<Bytes> Reads,
                       llvm::MutableArrayRef<Bytes> Writes) {
  if (Info.kind() == Endpoint::REMOTE)
    return serveRemote(Replica, Reads, Writes);
  if (Info.is_broadcast())
    return serveBroadcast(Replica, Writes.front());
  if (Info.kind() != Endpoint::FUNCTION)
    return move(Replica, Writes.empty() ? Reads.front() : Writes.front(),
                Writes.empty());
  std::vector<const void *> Inputs;
  std::vector<void *> Outputs;
  for (Bytes &Input : Reads)
    Inputs.push_back(Input.data());
  for (Bytes &Output : Writes)
    Outputs.push_back(Output.data());
  Functions[Replica](Inputs, Outputs);
}
