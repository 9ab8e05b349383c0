// What a program defines stays for the debugger, even if nothing uses it.
// RUN: clang -g %s -o %t 2>&1 | count 0
// RUN: llvm-nm %t | FileCheck %s --implicit-check-not=__supervisor_cbrtf
// CHECK: T cbrtf
// CHECK: D unused_data
// CHECK: T unused_function
// CHECK: {{[BD]}} unused_interleaved
// CHECK: B unused_zero
// RUN: llvm-readelf -S %t | FileCheck %s --check-prefix=FLAGS
// FLAGS: .text PROGBITS {{.*}} AX 0

// RUN: clang -g %s -o %t -Wl,-O1,--gc-sections
// RUN: llvm-nm %t | FileCheck %s --check-prefix=ASKED --implicit-check-not=unused --implicit-check-not=cbrtf
// ASKED: T main

#include <ipu.h>
#include <math.h>

int unused_data = 1, unused_zero;
IPU_INTERLEAVED int unused_interleaved;
float unused_function(float x) { return cbrtf(x); }

int main(void) {}
