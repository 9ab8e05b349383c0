//===-- MPIMessenger.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/pod/Messenger.h"
#include <list>
#include <map>
#include <mpi.h>

using namespace ipu;

namespace {
class MPIMessenger final : public Messenger {
public:
  MPIMessenger() {
    MPI_Comm_rank(MPI_COMM_WORLD, &Index);
    MPI_Comm_size(MPI_COMM_WORLD, &Count);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  }
  ~MPIMessenger() override { MPI_Finalize(); }

  unsigned getIndex() const override { return Index; }
  unsigned getCount() const override { return Count; }

  void post(unsigned To, int Tag, std::string Bytes) override;
  bool hasSentAll(int Tag) override;
  bool isArriving(unsigned From, int Tag) override;
  std::optional<std::string> take(unsigned From, int Tag) override;

  std::optional<unsigned> getUnreachable() const override {
    return Unreachable;
  }

private:
  struct Transfer {
    unsigned Peer;
    std::string Bytes;
    MPI_Request Request = MPI_REQUEST_NULL;
  };

  bool check(int Code, unsigned Peer);
  bool isDone(Transfer &T);

  int Index = 0, Count = 0;
  /// By tag, and by rank and tag. MPI has pointers into both.
  std::map<int, std::list<Transfer>> Outgoing;
  std::map<std::pair<unsigned, int>, Transfer> Incoming;
  std::optional<unsigned> Unreachable;
};
} // namespace

bool MPIMessenger::check(int Code, unsigned Peer) {
  if (Code != MPI_SUCCESS && !Unreachable)
    Unreachable = Peer;
  return Code == MPI_SUCCESS;
}

/// After a failure nothing is, so that nobody reads half a message.
bool MPIMessenger::isDone(Transfer &T) {
  int IsOver = false;
  check(MPI_Test(&T.Request, &IsOver, MPI_STATUS_IGNORE), T.Peer);
  return IsOver && !Unreachable;
}

void MPIMessenger::post(unsigned To, int Tag, std::string Bytes) {
  Transfer &T = Outgoing[Tag].emplace_back(Transfer{To, std::move(Bytes)});
  check(MPI_Isend(T.Bytes.data(), T.Bytes.size(), MPI_BYTE, To, Tag,
                  MPI_COMM_WORLD, &T.Request),
        To);
}

bool MPIMessenger::hasSentAll(int Tag) {
  std::list<Transfer> &Left = Outgoing[Tag];
  while (!Left.empty() && isDone(Left.front()))
    Left.pop_front();
  return Left.empty();
}

bool MPIMessenger::isArriving(unsigned From, int Tag) {
  if (Incoming.count({From, Tag}))
    return true;
  int IsThere = false, Size = 0;
  MPI_Message Message;
  MPI_Status Status;
  if (!check(
          MPI_Improbe(From, Tag, MPI_COMM_WORLD, &IsThere, &Message, &Status),
          From) ||
      !IsThere)
    return false;
  MPI_Get_count(&Status, MPI_BYTE, &Size);
  Transfer &T = Incoming[{From, Tag}] = {From, std::string(Size, 0)};
  return check(MPI_Imrecv(T.Bytes.data(), Size, MPI_BYTE, &Message, &T.Request),
               From);
}

std::optional<std::string> MPIMessenger::take(unsigned From, int Tag) {
  if (!isArriving(From, Tag) || !isDone(Incoming.at({From, Tag})))
    return std::nullopt;
  return std::move(Incoming.extract({From, Tag}).mapped().Bytes);
}

Messenger *IPUCreateMessenger() {
  int Level = MPI_THREAD_SINGLE;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &Level);
  return Level < MPI_THREAD_SERIALIZED ? nullptr : new MPIMessenger;
}
