// ipu:: maths and accesses, for every type. The expected values are Python's.
// RUN: for options in -O0 -O2 "-O2 -msupervisor" "-O1 -fno-builtin"; do \
// RUN:   %run -march=ipu2 $options || exit; done
// RUN: clang -O2 -S %s -o - | FileCheck %s

#include "Inputs/Expect.h"
#include <ipu_memory_intrinsics>
#include <ipu_vector_math>
#include <type_traits>

template <class T> static void check(int line, T found, float wanted) {
  float error = sizeof(found[0]) == 2 ? 1e-3 : 1e-6;
  for (unsigned i = 0; i != sizeof found / sizeof found[0]; ++i)
    expect(line, ipu::fabs(found[i] - wanted) <= error * ipu::fabs(wanted));
}

template <class T> static T all(float x) {
  if constexpr (std::is_same_v<T, half2> || std::is_same_v<T, half4>)
    return V(T) + half(x);
  else
    return V(T) + x;
}

template <class Function, class... Floats>
static void tryAll(int line, Function function, float wanted, Floats... x) {
  static_assert(std::is_same_v<decltype(function(half(x)...)), half>);
  check(line, float2{function(all<float>(x)...), wanted}, wanted);
  check(line, half2{function(half(all<float>(x))...), half(wanted)}, wanted);
  check(line, function(all<float2>(x)...), wanted);
  check(line, function(all<half2>(x)...), wanted);
  check(line, function(all<half4>(x)...), wanted);
}

#define TRY(name, ...)                                                         \
  tryAll(__LINE__, [](auto... x) { return ipu::name(x...); }, __VA_ARGS__)

static void maths() {
  TRY(sqrt, 0.8660254, 0.75f);
  TRY(rsqrt, 1.1547005, 0.75f);
  TRY(cbrt, 0.9085603, 0.75f);
  TRY(exp, 2.117, 0.75f);
  TRY(exp2, 1.6817928, 0.75f);
  TRY(expm1, 1.117, 0.75f);
  TRY(log, -0.28768207, 0.75f);
  TRY(log2, -0.4150375, 0.75f);
  TRY(log10, -0.12493874, 0.75f);
  TRY(log1p, 0.55961579, 0.75f);
  TRY(sin, 0.68163876, 0.75f);
  TRY(cos, 0.73168887, 0.75f);
  TRY(tan, 0.93159646, 0.75f);
  TRY(asin, 0.84806208, 0.75f);
  TRY(acos, 0.72273425, 0.75f);
  TRY(atan, 0.64350111, 0.75f);
  TRY(sinh, 0.82231673, 0.75f);
  TRY(cosh, 1.2946833, 0.75f);
  TRY(tanh, 0.63514895, 0.75f);
  TRY(asinh, 0.69314718, 0.75f);
  TRY(acosh, 1.5667992, 2.5f);
  TRY(atanh, 0.97295507, 0.75f);
  TRY(sigmoid, 0.6791787, 0.75f);
  TRY(erf, 0.71115563, 0.75f);
  TRY(erfc, 0.28884437, 0.75f);
  TRY(lgamma, 0.20328095, 0.75f);
  TRY(tgamma, 1.2254167, 0.75f);
  TRY(fabs, 2.5, -2.5f);
  TRY(floor, 2, 2.5f);
  TRY(ceil, 3, 2.5f);
  TRY(trunc, 2, 2.5f);
  TRY(rint, 2, 2.5f);
  TRY(nearbyint, 2, 2.5f);
  TRY(round, 3, 2.5f);
  TRY(pow, 0.25298221, 2.5f, -1.5f);
  TRY(atan2, 2.1112158, 2.5f, -1.5f);
  TRY(hypot, 2.9154759, 2.5f, -1.5f);
  TRY(fmod, 1, 2.5f, -1.5f);
  TRY(remainder, -0.5, 2.5f, -1.5f);
  TRY(fdim, 4, 2.5f, -1.5f);
  TRY(copysign, -2.5, 2.5f, -1.5f);
  TRY(fmin, -1.5, 2.5f, -1.5f);
  TRY(fmax, 2.5, 2.5f, -1.5f);
  TRY(fma, -3, 2.5f, -1.5f, 0.75f);
}

// CHECK-LABEL: {{^}}gather:
// CHECK: rpt
// CHECK: ld64step
// CHECK: st64step
extern "C" void gather(half4 *to, const half4 *from, int stride, unsigned count) {
  const rptsize_t n = count;
  for (rptsize_t i = 0; i < n; ++i)
    ipu::store_postinc(&to, ipu::load_postinc(&from, stride), 1);
}

static void accesses() {
  const half4 from[] = {{1, 2, 3, 4}, {}, {5, 6, 7, 8}};
  half4 to[2];
  gather(to, from + 2, -2, 2);
  EXPECT(to[0], half4, 5, 6, 7, 8);
  EXPECT(to[1], half4, 1, 2, 3, 4);

  short numbers[] = {-1, 0, 0}, *at = numbers;
  EXPECT(ipu::load_postinc(&at, 2), short, -1);
  ipu::store_postinc(&at, 9, -1);
  TRUE(numbers[2] == 9 && at == numbers + 1);
}

int main() {
  maths();
  accesses();
  return failures;
}
