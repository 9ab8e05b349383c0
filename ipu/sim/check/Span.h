//===-- Span.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_SPAN_H
#define IPU_SIM_CHECK_SPAN_H

#include "llvm/ADT/STLExtras.h"
#include <vector>

namespace ipu::sim {

struct Span {
  uint32_t Begin = 0, End = 0;

  bool contains(uint32_t Address) const { return Address - Begin < size(); }
  bool contains(Span Other) const {
    return contains(Other.Begin) && Other.End <= End;
  }
  bool overlaps(Span Other) const {
    return std::max(Begin, Other.Begin) < std::min(End, Other.End);
  }
  uint32_t size() const { return End - Begin; }
  bool empty() const { return Begin == End; }
};

/// Spans in the order of their addresses, of which none overlaps another.
class SpanList {
public:
  SpanList() = default;
  /// Joins those of \p All that overlap, and with \p JoinsNeighbours also those
  /// that touch.
  SpanList(std::vector<Span> All, bool JoinsNeighbours) {
    llvm::sort(All, [](Span A, Span B) { return A.Begin < B.Begin; });
    for (Span S : All)
      if (!Spans.empty() && S.Begin < Spans.back().End + JoinsNeighbours)
        Spans.back().End = std::max(Spans.back().End, S.End);
      else if (!S.empty())
        Spans.push_back(S);
  }

  /// The one that holds \p Address, or else an empty one.
  Span find(uint32_t Address) const {
    auto Next = findNext(Address);
    return Next != Spans.end() && Next->contains(Address) ? *Next : Span();
  }

  /// The part of \p Within around \p Address that is \p Margin bytes clear of
  /// every span. It is empty if \p Address is not.
  Span findGap(uint32_t Address, Span Within, uint32_t Margin = 0) const {
    auto Next = findNext(Address);
    if (Next != Spans.begin())
      Within.Begin = std::max(Within.Begin, Next[-1].End + Margin);
    if (Next != Spans.end())
      Within.End = std::min(Within.End, Next->Begin - Margin);
    return Within.Begin <= Address && Address < Within.End ? Within : Span();
  }

  auto begin() const { return Spans.begin(); }
  auto end() const { return Spans.end(); }

private:
  std::vector<Span>::const_iterator findNext(uint32_t Address) const {
    return llvm::partition_point(Spans,
                                 [&](Span S) { return S.End <= Address; });
  }

  std::vector<Span> Spans;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_SPAN_H
