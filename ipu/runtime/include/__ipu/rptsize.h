//===-- rptsize.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_IPU_RPTSIZE_H
#define IPU_RUNTIME_INCLUDE_IPU_RPTSIZE_H

// Part of <ipudef.h>, for C++.

#define __IPU_INLINE __attribute__((__always_inline__, __nodebug__)) constexpr

/// An unsigned integer that wraps as the counter of `rpt` does, and so shows
/// that a loop fits one. It fills a word, so that as an operand of inline
/// assembly it leaves no bit of its register undefined.
class rptsize_t {
public:
  rptsize_t() = default;
  template <class _Number,
            class = char[__is_convertible(const _Number &, unsigned) ? 1 : -1]>
  __IPU_INLINE rptsize_t(const _Number &__number)
      : __count(static_cast<unsigned>(__number) & __mask) {}

  __IPU_INLINE operator unsigned() const { return __count & __mask; }

#define __IPU_ASSIGNMENT(op)                                                   \
  __IPU_INLINE rptsize_t &operator op##=(unsigned __other) {                   \
    return *this = *this op __other;                                           \
  }
  __IPU_ASSIGNMENT(+)
  __IPU_ASSIGNMENT(-)
  __IPU_ASSIGNMENT(*)
  __IPU_ASSIGNMENT(/)
  __IPU_ASSIGNMENT(%)
  __IPU_ASSIGNMENT(&)
  __IPU_ASSIGNMENT(|)
  __IPU_ASSIGNMENT(^)
  __IPU_ASSIGNMENT(<<)
  __IPU_ASSIGNMENT(>>)
#undef __IPU_ASSIGNMENT

  __IPU_INLINE rptsize_t &operator++() { return *this += 1; }
  __IPU_INLINE rptsize_t &operator--() { return *this -= 1; }
  __IPU_INLINE rptsize_t operator++(int) { return ++*this - 1; }
  __IPU_INLINE rptsize_t operator--(int) { return --*this + 1; }

private:
  static constexpr unsigned __mask = (1u << __IPU_REPEAT_COUNT_SIZE__) - 1;
  unsigned __count;
};

#undef __IPU_INLINE

#endif // IPU_RUNTIME_INCLUDE_IPU_RPTSIZE_H
