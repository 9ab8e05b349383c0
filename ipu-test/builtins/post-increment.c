// Each access moves its pointer by whole elements, in any mode.
// RUN: for mode in -mworker -msupervisor; do \
// RUN:   for level in -O0 -O2 "-O2 -fno-builtin"; do \
// RUN:     %run -fno-strict-aliasing $mode $level || exit; done; done
// RUN: clang++ -fsyntax-only -x c++ -include ipu_memory_intrinsics.h \
// RUN:   -include ipu_vector_math.h /dev/null

#include "Inputs/Expect.h"
#include <ipu_memory_intrinsics.h>

static _Alignas(8) unsigned char source[64], target[64];

#define LOAD(name, Type)                                                       \
  do {                                                                         \
    const Type *start = (const Type *)source, *at = start + 1;                 \
    EXPECT(ipu_##name##_load_postinc(&at, 3), Type, start[1]);                 \
    EXPECT(ipu_##name##_load_postinc(&at, V(int, -2)), Type, start[4]);        \
    TRUE(at == start + 2);                                                     \
  } while (0)

#define LOAD_AND_STORE(name, Type)                                             \
  do {                                                                         \
    LOAD(name, Type);                                                          \
    Type *start = memset(target, 0, sizeof target), *at = start + 1;           \
    ipu_##name##_store_postinc(&at, ((Type *)source)[0], 3);                   \
    ipu_##name##_store_postinc(&at, ((Type *)source)[1], V(int, -2));          \
    TRUE(at == start + 2 && !memcmp(start + 1, source, sizeof(Type)) &&        \
         !memcmp(start + 4, source + sizeof(Type), sizeof(Type)));             \
  } while (0)

int main(void) {
  for (int i = 0; i < 64; ++i)
    source[i] = 0x90 + i;
  LOAD(char, char);
  LOAD(uchar, unsigned char);
  LOAD(short, short);
  LOAD(ushort, unsigned short);
  LOAD(half, half);
  LOAD_AND_STORE(int, int);
  LOAD_AND_STORE(uint, unsigned);
  LOAD_AND_STORE(int2, int2);
  LOAD_AND_STORE(uint2, uint2);
  LOAD_AND_STORE(short2, short2);
  LOAD_AND_STORE(ushort2, ushort2);
  LOAD_AND_STORE(short4, short4);
  LOAD_AND_STORE(ushort4, ushort4);
  LOAD_AND_STORE(float, float);
  LOAD_AND_STORE(float2, float2);
  LOAD_AND_STORE(half2, half2);
  LOAD_AND_STORE(half4, half4);
  return failures;
}
