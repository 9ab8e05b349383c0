// Misaligned members and bit-fields. A store must leave its neighbours alone.
// RUN: %compare %s

#include "Inputs/Digest.h"

#define PACKED __attribute__((packed, may_alias))

typedef short Short2 __attribute__((vector_size(4)));
typedef int Int2 __attribute__((vector_size(8)));
typedef float Float2 __attribute__((vector_size(8)));
typedef float Float4 __attribute__((vector_size(16)));

#define MISALIGNED(T, alignment, initial)                                      \
  {                                                                            \
    struct PACKED __attribute__((aligned(alignment))) Box {                    \
      T value;                                                                 \
    };                                                                         \
    for (unsigned offset = 0; offset < 8; offset += alignment) {               \
      _Alignas(8) char bytes[32];                                              \
      fill(bytes, sizeof bytes, offset);                                       \
      struct Box *box = HIDE((struct Box *)(bytes + offset));                  \
      box->value = HIDE((T)initial);                                           \
      box = HIDE(box);                                                         \
      box->value += box->value;                                                \
      mix_bytes(bytes, sizeof bytes);                                \
    }                                                                          \
  }
#define ALIGNMENTS(T, ...)                                                     \
  do {                                                                         \
    T initial = __VA_ARGS__;                                                   \
    MISALIGNED(T, 1, initial)                                                  \
    MISALIGNED(T, 2, initial)                                                  \
    MISALIGNED(T, 4, initial)                                                  \
    REPORT(#T);                                                                \
  } while (0)

static void misaligned(void) {
  ALIGNMENTS(char, -3);
  ALIGNMENTS(short, -0x1234);
  ALIGNMENTS(int, -0x12345678);
  ALIGNMENTS(long long, -0x123456789abcdef);
  ALIGNMENTS(float, 0.1f);
  ALIGNMENTS(double, 0.1);
  ALIGNMENTS(Short2, {-1, 0x1234});
  ALIGNMENTS(Int2, {-1, 0x12345678});
  ALIGNMENTS(Float2, {0.1f, -0.7f});
  ALIGNMENTS(Float4, {0.1f, -0.7f, 3e9f, 1});
}

#define FIELDS                                                                 \
  int a : 1;                                                                   \
  unsigned b : 3;                                                              \
  _Bool c : 1;                                                                 \
  int d : 17;                                                                  \
  char between;                                                                \
  unsigned e : 31;                                                             \
  long long f : 33;                                                            \
  unsigned long long g : 63;                                                   \
  short h : 9;                                                                 \
  int : 0;                                                                     \
  unsigned i : 24;                                                             \
  signed char j : 7;                                                           \
  long long k : 64;

struct Natural { FIELDS };
struct PACKED Tight { FIELDS };

#define EACH_FIELD(X)                                                          \
  X(a) X(b) X(c) X(d) X(between) X(e) X(f) X(g) X(h) X(i) X(j) X(k)
#define SET(field) s->field = seed = seed * 6364136223846793005u + 1;
#define FLIP(field) s->field ^= 0x5555555555555555;
#define GET(field) MIX((long long)s->field);

#define BIT_FIELDS(Type, name)                                                 \
  static NOINLINE void show_##name(Type *s) { EACH_FIELD(GET) }                \
  static void name(void) {                                                     \
    Type pair[2];                                                              \
    for (uint64_t round = 0, seed = HIDE(1); round < 6; ++round) {             \
      Type *s = &pair[round % 2];                                              \
      EACH_FIELD(SET)                                                          \
      show_##name(s);                                                          \
      EACH_FIELD(FLIP)                                                         \
      MIX(s->b++ + (s->d >>= 2));                                              \
      show_##name(s);                                                          \
    }                                                                          \
    show_##name(&pair[0]);                                                     \
  }

BIT_FIELDS(struct Natural, natural)
BIT_FIELDS(struct Tight, tight)
BIT_FIELDS(volatile struct Tight, tight_and_volatile)

// Narrow stores into one word, with known addresses, in a mixed order.
static struct {
  char a, b;
  short c;
  char d[3];
  _Bool e;
} narrow;

static NOINLINE void store_narrow(int x) {
  narrow.d[1] = x;
  narrow.c = x >> 3;
  narrow.a = -1;
  narrow.e = x & 1;
  narrow.b += narrow.d[2];
  narrow.d[2] = narrow.d[0]--;
}

static void neighbours(void) {
  for (int i = 1; i < 5; ++i) {
    store_narrow(HIDE(i * 0x12345679));
    MIX(narrow);
  }
}

int main(void) {
  misaligned();
  RUN(natural);
  RUN(tight);
  RUN(tight_and_volatile);
  RUN(neighbours);
}
