// A value of every type, as X(type, name, initialiser).

#include <ipudef.h>
#include <stdbool.h>

enum Colour { Red = -1, Green, Blue };
struct Point {
  short x;
  float y;
};
union Bits {
  unsigned word;
  float number;
};
struct Fields {
  int low : 3;
  unsigned high : 13;
};
typedef const char *Text;
typedef _Complex float Complex;

#define SCALARS(X)                                                             \
  X(bool, b, true)                                                             \
  X(char, c, 'a')                                                              \
  X(signed char, sc, -3)                                                       \
  X(unsigned short, us, 65000)                                                 \
  X(short, s, -300)                                                            \
  X(int, i, -70000)                                                            \
  X(unsigned, u, 4000000000)                                                   \
  X(long long, ll, -5000000000)                                                \
  X(enum Colour, e, Red)                                                       \
  X(Text, text, "hello")                                                       \
  X(half, h, -1.5)                                                             \
  X(float, f, 2.25)                                                            \
  X(double, d, 1e100)

#define VECTORS(X)                                                             \
  X(half2, h2, {1, -2})                                                        \
  X(half4, h4, {0.5, 1.5, 2.5, 3.5})                                           \
  X(half8, h8, {1, 2, 3, 4, 5, 6, 7, 8})                                       \
  X(float2, f2, {0.25, -8})                                                    \
  X(float4, f4, {1, 2, 3, 4.5})                                                \
  X(char2, c2, {1, -2})                                                        \
  X(char4, c4, {1, -2, 3, 4})                                                  \
  X(uchar4, uc4, {1, 200, 3, 4})                                               \
  X(short2, s2, {-1, 2})                                                       \
  X(short4, s4, {1, -2, 3, 4})                                                 \
  X(int2, i2, {-5, 6})                                                         \
  X(uint4, u4, {1, 2, 3, 4000000000})                                          \
  X(longlong2, ll2, {-1, 5000000000})                                          \
  X(longlong4, ll4, {1, 2, 3, -4})

#define AGGREGATES(X)                                                          \
  X(struct Point, point, {-1, 0.5})                                            \
  X(union Bits, bits, {0x3f800000})                                            \
  X(struct Fields, fields, {-2, 5000})                                         \
  X(Complex, z, {1, 2})

#define TYPES(X) SCALARS(X) VECTORS(X) AGGREGATES(X)
