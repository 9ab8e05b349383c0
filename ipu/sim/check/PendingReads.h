//===-- PendingReads.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_PENDINGREADS_H
#define IPU_SIM_CHECK_PENDINGREADS_H

// A tuned kernel reads ahead into words that another worker is yet to write,
// and drops what it has read. Whether a read will race is not known when it is
// made, so `race` hears of each only once its value is used.

#include "ipu/sim/check/Calls.h"
#include "ipu/sim/check/Operations.h"
#include "ipu/sim/check/Span.h"

namespace ipu::sim {

/// The loads of one worker whose values have reached only its registers.
class PendingReads {
public:
  using Recorder = llvm::function_ref<void(Span Bytes, Site Where)>;

  /// The places that hold something of such a value, as a mask.
  uint32_t getPlaces() const { return Places; }

  /// Records the reads that the places \p Used have their values from.
  void use(uint32_t Used, Recorder Record);
  /// \p Bytes, which are in one word, have been loaded into \p Place.
  void load(unsigned Place, Span Bytes, Site Where, Recorder Record);
  /// Follows \p I, which accesses no memory.
  void follow(const Operation &O, const Op &I);
  /// Something else has been loaded into the places \p Cleared.
  void clear(uint32_t Cleared);

private:
  struct Read {
    Span Bytes;
    Site Where;
  };

  uint32_t gather(uint32_t From) const;
  void set(unsigned Place, uint32_t New);

  std::array<Read, 32> Reads;
  /// By place, a bit for each of Reads.
  std::array<uint32_t, 32> Sources{};
  uint32_t Places = 0;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_PENDINGREADS_H
