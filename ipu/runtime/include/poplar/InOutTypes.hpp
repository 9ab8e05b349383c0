//===-- InOutTypes.hpp ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_INOUTTYPES_HPP
#define IPU_RUNTIME_INCLUDE_POPLAR_INOUTTYPES_HPP

// Edges: the fields that connect a vertex to tensors.

#include <poplar/VectorListTypes.hpp>
#include <poplar/VectorTypes.hpp>

namespace poplar {
namespace __fields {

template <class T> class Pointer {
  T *Address;

public:
  using value_type = std::remove_const_t<T>;

  Pointer() = default;
  Pointer(const Pointer &) = default;
  /// It could mean the edges or their numbers. Write `*a = *b`.
  Pointer &operator=(const Pointer &) = delete;

  __POPLAR_INLINE T &operator*() const { return *Address; }
  __POPLAR_INLINE T *operator->() const { return Address; }
  __POPLAR_INLINE operator T &() const { return *Address; }
};

template <class T> __POPLAR_INLINE inline T &unwrap(const Pointer<T> &Edge) {
  return *Edge;
}
template <class T, class = std::enable_if_t<!std::is_class_v<T>>>
__POPLAR_INLINE inline T &unwrap(T &Number) {
  return Number;
}

template <class T>
using IsHalf =
    std::is_same<std::decay_t<decltype(unwrap(std::declval<T &>()))>, half>;

// C++ has no built-in operator that prefers `half`, so the conversion above
// would leave arithmetic on an edge and a `half` ambiguous.
template <class T, class = std::enable_if_t<IsHalf<T>::value>>
__POPLAR_INLINE inline auto operator-(const Pointer<T> &Edge) {
  return -*Edge;
}

#define __POPLAR_OPERATOR(OP)                                                  \
  template <class A, class B,                                                  \
            class = std::enable_if_t<IsHalf<A>::value || IsHalf<B>::value>>    \
  __POPLAR_INLINE inline decltype(auto) operator OP(A &&Left, B &&Right) {     \
    return unwrap(Left) OP unwrap(Right);                                      \
  }
// clang-format off
__POPLAR_OPERATOR(+)  __POPLAR_OPERATOR(-)  __POPLAR_OPERATOR(*)  __POPLAR_OPERATOR(/)
__POPLAR_OPERATOR(+=) __POPLAR_OPERATOR(-=) __POPLAR_OPERATOR(*=) __POPLAR_OPERATOR(/=)
__POPLAR_OPERATOR(<)  __POPLAR_OPERATOR(<=) __POPLAR_OPERATOR(>)  __POPLAR_OPERATOR(>=)
__POPLAR_OPERATOR(==) __POPLAR_OPERATOR(!=)
#undef __POPLAR_OPERATOR
    // clang-format on

    /// Lets `edge->size()` and `(*edge)[0]` mean `edge.size()` and `edge[0]`.
    template <class Base>
    class Indirect : public Base {
public:
  __POPLAR_INLINE const Base &operator*() const { return *this; }
  __POPLAR_INLINE const Base *operator->() const { return this; }
};

template <class Bare, class T> class EdgeTo : public EdgeRecord<Bare, T> {
public:
  using __Bare = Bare;
  using __Element = T;
};

template <class T, bool IsInput>
using Element = std::conditional_t<IsInput, const T, T>;

template <class T, bool IsInput> struct EdgeBase {
  using Type = EdgeTo<Pointer<Element<T, IsInput>>, Element<T, IsInput>>;
};

// The sizeof completes a type that only describes the data, so that its
// arguments reach the debug information.
template <class T, VectorLayout Layout, unsigned Align, bool I, bool IsInput>
struct EdgeBase<Vector<T, Layout, Align, I>, IsInput> {
  static_assert(sizeof(Vector<T, Layout, Align, I>) != 0);
  using Type = EdgeTo<Indirect<View<Element<T, IsInput>, Layout, Align>>,
                      Element<T, IsInput>>;
};

template <class T, VectorListLayout Layout, unsigned Align, bool I,
          bool IsInput>
struct EdgeBase<VectorList<T, Layout, Align, I>, IsInput> {
  static_assert(sizeof(VectorList<T, Layout, Align, I>) != 0);
  using Type = EdgeTo<Indirect<ListView<Element<T, IsInput>, Layout, Align>>,
                      Element<T, IsInput>>;
};

} // namespace __fields

template <class T> class Input : public __fields::EdgeBase<T, true>::Type {};

template <class T> class Output : public __fields::EdgeBase<T, false>::Type {
public:
  __POPLAR_INLINE T &operator=(const T &Value) const { return **this = Value; }
};

template <class T> class InOut : public __fields::EdgeBase<T, false>::Type {
public:
  __POPLAR_INLINE T &operator=(const T &Value) const { return **this = Value; }
};

} // namespace poplar

#endif // IPU_RUNTIME_INCLUDE_POPLAR_INOUTTYPES_HPP
