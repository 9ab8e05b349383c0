//===-- VectorListTypes.hpp -------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_VECTORLISTTYPES_HPP
#define IPU_RUNTIME_INCLUDE_POPLAR_VECTORLISTTYPES_HPP

// Lists of rows: a base address, and a table with one word for each row.

#include <poplar/VectorTypes.hpp>

namespace poplar {

enum class VectorListLayout { DELTAN, DELTANELEMENTS, COMPACT_DELTAN };

namespace __fields {

/// Six bytes. A type's size is a multiple of its alignment, so it is Clang that
/// starts such a field at a word.
template <unsigned Align> struct DeltaN {
  static constexpr unsigned OffsetBits = 18, OffsetUnit = 1;
  uint16_t Low, High, Table;

  __POPLAR_INLINE unsigned base() const { return (High & 0xfu) << 16 | Low; }
  __POPLAR_INLINE unsigned rows() const { return High >> 4; }
  __POPLAR_INLINE unsigned table() const { return MemoryBase + 4u * Table; }
};

template <unsigned Align> struct DeltaNElements {
  static constexpr unsigned OffsetBits = 21 - __builtin_ctz(Align),
                            OffsetUnit = Align;
  uint32_t Base, Table;

  __POPLAR_INLINE unsigned base() const { return Base & 0xffffff; }
  __POPLAR_INLINE unsigned rows() const {
    return Base >> 24 << 8 | Table >> 24;
  }
  __POPLAR_INLINE unsigned table() const { return Table & 0xffffff; }
};

template <class T, VectorListLayout Layout, unsigned Align> class ListView {
  using Storage =
      std::conditional_t<Layout == VectorListLayout::DELTAN ||
                             (Layout == VectorListLayout::COMPACT_DELTAN &&
                              OnIPU1),
                         DeltaN<Align>, DeltaNElements<Align>>;
  Storage Where;

public:
  using value_type = View<T, VectorLayout::SPAN, Align>;
  using size_type = std::size_t;

  struct iterator {
    const ListView *List;
    std::size_t Index;

    __POPLAR_INLINE value_type operator*() const { return (*List)[Index]; }
    __POPLAR_INLINE iterator &operator++() { return ++Index, *this; }
    __POPLAR_INLINE iterator operator++(int) { return {List, Index++}; }
    __POPLAR_INLINE iterator operator+(int N) const {
      return {List, Index + N};
    }
    __POPLAR_INLINE int operator-(iterator I) const { return Index - I.Index; }
    __POPLAR_INLINE value_type operator[](int N) const { return *(*this + N); }
    __POPLAR_INLINE bool operator==(iterator I) const {
      return Index == I.Index;
    }
    __POPLAR_INLINE bool operator!=(iterator I) const { return !(*this == I); }
  };
  using const_iterator = iterator;

  __POPLAR_INLINE std::size_t size() const { return Where.rows(); }
  __POPLAR_INLINE bool empty() const { return size() == 0; }
  __POPLAR_INLINE value_type operator[](std::size_t I) const {
    uint32_t Word = reinterpret_cast<const uint32_t *>(Where.table())[I];
    uint32_t Offset = Word & ((1u << Storage::OffsetBits) - 1);
    return value_type(
        {reinterpret_cast<T *>(Where.base() + Offset * Storage::OffsetUnit),
         Word >> Storage::OffsetBits});
  }
  __POPLAR_INLINE iterator begin() const { return {this, 0}; }
  __POPLAR_INLINE iterator end() const { return {this, size()}; }
};

} // namespace __fields

/// Rows that may differ in length. It stands only inside an edge.
template <class T, VectorListLayout Layout, unsigned MinAlign = alignof(T),
          bool Interleaved = false>
class VectorList : public __fields::ListView<T, Layout, MinAlign> {};

} // namespace poplar

#endif // IPU_RUNTIME_INCLUDE_POPLAR_VECTORLISTTYPES_HPP
