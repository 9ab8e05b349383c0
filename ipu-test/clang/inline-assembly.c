// RUN: for cpu in ipu1 ipu2 ipu21; do for level in -O0 -O2; do \
// RUN:   clang -march=$cpu $level -Wall -Werror %s -o %t && ipu-run %t || exit; \
// RUN: done; done
// RUN: clang -msupervisor -O2 %s -o %t && ipu-run %t
// RUN: not clang -c -DWRONG %s -o %t 2>&1 | FileCheck %s

#include <assert.h>
#include <ipu.h>
#include <ipudef.h>

static int global = 5;

// `r` picks the register file and the width from the type.
IPU_WORKER static void on_worker(void *unused) {
  float single;
  __asm__("f32add %0, %1, %2" : "=r"(single) : "r"(1.5f), "r"(2.f));
  assert(single == 3.5f);

  float2 pair = {1, 2};
  int count = 1;
  __asm__("{ add %1, %1, %2; f32v2mul %0, %0, %0 }" : "+r"(pair), "+r"(count) : "i"(6));
  assert(pair[1] == 4 && count == 7);

  half4 halves = {1, 2, 3, 4};
  __asm__("f16v4add %[h], %[h], %[h]" : [h] "+r"(halves));
  assert(halves[3] == 8);

  // What an assembler calls a register is a name for it here too.
  __asm__ volatile("zero $a0:1\n zero $a2:3\n zero $a6:7\n zero $m0; zero $m1; zero $lr"
                   ::: "$a0:3", "a6:7", "$m0:1", "$lr");
  assert(single == 3.5f && pair[0] == 1 && halves[0] == 2 && count == 7);
}

int main(void) {
  int value;
  __asm__("ld32 %0, %1" : "=r"(value) : "m"(global));
  __asm__("st32 %1, %0" : "=m"(global) : "r"(value + 1));
  assert(global == 6);

  int *address;
  __asm__("setzi %0, %1" : "=r"(address) : "i"(&global));
  assert(address == &global);

  register int fixed __asm__("$m3") = 20;
  __asm__("add %0, $m3, $m3" : "=r"(value) : "r"(fixed));
  assert(value == 40);

  __asm__ goto("brnz %0, %l[taken]" ::"r"(value)::taken);
  return 1;
taken:
#ifdef __SUPERVISOR__
  ipu_run_all(on_worker, NULL);
#else
  on_worker(NULL);
#endif

#ifdef WRONG
  // CHECK: inline-assembly.c:[[@LINE+1]]:{{.*}} error: {{.*}}supervisor
  __asm__("sync 2");
#endif
}
