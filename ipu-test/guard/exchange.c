// The linker keeps data out of the memory elements of exchange code, however
// small the program is. With a layout that does not, the exchange faults.
// RUN: clang -msupervisor -O2 %s -o %t -Wl,--fatal-warnings
// RUN: ipu-run --device Sim21:tiles=2 %t 2>&1 | count 0
// RUN: llvm-nm %t | FileCheck %s --check-prefix=APART
// APART: 0004c{{.*}} T __ipu_transfer
// APART: 00050000 R offer

// RUN: clang -msupervisor -O2 %s -o %t -Wl,--section-start=.rodata=0x4e000 2>&1 | FileCheck %s --check-prefix=LINK
// LINK: warning: {{.*}}__ipu_transfer) is exchange code, and shares the memory elements at 0x4c000-0x4ffff with section '.rodata'
// RUN: %stops --device Sim21:tiles=2 %t | FileCheck %s --check-prefix=SEND
// SEND: EXERR: a send reads 0x4e000, in a memory element from which the supervisor fetches code (0x4c000-0x4ffff); link the program again
// RUN: %stops --device IpuModel21:tiles=2 %t from-stack | FileCheck %s --check-prefix=RECEIVE
// RECEIVE: EXERR: a word from tile 0 arrived for 0x4e{{.*}}, in a memory element from which

#include <ipu.h>

const int offer[2] = {3, 4};
int got[2];

int main(int argc, char **argv) {
  int copy[2] = {3, 4};
  ipu_exchange(got, 0, argc > 1 ? copy : offer, sizeof got);
  return got[1] != 4;
}
