//===-- ArrayRef.hpp --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_ARRAYREF_HPP
#define POPLAR_ARRAYREF_HPP

#include <array>
#include <cstddef>
#include <initializer_list>
#include <vector>

namespace poplar {

/// A view of elements that someone else owns.
template <typename T> class ArrayRef {
public:
  using value_type = T;
  using const_iterator = const T *;
  using iterator = const T *;

  constexpr ArrayRef() = default;
  constexpr ArrayRef(const T *First, std::size_t Count)
      : First(First), Count(Count) {}
  template <typename Allocator>
  ArrayRef(const std::vector<T, Allocator> &All)
      : ArrayRef(All.data(), All.size()) {}
  template <std::size_t N>
  ArrayRef(const std::array<T, N> &All) : ArrayRef(All.data(), N) {}
  template <std::size_t N>
  constexpr ArrayRef(const T (&All)[N]) : ArrayRef(All, N) {}
  constexpr ArrayRef(const std::initializer_list<T> &All)
      : ArrayRef(All.begin(), All.size()) {}

  const T *data() const { return First; }
  std::size_t size() const { return Count; }
  bool empty() const { return Count == 0; }
  const T *begin() const { return First; }
  const T *end() const { return First + Count; }
  const T &front() const { return First[0]; }
  const T &back() const { return First[Count - 1]; }
  const T &operator[](std::size_t Index) const { return First[Index]; }
  std::vector<T> cloneAsVector() const { return {begin(), end()}; }

private:
  const T *First = nullptr;
  std::size_t Count = 0;
};

} // namespace poplar

#endif // POPLAR_ARRAYREF_HPP
