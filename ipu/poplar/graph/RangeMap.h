//===-- RangeMap.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_GRAPH_RANGEMAP_H
#define IPU_POPLAR_GRAPH_RANGEMAP_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <cstdint>
#include <map>

namespace poplar::core {

constexpr unsigned None = ~0u;

/// A number for each index, held as ranges. All start as None. Unlike in
/// llvm::IntervalMap, a new range may overwrite others.
class RangeMap {
public:
  void set(uint64_t Begin, uint64_t End, unsigned Value) {
    if (Begin == End)
      return;
    unsigned After = lookup(End);
    auto Next =
        Starts.erase(Starts.lower_bound(Begin), Starts.upper_bound(End));
    if (Begin == 0 || std::prev(Next)->second != Value)
      Starts.emplace_hint(Next, Begin, Value);
    if (After != Value)
      Starts.emplace_hint(Next, End, After);
  }

  unsigned lookup(uint64_t Index) const {
    return std::prev(Starts.upper_bound(Index))->second;
  }

  /// Visits the ranges in order, cut to those bounds.
  void visit(uint64_t Begin, uint64_t End,
             llvm::function_ref<void(uint64_t Begin, uint64_t End, unsigned)>
                 Visit) const {
    for (auto Next = Starts.upper_bound(Begin); Begin < End; ++Next) {
      uint64_t Stop = Next == Starts.end() ? End : std::min(End, Next->first);
      Visit(std::exchange(Begin, Stop), Stop, std::prev(Next)->second);
      if (Next == Starts.end())
        break;
    }
  }

private:
  std::map<uint64_t, unsigned> Starts = {{0, None}};
};

} // namespace poplar::core

#endif // IPU_POPLAR_GRAPH_RANGEMAP_H
