//===-- SendLog.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_EXCHANGE_SENDLOG_H
#define IPU_SIM_EXCHANGE_SENDLOG_H

#include "ipu/sim/check/Checks.h"
#include "ipu/sim/core/PagePool.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace ipu::sim {

/// The bits of the last operand of a send.
enum SendControl : uint8_t { SendEast = 1, SendWest = 2, Send64 = 4 };

/// What a tile has sent. Other tiles see only what has been published, which
/// happens while none of them runs. A copy shares what has been.
class SendLog {
public:
  using Shadow = std::shared_ptr<const SentShadow>;

  /// Words from consecutive addresses, sent in consecutive cycles.
  struct Run {
    uint64_t Cycle = 0;
    uint32_t Address = 0;
    uint8_t Control = 0;
    llvm::ArrayRef<uint32_t> Words = {};
    /// One for each word, or null if none has any.
    const Shadow *Shadows = nullptr;
  };

  /// Where a reader last found a run, which is a good guess at the next.
  struct Cursor {
    uint32_t Batch = 0, Head = 0;
  };

  void add(const Run &Sent);
  /// Promises that nothing more will be sent before the cycle \p NewHorizon.
  /// Returns false if the log was full and has lost old words.
  bool publish(uint64_t NewHorizon);
  /// Drops what has arrived everywhere by \p Cycle.
  void trim(uint64_t Cycle);

  uint64_t getHorizon() const { return Horizon; }
  /// The cycle after that of the last word.
  uint64_t getQuietSince() const { return QuietSince; }
  bool isEmpty() const { return Published.empty(); }
  /// The first run, or rest of one, sent in \p Cycle or later. It has no words
  /// if there is none, and lasts until the next publication.
  Run findFrom(uint64_t Cycle, Cursor &Guess) const;
  /// Whether it has ever sent a 64-bit item.
  bool hasWideItems() const { return HasWideItems; }

  /// The memory that this has, and \p Other does not share.
  size_t getBytesNotIn(const SendLog &Other) const;
  /// The bytes sent since the last call.
  size_t takeGrowth() { return std::exchange(Growth, 0); }

private:
  /// Runs in the order of their cycles, in little more room than their words.
  class Batch {
  public:
    void add(const Run &Sent);
    /// Adds the words that \p Other has from \p Cycle on, up to a page in all.
    void fill(const Batch &Other, uint64_t Cycle);
    Run findFrom(uint64_t Cycle, uint32_t &Guess) const;
    void clear();

    size_t size() const { return Words.size(); }
    size_t getBytes() const;
    uint64_t getBegin() const { return getRun(Heads.front(), 0).Cycle; }
    uint64_t getEnd() const { return Heads.back().End; }

  private:
    struct Head {
      /// The cycle and the index after those of its last word.
      uint64_t End;
      uint32_t EndIndex;
      uint32_t Address : 24;
      uint32_t Control : 8;
    };

    Run getRun(const Head &H, uint64_t Cycle) const;

    std::vector<Head> Heads;
    std::vector<uint32_t, PageAllocator<uint32_t>> Words;
    /// Empty, or one for each word.
    std::vector<Shadow> Shadows;
  };
  struct Entry {
    uint64_t End;
    std::shared_ptr<Batch> Runs;
  };

  void dropBefore(uint64_t Cycle);

  std::vector<Entry> Published;
  Batch Unpublished;
  size_t PublishedWords = 0, Growth = 0;
  uint64_t Horizon = UINT64_MAX, QuietSince = 0;
  bool HasWideItems = false;
};

} // namespace ipu::sim

#endif // IPU_SIM_EXCHANGE_SENDLOG_H
