//===-- LocalConversation.h -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REMOTE_LOCALCONVERSATION_H
#define IPU_ACCESS_REMOTE_LOCALCONVERSATION_H

#include "ipu/access/control/LocalDevice.h"
#include "ipu/access/remote/HostRelay.h"
#include "ipu/access/remote/ServedDevice.h"
#include "ipu/access/remote/Wire.h"
#include "llvm/ADT/StringMap.h"

namespace ipu {

/// Whether \p Call only reads its tiles, so that no rank needs to hear of it
/// unless it has one of them.
bool concernsOnlyOwners(const wire::Call &Call);

/// Carries calls out on a device in this process. If ranks share the device, it
/// answers for this rank's tiles alone, and all must be given the same calls.
class LocalConversation final : public Conversation {
public:
  explicit LocalConversation(LocalDevice &Dev)
      : Dev(Dev), Sent(Dev.ownTiles().size()) {}
  ~LocalConversation() override;

  llvm::Error greet(wire::Reply &Reply) override;
  llvm::Error answer(const wire::Request &Request, wire::Reply &Reply) override;
  void undo(bool HasLeft) override;

private:
  llvm::Error perform(const wire::Call &Call, WireReader &Reader,
                      wire::Result &Result);
  llvm::Error load(const TileSet &Tiles, const wire::Call::Load &Call);
  llvm::Error advance(const wire::Call::Advance &Limits, wire::Result &Result);
  llvm::Error runEpochs(const wire::Call::Advance &Limits,
                        wire::Result &Result);
  llvm::Expected<std::shared_ptr<const Image>>
  shareImage(const wire::Program &Program);
  void log(llvm::StringRef Line);
  llvm::Error addNews(wire::Reply &Reply);

  LocalDevice &Dev;
  /// The tiles that the client has done more than read.
  TileSet Touched;
  /// Null unless the client has a host program.
  std::shared_ptr<HostRelay> Relay;
  /// For each of the device's own tiles.
  std::vector<TileStatus> Sent;
  std::vector<std::string> LogLines;
  size_t LogBytes = 0;
  /// Whether the reply is too large already, so that no more is read.
  bool IsOverfull = false;
  /// By name, so that tiles which are loaded one by one share their code.
  llvm::StringMap<std::weak_ptr<const Image>> Images;
};

} // namespace ipu

#endif // IPU_ACCESS_REMOTE_LOCALCONVERSATION_H
