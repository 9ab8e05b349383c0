//===-- Interval.hpp --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_INTERVAL_HPP
#define POPLAR_INTERVAL_HPP

#include <cstddef>
#include <ostream>

namespace poplar {

/// The indices from begin() up to end(), which is not among them.
class Interval {
public:
  Interval() = default;
  Interval(std::size_t Begin, std::size_t End) : Begin(Begin), End(End) {}

  std::size_t begin() const { return Begin; }
  std::size_t end() const { return End; }
  std::size_t lower() const { return Begin; }
  std::size_t upper() const { return End; }
  std::size_t size() const { return End - Begin; }

  friend bool operator==(const Interval &A, const Interval &B) {
    return A.Begin == B.Begin && A.End == B.End;
  }
  friend bool operator!=(const Interval &A, const Interval &B) {
    return !(A == B);
  }
  friend bool operator<(const Interval &A, const Interval &B) {
    return A.Begin != B.Begin ? A.Begin < B.Begin : A.End < B.End;
  }
  friend std::ostream &operator<<(std::ostream &OS, const Interval &I) {
    return OS << '[' << I.Begin << ',' << I.End << ')';
  }

private:
  std::size_t Begin = 0, End = 0;
};

} // namespace poplar

#endif // POPLAR_INTERVAL_HPP
