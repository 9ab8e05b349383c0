// C with its own _start needs only the builtins.
// RUN: clang -msupervisor -nostdlib %s -lclang_rt.builtins -o %t
// RUN: sh -c 'ipu-run "$0"; test $? = 42' %t
// RUN: clang -msupervisor -nostartfiles %s -o %t
// RUN: sh -c 'ipu-run "$0"; test $? = 42' %t

_Alignas(8) char stack[1024];

__asm__(".globl _start\n"
        "_start: setzi $sp, stack + 1024\n"
        "  call $lr, compute\n"
        "  mov $m1, $m0\n"
        "  zero $m0\n"
        "  trap 1");

int compute(void) {
  volatile char small = 4;
  volatile long long big = 100;
  volatile float part = 1.5f;
  return big / small + 45 / small + part * small;
}
