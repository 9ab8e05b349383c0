//===-- Ranks.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_RANKS_H
#define IPU_ACCESS_RANKS_H

#include "ipu/access/TileSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Error.h"
#include <array>
#include <cstring>
#include <string>
#include <vector>

namespace ipu {

/// How the IPUs of a device are dealt out to ranks: in order, and as evenly as
/// can be. Rank 0 has other work too, and so never has more than another.
struct Shares {
  unsigned Ranks, IPUs, TilesPerIPU;

  /// \p Rank may be one past the last.
  unsigned getFirstIPU(unsigned Rank) const { return Rank * IPUs / Ranks; }
  TileSet getTiles(unsigned Rank) const {
    return TileSet::range(getFirstIPU(Rank) * TilesPerIPU,
                          getFirstIPU(Rank + 1) * TilesPerIPU);
  }
  /// The last rank answers for those that do not exist.
  unsigned getOwnerOfIPU(unsigned IPU) const {
    return ((std::min(IPU, IPUs - 1) + 1) * Ranks - 1) / IPUs;
  }
  unsigned getOwner(unsigned Tile) const {
    return getOwnerOfIPU(Tile / TilesPerIPU);
  }
};

/// The processes that share a simulated device, as one of them sees them. They
/// all run the same build. No call fails: the loss of a rank ends every rank.
class Ranks {
public:
  /// For a process that has a device to itself.
  static Ranks &alone();

  virtual ~Ranks() = default;

  unsigned index() const { return Index; }
  unsigned count() const { return Count; }

  /// \name Between two ranks, whose messages keep their order
  /// @{
  virtual void send(unsigned To, std::string Bytes) = 0;
  virtual std::string receive(unsigned From) = 0;
  /// The same for a protocol buffer.
  template <typename Message> void receive(unsigned From, Message &Into) {
    if (!Into.ParseFromString(receive(From)))
      llvm::report_fatal_error("a message between ranks is damaged");
  }
  /// Waits until what was sent needs no more of this rank's time.
  virtual void flush() {}
  /// @}

  /// \name Collective calls, which all ranks must make in the same order
  /// Their lists are by rank.
  /// @{
  std::vector<std::string> trade(std::vector<std::string> ToEach);
  /// The same for protocol buffers. Its own is never encoded.
  template <typename Message>
  std::vector<Message> trade(std::vector<Message> Messages);

  std::vector<std::string> gather(const std::string &Own) {
    return trade(std::vector(Count, Own));
  }
  template <typename Plain> llvm::SmallVector<Plain, 1> gather(Plain Own);

  /// For each of \p Flags, whether it is true on any rank.
  template <typename... Bools>
  std::array<bool, sizeof...(Bools)> anyOfEach(Bools... Flags);
  bool any(bool Flag) { return anyOfEach(Flag)[0]; }
  /// Gives all the error of the first that has one.
  llvm::Error agree(llvm::Error Own);
  /// @}

protected:
  Ranks(unsigned Index, unsigned Count) : Index(Index), Count(Count) {}

private:
  const unsigned Index, Count;
};

template <typename Message>
std::vector<Message> Ranks::trade(std::vector<Message> Messages) {
  for (auto [Rank, Out] : llvm::enumerate(Messages))
    if (Rank != Index)
      send(Rank, std::exchange(Out, {}).SerializeAsString());
  for (auto [Rank, In] : llvm::enumerate(Messages))
    if (Rank != Index)
      receive(Rank, In);
  flush();
  return Messages;
}

template <typename Plain> llvm::SmallVector<Plain, 1> Ranks::gather(Plain Own) {
  static_assert(std::is_trivially_copyable_v<Plain>);
  llvm::SmallVector<Plain, 1> All(Count, Own);
  if (Count == 1)
    return All;
  const std::string Bytes(reinterpret_cast<const char *>(&Own), sizeof(Own));
  for (const auto &[One, Theirs] : llvm::zip(All, gather(Bytes)))
    std::memcpy(&One, Theirs.data(), std::min(sizeof(Own), Theirs.size()));
  return All;
}

template <typename... Bools>
std::array<bool, sizeof...(Bools)> Ranks::anyOfEach(Bools... Flags) {
  std::array<bool, sizeof...(Bools)> Any = {Flags...};
  for (const auto &Theirs : gather(Any))
    for (auto [Ours, Flag] : llvm::zip(Any, Theirs))
      Ours |= Flag;
  return Any;
}

} // namespace ipu

#endif // IPU_ACCESS_RANKS_H
