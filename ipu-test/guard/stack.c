// A context is stopped at the instruction that would take it off its stack.
// RUN: for level in -O0 -O2; do \
// RUN:   clang -msupervisor -g $level %s -o %t || exit; \
// RUN:   for device in Sim21:tiles=1 IpuModel21:tiles=1; do \
// RUN:     ipu-run --device $device %t fits || exit; \
// RUN:     for bug in large deep vla negative main; do \
// RUN:       %stops --device $device %t $bug || echo missed; \
// RUN:     done | FileCheck %s --implicit-check-not=missed || exit; \
// RUN: done; done

// It needs no symbols, and its advice works.
// RUN: clang -msupervisor -O2 -s %s -o %t
// RUN: %stops %t vla | FileCheck %s --check-prefix=BARE
// BARE: stack overflow: {{.*}} the stack of worker 3, which has 8192
// RUN: clang -msupervisor %s -o %t -Wl,--defsym=__worker_stack_size=16000
// RUN: ipu-run %t large && ipu-run %t vla

#include <alloca.h>
#include <ipu.h>
#include <setjmp.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))

// CHECK: Fault: tile 0 ran out of stack in large at stack.c:[[#@LINE+2]]
// CHECK: worker 3: stack overflow: $sp would go {{[0-9]+}} bytes below the stack of worker 3, which has 8192; enlarge it with -Wl,--defsym=__worker_stack_size=SIZE
OPAQUE int large(int index) {
  volatile int frame[3000];
  return frame[index] = 1;
}

// CHECK: ran out of stack in deep at stack.c:[[#@LINE+2]]
// CHECK: stack overflow: $sp would go {{[0-9][0-9]?}} bytes below the stack of worker 3
OPAQUE int deep(int depth) {
  volatile int here = depth;
  return (depth ? deep(depth - 1) : 0) + here;
}

OPAQUE int vary(int count) {
  // CHECK-COUNT-2: ran out of stack in vary at stack.c:[[#@LINE+1]]
  volatile int frame[count];
  return frame[0] = 1;
}

// CHECK: ran out of stack in deep
// CHECK: the stack of the supervisor, which has 32768; enlarge it with -Wl,--defsym=__stack_size=SIZE

// A stack of the program's own lies below the others, and is no overflow.
_Alignas(8) char own[1024];
int call_on(int argument, int (*function)(int), char *top);
asm(".text; .p2align 2; call_on:\n"
    "add $m2, $m2, -8; st32 $sp, $m2, 0; st32 $lr, $m2, 1; mov $sp, $m2\n"
    "setzi $lr, 1f; br $m1\n"
    "1: ld32 $lr, $sp, 1; ld32 $sp, $sp, 0; br $lr");

IPU_WORKER void kernel(void *bug) {
  if (ipu_worker_id() != 3)
    return;
  if (!strcmp(bug, "large"))
    large(0);
  if (!strcmp(bug, "deep"))
    deep(100000);
  if (!strcmp(bug, "vla"))
    vary(2500);
  if (!strcmp(bug, "negative"))
    vary(-100);
  deep(100);
  vary(1900);
  call_on(10, deep, own + sizeof own);
}

jmp_buf back;
OPAQUE void leave(void) { longjmp(back, 1); }

int main(int argc, char **argv) {
  if (!strcmp(argv[1], "main"))
    deep(100000);
  large(0);
  call_on(10, deep, own + sizeof own);
  if (!setjmp(back))
    leave();
  ipu_run_all(kernel, argv[1]);
}
