// Aggregates as arguments and results, at every size.
// RUN: %compare %s

#include "Inputs/Digest.h"

// The callee changes its copy, which the caller must not see.
#define SIZE(Element, count)                                                   \
  typedef struct {                                                             \
    Element items[count];                                                      \
  } Element##count;                                                            \
  static NOINLINE Element##count change_##Element##count(                      \
      Element##count a, int between, Element##count b) {                       \
    a.items[count - 1] = b.items[0];                                           \
    b.items[0] = between;                                                      \
    MIX(b);                                                                    \
    return a;                                                                  \
  }                                                                            \
  static void test_##Element##count(void) {                                    \
    Element##count values[3];                                                  \
    fill(values, sizeof values, count);                                        \
    values[1] = change_##Element##count(values[1], 7, values[2]);              \
    MIX(change_##Element##count(values[0], HIDE(8), values[0]));               \
    mix_bytes(values, sizeof values);                                \
  }

#define SIZES(X)                                                               \
  X(char, 1) X(char, 2) X(char, 3) X(char, 4) X(char, 5) X(char, 6) X(char, 7) \
  X(char, 8) X(char, 9) X(char, 10) X(char, 11) X(char, 12) X(char, 13)        \
  X(char, 14) X(char, 15) X(char, 16) X(char, 17) X(char, 31) X(char, 33)      \
  X(char, 1001) X(short, 1) X(short, 2) X(short, 3) X(short, 5) X(int, 1)      \
  X(int, 2) X(int, 3) X(int, 4) X(int, 9) X(float, 1) X(float, 2) X(float, 3)  \
  X(double, 1) X(double, 2) X(int64_t, 1) X(int64_t, 3)
SIZES(SIZE)

typedef struct {} Empty;
typedef struct {
  char tag;
  union {
    float real;
    short halves[2];
  };
  struct {
    double wide;
    const char *text;
  } inner;
} Mixed;

static NOINLINE Empty nothing(Empty a, int n, Empty b, float x) {
  MIX(n + x);
  return a;
}

static NOINLINE Mixed swap(Mixed a, Mixed b, Mixed c, Mixed d, Mixed e) {
  return (Mixed){e.tag, {d.real}, {a.inner.wide + c.tag, b.inner.text + 1}};
}

static NOINLINE int2 countdown(int2 state) {
  if (state.items[0] == 0)
    return state;
  return countdown((int2){{state.items[0] - 1, state.items[1] * 3}});
}

static void shapes(void) {
  nothing(nothing((Empty){}, 1, (Empty){}, 2), 3, (Empty){}, 4);
  Mixed m = {.tag = 3, .real = 1.5f, .inner = {1e100, "abc"}};
  m = swap(m, swap(m, m, m, m, m), m, (Mixed){.halves = {1, 0x4000}}, m);
  MIX(m.tag + m.halves[0] + m.inner.text[0]);
  MIX(m.inner.wide);
  MIX(countdown((int2){{HIDE(9), 1}}));
  MIX((HIDE(1) ? m : (Mixed){0}).real);

  static struct {
    short count;
    char items[];
  } flexible = {3, {4, 5, 6}};
  MIX(flexible.items[HIDE(flexible.count) - 1]);
}

int main(void) {
#define RUN_SIZE(Element, count) RUN(test_##Element##count);
  SIZES(RUN_SIZE)
  RUN(shapes);
}
