// The builtins of the matrix unit, against products that plain loops compute.
// RUN: for level in -O0 -O2; do %run -march=ipu21 -msupervisor $level || exit; done
// RUN: not clang -march=ipu1 -msupervisor -c %s -o %t.o 2>&1 | FileCheck %s
// CHECK-DAG: error: '__builtin_ipu_f16v4hihov4amp' needs -march=ipu2 or later
// CHECK-DAG: error: '__builtin_ipu_f8v8hihov4slic' needs -march=ipu21 or later

#include "Inputs/Expect.h"
#include <arch/gc_tile_defines.h>
#include <ipu.h>
#include <type_traits>

template <int N> using Constant = std::integral_constant<int, N>;
template <int Count, int I = 0, class Body> static void unroll(Body body) {
  if constexpr (I < Count) {
    body(Constant<I>());
    unroll<Count, I + 1>(body);
  }
}

// Each is from 0 to 3, so every sum is exact. `lane` counts across a unit.
static int weight(int unit, int lane) { return (unit * lane + unit / 3) % 4; }
static int input(int lane) { return (lane + lane / 5 + 1) % 4; }
static int partial(int n) { return 10 + n; }

struct F152 {
  unsigned char bits;
  F152() = default;
  F152(int n) : bits("\x00\x40\x44\x46"[n]) {}
};

template <class Lane, class Vector> static Vector inputs(int step) {
  constexpr int count = sizeof(Vector) / sizeof(Lane);
  Lane lanes[count];
  for (int i = 0; i != count; ++i)
    lanes[i] = Lane(input(step * count + i));
  return __builtin_bit_cast(Vector, lanes);
}

static int dot(int unit, int firstWeight, int firstInput, int count) {
  int sum = 0;
  for (int i = 0; i != count; ++i)
    sum += weight(unit, firstWeight + i) * input(firstInput + i);
  return sum;
}

template <class Vector> constexpr int Lanes = sizeof(Vector) / sizeof(Vector()[0]);

// Partials go in during one round and inputs during the next. The third gives
// the results. `unit` says whose a lane of a phase is, or -1.
template <class Lane, class In, class Sums, int Phases, class Step, class Unit>
static void amp(Step step, Unit unit) {
  IPU(uput)(8, 1);
  for (int round = 0; round != 3; ++round)
    unroll<Phases>([&](auto phase) {
      Sums sums = {};
      for (int i = 0; round == 0 && i != Lanes<Sums>; ++i)
        sums[i] = partial(unit(phase, i));
      auto out = step(round == 1 ? inputs<Lane, In>(phase) : In(), sums, phase);
      for (int i = 0; round == 2 && i != Lanes<Sums>; ++i)
        if (int u = unit(phase, i); u >= 0)
          TRUE(out[i] == partial(u) + dot(u, 0, 0, 32 / sizeof(Lane)));
    });
}

// A partial comes out four steps later, with a product of each of them.
template <class Lane, class Sums, class Step> static void slic(Step step) {
  constexpr int count = 8 / sizeof(Lane);
  IPU(uput)(8, 1);
  for (int k = 0; k != 7; ++k) {
    Sums sums;
    for (int i = 0; i != Lanes<Sums>; ++i)
      sums[i] = partial(4 * k + i);
    auto out = step(inputs<Lane, half4>(k), sums);
    for (int i = 0; k >= 4 && i != Lanes<Sums>; ++i) {
      int wanted = partial(4 * (k - 4) + i);
      for (int tap = 0; tap != 4; ++tap)
        wanted += dot(i / 2 * 8 + 2 * (3 - tap) + i % 2, count,
                      (k - 4 + tap) * count, count);
      TRUE(out[i] == wanted);
    }
  }
}

#define AMP(name, first)                                                       \
  [](auto x, auto sums, auto phase) {                                          \
    return IPU(name)(x, sums, first + decltype(phase)::value);                 \
  }
#define SLIC(name)                                                             \
  [](half4 x, auto sums) { return IPU(name)(x, sums, TSLIC_F16V4_1x4_W1); }

static int pairs(int phase, int i) { return i / 2 * 8 + 2 * phase + i % 2; }

IPU_WORKER static void halves(void *) {
  amp<half, half4, float2, 4>(AMP(f16v4sisoamp, TAMP_F16V4_E4_P0), pairs);
  amp<half, half4, half2, 4>(AMP(f16v4hihoamp, TAMP_F16V4_E4_P0), pairs);
  amp<half, half4, float2, 4>(AMP(f16v4sihoamp, TAMP_F16V4_E4_P0), pairs);
  amp<half, half4, half4, 4>(AMP(f16v4hihov4amp, TAMP_F16V4_E4_P0), pairs);
  slic<half, float2>(SLIC(f16v4sisoslic));
  slic<half, half2>(SLIC(f16v4hihoslic));
  slic<half, float2>(SLIC(f16v4sihoslic));
  slic<half, half4>(SLIC(f16v4hihov4slic));
}

IPU_WORKER static void singles(void *) {
  amp<float, float, float2, 8>(
      AMP(f32sisoamp, TAMP_F32_E4_P0),
      [](int phase, int i) { return phase % 2 ? -1 : phase + i; });
  amp<float, float, float2, 8>(
      AMP(f32sisov2amp, TAMP_F32_E4_P0),
      [](int phase, int i) { return phase % 2 * 8 + phase / 2 * 2 + i; });
  slic<float, float2>([](half4 bits, float2 sums) {
    constexpr int secondWord = 8;
    float2 x = (float2)bits;
    float2 out = IPU(f32sisoslic)(x[0], sums, TSLIC_F16V4_1x4_W1);
    IPU(f32sisoslic)(x[1], float2(), TSLIC_F16V4_1x4_W1 | secondWord);
    return out;
  });
}

IPU_WORKER static void quarters(void *) {
  amp<F152, half4, half4, 4>(AMP(f8v8hihov4amp, TAMP_F8V8_E4_P0), pairs);
  slic<F152, half4>(SLIC(f8v8hihov4slic));
}

template <class Lane> static void loadWeights() {
  IPU_INTERLEAVED static Lane weights[16][32 / sizeof(Lane)];
  for (int unit = 0; unit != 16; ++unit)
    for (unsigned lane = 0; lane != 32 / sizeof(Lane); ++lane)
      weights[unit][lane] = Lane(weight(unit, lane));
  IPU(put)((unsigned)weights, CSR_S_CCCSLOAD__INDEX);
  unroll<32>([](auto i) { IPU(ld64putcs)(decltype(i)::value); });
  unroll<16>([](auto i) { IPU(ld128putcs)(32 + 2 * decltype(i)::value); });
}

int main() {
  loadWeights<half>();
  ipu_run_all(halves, nullptr);
  loadWeights<float>();
  ipu_run_all(singles, nullptr);
  loadWeights<F152>();
  ipu_run_all(quarters, nullptr);
  return failures;
}
