// RUN: for level in -O0 -O2; do \
// RUN:   clang -march=ipu21 -g $level %s -o %t && ipu-run --check %t || exit; \
// RUN:   for device in Sim21:tiles=1 IpuModel21:tiles=1; do \
// RUN:     %found --check=nan --device $device %t \
// RUN:       | FileCheck %s --implicit-check-not=nan: || exit; \
// RUN: done; done

#include <ipudef.h>
#include <math.h>

volatile float zero = 0, two = 2, large = 1000, single;
volatile double wide = 1e300;
volatile half small = 300, narrow;
volatile half4 lanes = {1, 2, 400, 4};
volatile float2 pair = {1, 3e38f};

int main(void) {
  // CHECK:      nan: tile 0, in main at nan.c:[[#@LINE+2]]: a NaN is made
  // CHECK-NEXT:   f32div makes NaN in lane 0 from 0 and 0
  single = zero / zero;
  single = single * two + 1;

  // CHECK:      nan: tile 0, in main at nan.c:[[#@LINE+2]]: an infinity is made
  // CHECK-NEXT:   f32div makes inf in lane 0 from 2 and 0
  single = two / zero;
  // An infinity is no ordinary operand.
  single = single - single;

  // CHECK:      nan: tile 0, in main at nan.c:[[#@LINE+2]]: an infinity
  // CHECK-NEXT:   f32v2add makes inf in lane 1 from 3e+38 and 3e+38
  pair = pair + pair;

  // CHECK:      nan: tile 0, in main at nan.c:[[#@LINE+2]]: a saturated half
  // CHECK-NEXT:   f16v4mul makes 65504 in lane 2 from 400 and 400
  lanes = lanes * lanes;
  lanes = lanes + lanes;

  // CHECK:      nan: tile 0, in main at nan.c:[[#@LINE+2]]: a saturated half
  // CHECK-NEXT:   f32tof16 makes 65504 in lane 0 from 200000
  narrow = two * 100000;

  // CHECK:      nan: tile 0, in main at nan.c:[[#@LINE+2]]: an infinity
  // CHECK-NEXT:   a software multiplication makes inf from 1e+300 and 1e+300
  wide = wide * wide;
  wide = wide + 1;

  // CHECK:      nan: tile 0, in main at nan.c:[[#@LINE+2]]: a NaN
  // CHECK-NEXT:   asinf makes NaN from 2
  single = asinf(two);

  // The library has these results as constants.
  // CHECK:      nan: tile 0, in main at nan.c:[[#@LINE+2]]: an infinity
  // CHECK-NEXT:   log makes -inf from 0
  wide = log(zero);
  // CHECK:      nan: tile 0, in main at nan.c:[[#@LINE+2]]: an infinity
  // CHECK-NEXT:   powf makes inf from 2 and 1000
  single = powf(two, large);
  // On its way to an ordinary result, this one makes an infinity.
  single = asinhf(large * 3e35f);

  // Converting too large a number to an integer makes no NaN.
  volatile int whole = two * 1e30f;
}
// CHECK: 9 findings.
