//===-- ArrayRef.hpp --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef GCCS_ARRAYREF_HPP
#define GCCS_ARRAYREF_HPP

#include <poplar/ArrayRef.hpp>
#include <type_traits>

namespace gccs {

/// The view of later releases, through which elements can be written too.
template <typename T>
class ArrayRef : public poplar::ArrayRef<typename std::remove_const<T>::type> {
  using Base = poplar::ArrayRef<typename std::remove_const<T>::type>;

public:
  ArrayRef() = default;
  ArrayRef(T *First, std::size_t Count) : Base(First, Count) {}
  template <std::size_t N> ArrayRef(T (&All)[N]) : Base(All, N) {}
  template <typename C, typename = decltype(std::declval<C &>().data())>
  ArrayRef(C &All) : ArrayRef(All.data(), All.size()) {}

  T *data() const { return const_cast<T *>(Base::data()); }
  T *begin() const { return data(); }
  T *end() const { return data() + this->size(); }
  T &operator[](std::size_t Index) const { return data()[Index]; }
};

#if __cplusplus >= 201703L
template <typename C>
ArrayRef(C &All) -> ArrayRef<std::remove_pointer_t<decltype(All.data())>>;
#endif

} // namespace gccs

#endif
