//===-- HostPipes.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_POD_HOSTPIPES_H
#define IPU_SIM_POD_HOSTPIPES_H

#include "ipu/access/Host.h"
#include "ipu/sim/history/DeviceHistory.h"

namespace ipu::sim {

/// The bytes on their way between the host and each tile, and the system calls
/// that move them. They belong to the present: a replay uses only its journal.
class HostPipes {
public:
  struct Outcome {
    enum { Served, Waits, Refused } Kind;
    /// The reason for a refusal.
    llvm::StringRef Why = {};
  };

  HostPipes(DeviceHistory::Owner &Device, DeviceHistory &Hist,
            llvm::ArrayRef<std::unique_ptr<Tile>> Tiles)
      : Device(Device), Hist(Hist), Tiles(Tiles), Inboxes(Tiles.size()) {}

  /// \name The host's end
  /// @{
  void setConnected(bool Connected);
  void deliver(HostMessage Message);
  std::vector<HostMessage> takeSent();
  size_t countSentBytes() const { return SentBytes; }
  /// @}

  /// \name A tile's end
  /// @{
  /// Serves the host call at which \p Context is stopped, and leaves its PC.
  Outcome serve(unsigned Number, unsigned Context);
  /// The context that is stopped at a host call, if nothing else on the tile
  /// would run or stop meanwhile.
  std::optional<unsigned> findLoneCaller(unsigned Number) const;
  /// Lets such a context go on, after its call has been served.
  void goOn(unsigned Number, unsigned Context);

  /// Whether the tile is at a receive that has found too few bytes.
  bool isWaiting(unsigned Number) const;
  /// The tiles that were waiting, and should now be served again.
  std::vector<unsigned> takeWoken() { return std::exchange(Woken, {}); }

  /// Empties the inbox for a new program.
  void reset(unsigned Number) { Inboxes[Number] = {}; }
  /// Refuses all further calls of a tile that has lost its place in the pipes.
  void cut(unsigned Number) { Inboxes[Number].IsCut = true; }
  /// @}

private:
  struct Inbox {
    size_t size() const { return Bytes.size() - Taken; }

    std::string Bytes;
    size_t Taken = 0;
    /// The size of a receive that waits and has not been woken, or 0.
    size_t Wanted = 0;
    bool IsCut = false;
  };

  void wake(unsigned Number);
  void send(unsigned Number, llvm::ArrayRef<Image::Range> Pieces);
  void receive(unsigned Number, Context &C,
               llvm::ArrayRef<Image::Range> Pieces);

  DeviceHistory::Owner &Device;
  DeviceHistory &Hist;
  const llvm::ArrayRef<std::unique_ptr<Tile>> Tiles;
  bool IsConnected = false;
  std::vector<Inbox> Inboxes;
  std::vector<unsigned> Woken;
  std::vector<HostMessage> Sent;
  size_t SentBytes = 0;
};

} // namespace ipu::sim

#endif // IPU_SIM_POD_HOSTPIPES_H
