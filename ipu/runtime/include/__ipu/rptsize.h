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
class alignas(4) rptsize_t {
public:
  rptsize_t() = default;
  template <class _Number,
            class = char[__is_convertible(const _Number &, unsigned) ? 1 : -1]>
  __IPU_INLINE rptsize_t(const _Number &__number)
      : __count(static_cast<unsigned>(__number)) {}

  __IPU_INLINE operator unsigned() const { return __count; }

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

#define __IPU_STEP(op)                                                         \
  __IPU_INLINE rptsize_t &operator op() {                                      \
    op __count;                                                                \
    return *this;                                                              \
  }                                                                            \
  __IPU_INLINE rptsize_t operator op(int) { return __count op; }
  __IPU_STEP(++)
  __IPU_STEP(--)
#undef __IPU_STEP

private:
  // A narrow type, unlike a mask, lets the optimiser count a loop over it.
  unsigned _BitInt(__IPU_REPEAT_COUNT_SIZE__) __count;
  unsigned short __upper_half = 0;
};

#undef __IPU_INLINE

#endif // IPU_RUNTIME_INCLUDE_IPU_RPTSIZE_H
