//===-- VectorTypes.hpp -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_VECTORTYPES_HPP
#define IPU_RUNTIME_INCLUDE_POPLAR_VECTORTYPES_HPP

// Vectors, and the records that stand for them in a vertex's state. Assembly
// kernels read the same records, and ipu/vertex/Records.cpp writes them.

#include <cstddef>
#include <cstdint>
#include <ipudef.h>
#include <poplar/AvailableVTypes.h>
#include <type_traits>

// An access through a field then belongs to the user's line, even at -O0.
#define __POPLAR_INLINE __attribute__((always_inline, nodebug))

struct quarter;

namespace poplar {

enum class VectorLayout {
  NOT_A_VECTOR,
  SPAN,
  SHORT_SPAN,
  ONE_PTR,
  SCALED_PTR32,
  SCALED_PTR64,
  SCALED_PTR128,
  COMPACT_PTR,
};

using MetadataType = unsigned char;

template <class T, VectorLayout Layout = VectorLayout::SPAN,
          unsigned MinAlign = alignof(T), bool Interleaved = false>
class Vector;

namespace __fields {

constexpr bool OnIPU1 = __IPU_ARCH_VERSION__ == 1;
constexpr unsigned MemoryBase = OnIPU1 ? 0x40000 : 0x4c000;

constexpr VectorLayout resolve(VectorLayout Layout, unsigned Align) {
  if (Layout != VectorLayout::COMPACT_PTR)
    return Layout;
  if (!OnIPU1 || Align < 4)
    return VectorLayout::ONE_PTR;
  return Align == 4 ? VectorLayout::SCALED_PTR32 : VectorLayout::SCALED_PTR64;
}

/// The three scaled pointers.
template <class T, VectorLayout Layout> struct Record {
  uint16_t Scaled;

  __POPLAR_INLINE T *address() const {
    if constexpr (Layout == VectorLayout::SCALED_PTR32)
      return reinterpret_cast<T *>(MemoryBase + 4u * Scaled);
    else if constexpr (Layout == VectorLayout::SCALED_PTR64)
      return reinterpret_cast<T *>(8u * Scaled);
    else
      return reinterpret_cast<T *>(16u * Scaled);
  }
};

template <class T> struct Record<T, VectorLayout::ONE_PTR> {
  T *Address;

  __POPLAR_INLINE T *address() const { return Address; }
};

template <class T> struct Record<T, VectorLayout::SPAN> {
  T *Address;
  unsigned Count;

  __POPLAR_INLINE T *address() const { return Address; }
  __POPLAR_INLINE unsigned count() const { return Count; }
};

template <class T> struct Record<T, VectorLayout::SHORT_SPAN> {
  uint32_t Packed;

  __POPLAR_INLINE T *address() const {
    return reinterpret_cast<T *>(Packed & 0xfffff);
  }
  __POPLAR_INLINE unsigned count() const { return Packed >> 20; }
};

/// Refers to elements that lie elsewhere, so a const view can change them.
template <class T, VectorLayout Layout, unsigned Align> class View {
  using Storage = Record<T, resolve(Layout, Align)>;
  Storage Where;

public:
  using value_type = std::remove_const_t<T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using reference = T &;
  using const_reference = const T &;
  using pointer = T *;
  using const_pointer = const T *;
  using iterator = T *;
  using const_iterator = const T *;

  View() = default;
  __POPLAR_INLINE explicit View(Storage Where) : Where(Where) {}

  __POPLAR_INLINE T *data() const {
    if constexpr (Align > alignof(T))
      return static_cast<T *>(__builtin_assume_aligned(Where.address(), Align));
    else
      return Where.address();
  }
  __POPLAR_INLINE std::size_t size() const {
    static_assert(Layout == VectorLayout::SPAN ||
                      Layout == VectorLayout::SHORT_SPAN,
                  "only SPAN and SHORT_SPAN vectors know their size");
    return Where.count();
  }
  __POPLAR_INLINE bool empty() const { return size() == 0; }
  __POPLAR_INLINE T &operator[](std::size_t I) const { return data()[I]; }
  __POPLAR_INLINE T &front() const { return *data(); }
  __POPLAR_INLINE T &back() const { return data()[size() - 1]; }
  __POPLAR_INLINE T *begin() const { return data(); }
  __POPLAR_INLINE T *end() const { return data() + size(); }
  __POPLAR_INLINE const T *cbegin() const { return begin(); }
  __POPLAR_INLINE const T *cend() const { return end(); }
};

/// An edge to `quarter` data also points to the byte that gives its format.
template <class Base, class Metadata> class WithMetadata : public Base {
  Metadata *Format;

public:
  __POPLAR_INLINE Metadata *getMetadata() const { return Format; }
};

template <class T>
constexpr bool IsQuarter = std::is_same_v<std::remove_const_t<T>, quarter>;

/// \p Base, as the record of an edge to elements of type \p T.
template <class Base, class T>
using EdgeRecord = std::conditional_t<
    IsQuarter<T>,
    WithMetadata<Base, std::conditional_t<std::is_const_v<T>,
                                          const MetadataType, MetadataType>>,
    Base>;

template <class T, VectorLayout Layout, unsigned Align, class = void>
struct VectorBase {
  using Type = View<T, Layout, Align>;
};

/// Edges to `quarter` data share one format, so their records leave it out.
template <class Edge, VectorLayout Layout, unsigned Align>
struct VectorBase<Edge, Layout, Align,
                  std::enable_if_t<IsQuarter<typename Edge::__Element>>> {
  using Type = EdgeRecord<View<typename Edge::__Bare, Layout, Align>,
                          typename Edge::__Element>;
};

} // namespace __fields

/// Constants or edges. Inside an edge, it says how that edge's data lies.
template <class T, VectorLayout Layout, unsigned MinAlign, bool Interleaved>
class Vector : public __fields::VectorBase<T, Layout, MinAlign>::Type {};

} // namespace poplar

#endif // IPU_RUNTIME_INCLUDE_POPLAR_VECTORTYPES_HPP
