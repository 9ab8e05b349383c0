// A frame that is larger than its whole stack draws a warning.
// RUN: for level in -O0 -O2 '-O2 -fstack-check'; do \
// RUN:   clang -msupervisor $level %s -o %t 2>&1 | FileCheck %s --implicit-check-not=warning || exit; \
// RUN: done
// RUN: clang -msupervisor %s -o %t -Wl,--fatal-warnings \
// RUN:   -Wl,--defsym=__worker_stack_size=12100,--defsym=__stack_size=100100

#include <ipu.h>

#define FRAME(bytes) volatile int frame[bytes / 4]; return frame[index]

IPU_WORKER int fits(int index) { FRAME(8000); }
// CHECK:      warning: the frame of 'kernel' takes 120{{..}} bytes, but a worker's stack has 8192
// CHECK-NEXT: >>> defined in
// CHECK-NEXT: >>> enlarge the stack with -Wl,--defsym=__worker_stack_size=SIZE
IPU_WORKER int kernel(int index) { FRAME(12000); }

int also_fits(int index) { FRAME(32000); }
// CHECK:      warning: the frame of 'huge' takes 1000{{..}} bytes, but the supervisor's stack has 32768
// CHECK:      -Wl,--defsym=__stack_size=SIZE
int huge(int index) { FRAME(100000); }

int main(void) {}
