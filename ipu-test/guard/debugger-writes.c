// What the debugger writes trips no guard, and stays off other stacks.
// RUN: clang -msupervisor -g -Wl,--defsym=__worker_stack_size=512 %s -o %t
// RUN: head -c 384 /dev/zero | tr '\0' x > %t.bin
// RUN: printf '%%s\n' 'b put' run 'breakpoint delete' 'p sum(big)' 'b __st8' continue \
// RUN:   'breakpoint delete' 'thread step-inst -c 3' 'ipu memory load rows %t.bin' continue > %t.lldb
// RUN: %lldb %t -s %t.lldb | FileCheck %s --implicit-check-not='lost store'
// CHECK: there is no room for a temporary of 1024 bytes
// CHECK: exited with status = 0

#include <ipu.h>

struct Big { int words[256]; } big;
char rows[6][64];

IPU_WORKER int sum(struct Big copy) { return copy.words[0]; }
IPU_WORKER static void put(void *unused) { rows[ipu_worker_id()][1] = 1; }
int main(void) { ipu_run_all(put, 0); }
