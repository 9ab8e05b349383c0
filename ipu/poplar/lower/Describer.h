//===-- Describer.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_LOWER_DESCRIBER_H
#define IPU_POPLAR_LOWER_DESCRIBER_H

#include "ipu/image/GraphDescription.pb.h"
#include "ipu/poplar/lower/Plan.h"

namespace poplar::core {

/// Gathers the names and places that travel with a graph's images.
class Describer {
public:
  using Place = ipu::described::Place;

  Describer() { Result.add_places(); }

  /// Returns its number. The root's is 0.
  unsigned addPlace(unsigned Parent, const llvm::Twine &Label,
                    SourceLocation Where, Place::Kind Kind = Place::PLAIN,
                    unsigned Depth = 0, unsigned Number = 0);
  void addStep(unsigned At) { Result.add_steps(At); }

  /// The buffers have their addresses. \p GetRoom gives the bounds of each
  /// tile's.
  std::string
  finish(const Plan &P,
         llvm::function_ref<std::pair<uint32_t, uint32_t>(unsigned)> GetRoom);

private:
  unsigned addSource(SourceLocation Where);

  ipu::described::Graph Result;
  std::map<std::pair<const char *, unsigned>, unsigned> Sources;
};

} // namespace poplar::core

#endif // IPU_POPLAR_LOWER_DESCRIBER_H
