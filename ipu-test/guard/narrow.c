// A narrow store that would undo another context's write is stopped. Workers
// that run in step on Sim make that certain.
// RUN: for level in -O0 -O2; do \
// RUN:   clang -msupervisor -g $level %s -o %t || exit; \
// RUN:   ipu-run %t same && ipu-run %t turns || exit; \
// RUN:   for bug in bytes halves fields bits word; do %stops %t $bug || echo missed; done \
// RUN:     | FileCheck %s --implicit-check-not=missed || exit; \
// RUN: done

// The other engine interleaves the workers seldom, but then as surely.
// RUN: %stops --device IpuModel21:tiles=1 %t often | FileCheck %s --check-prefix=MODEL
// What was translated for a worker that ran alone must not serve the others.
// RUN: %stops --device Sim21:tiles=1,jit=eager %t often first-alone \
// RUN:   | FileCheck %s --check-prefix=MODEL
// MODEL: lost store: worker {{.}}'s narrow store to bytes{{.*}} in often {{.*}} worker {{.}} wrote in often

// The race checker reports the same, and also what could have gone wrong.
// RUN: not ipu-run --check %t bytes 2>&1 | FileCheck %s --check-prefix=RACE
// RUN: not ipu-run --check %t same 2>&1 | FileCheck %s --check-prefix=RACE
// RACE: race: {{.*}} a narrow store rewrites the whole word

#include <ipu.h>
#include <string.h>

_Alignas(4) volatile char bytes[8];
// CHECK: Fault: tile 0 faulted in set_byte at narrow.c:[[#@LINE+2]]
// CHECK: lost store: worker {{[0-3]}}'s narrow store to bytes{{.*}} in set_byte at narrow.c:[[#@LINE+1]] rewrites the whole word, and would undo what worker {{[0-3]}} wrote in set_byte at narrow.c:[[#@LINE+1]] to bytes
IPU_WORKER void set_byte(void *unused) { bytes[ipu_worker_id()] = 1; }

_Alignas(4) _Float16 halves[6];
// CHECK: lost store: worker {{.}}'s narrow store to halves{{.*}} in set_half {{.*}} worker {{.}} wrote in set_half
IPU_WORKER void set_half(void *unused) { halves[ipu_worker_id()] = 1.1; }

// These two wait for each other's window by trying again and again.
volatile struct { unsigned low : 12, high : 20; } fields;
// CHECK: lost store: worker {{.}}'s narrow store to fields{{.*}} in set_field {{.*}} worker {{.}} wrote in set_field
IPU_WORKER void set_field(void *unused) {
  unsigned self = ipu_worker_id();
  for (unsigned i = 0; self < 2 && i != 100; ++i)
    if (self)
      fields.high = i;
    else
      fields.low = i;
}

volatile struct { unsigned char low : 4, high : 4; } bits;
// CHECK: lost store: worker {{.}}'s narrow store to bits in set_bits {{.*}} worker {{.}} wrote in set_bits
IPU_WORKER void set_bits(void *unused) {
  unsigned self = ipu_worker_id();
  for (unsigned i = 0; self < 2 && i != 100; ++i)
    if (self)
      bits.high = i;
    else
      bits.low = i;
}

volatile union { int whole; char part; } word;
// CHECK: lost store: worker 1's narrow store to word in mix {{.*}} what worker 4 wrote in mix at narrow.c:[[#@LINE+6]] to word+
IPU_WORKER void mix(void *unused) {
  if (ipu_worker_id() == 1)
    for (int i = 0; i != 20; ++i)
      word.part = 0;
  else if (ipu_worker_id() == 4)
    for (int i = 0; i != 100; ++i) word.whole = i << 8;
}

IPU_WORKER void often(void *is_alone) {
  if (is_alone && ipu_worker_id())
    return;
  for (unsigned self = ipu_worker_id(), i = 0; i != 5000; ++i)
    bytes[self] = i % 101 ? i : i / 3;
}

// The rest lose nothing. All write one part, or leave their own as it was.
IPU_WORKER void same(void *unused) {
  for (unsigned self = ipu_worker_id(), i = 0; i != 10; ++i) {
    bytes[1] = self + i;
    halves[self] = 0;
    fields.low = self + i;
  }
}

_Atomic unsigned turn;
IPU_WORKER void take_turns(void *unused) {
  unsigned self = ipu_worker_id();
  while (turn != self)
    ;
  bytes[self] = 1;
  turn = self + 1;
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*kernel)(void *);
  } cases[] = {{"bytes", set_byte}, {"halves", set_half}, {"fields", set_field},
               {"bits", set_bits},  {"word", mix},        {"often", often},
               {"same", same},      {"turns", take_turns}};
  if (argc > 2)
    ipu_run_all(often, argv);
  for (int i = 0; i != 8; ++i)
    if (!strcmp(argv[1], cases[i].name))
      ipu_run_all(cases[i].kernel, 0);
}
