// RUN: clang -march=ipu21 -fsyntax-only %s
// RUN: clang -march=ipu1 -msupervisor -fsyntax-only %s

#include <ipudef.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define LAYOUT(type, size, alignment)                                          \
  _Static_assert(sizeof(type) == size && _Alignof(type) == alignment &&        \
                 __alignof__(type) == alignment, #type)
#define SAME(a, b) _Static_assert(__builtin_types_compatible_p(a, b), #a)

LAYOUT(_Bool, 1, 1);
LAYOUT(short, 2, 2);
LAYOUT(half, 2, 2);
LAYOUT(long, 4, 4);
LAYOUT(void *, 4, 4);
LAYOUT(long long, 8, 8);
LAYOUT(double, 8, 4);
LAYOUT(long double, 8, 4);
LAYOUT(_BitInt(24), 4, 4);
LAYOUT(char2, 2, 2);
LAYOUT(uchar4, 4, 4);
LAYOUT(half2, 4, 4);
LAYOUT(short4, 8, 8);
LAYOUT(float2, 8, 8);
LAYOUT(half8, 16, 8);
LAYOUT(uint4, 16, 8);
LAYOUT(longlong4, 32, 8);
#if __IPU_ARCH_VERSION__ == 21
LAYOUT(quarter, 1, 1);
#endif

SAME(size_t, unsigned);
SAME(__WINT_TYPE__, unsigned);
SAME(ptrdiff_t, int);
SAME(intptr_t, int);
SAME(int32_t, int);
SAME(wchar_t, int);
SAME(va_list, void *);
_Static_assert((char)-1 < 0, "char is signed");
_Static_assert(__BIGGEST_ALIGNMENT__ == 4, "");
_Static_assert(__atomic_always_lock_free(4, 0) && !__atomic_always_lock_free(8, 0), "");

struct Split { char a; int : 0; char b; };
_Static_assert(offsetof(struct Split, b) == 4, "");
