// RUN: clang -march=ipu21 -msupervisor -O1 %s -o %t
// RUN: ipu-run --device Sim21:tiles=1 %t
// RUN: ipu-run --device Sim21:ipus=2,tiles=5 --merge %t 5 | FileCheck %s -DLAST=9
// CHECK: [0-[[LAST]]] exchanged

// On a whole chip, words travel both ways and over the longest paths.
// RUN: clang -march=ipu1 -msupervisor -O1 -DMOST=9 %s -o %t.1
// RUN: ipu-run --device Sim1:tiles=1216 --merge %t.1 | FileCheck %s -DLAST=1215
// RUN: clang -march=ipu2 -msupervisor -O1 -DMOST=9 %s -o %t.2
// RUN: ipu-run --device Sim2:tiles=1472 --merge %t.2 | FileCheck %s -DLAST=1471

// RUN: for misuse in "another IPU" "no such source" "multiple of 4" aligned overlap \
// RUN:     "same number" "on a worker"; do \
// RUN:   not ipu-run --device Sim21:ipus=2,tiles=2 %t 2 "$misuse" 2>&1 \
// RUN:     | FileCheck %s --check-prefix=ABORT -DWHY="$misuse" || exit; \
// RUN: done
// ABORT: abort: ipu_exchange{{.*}}[[WHY]]

#include <assert.h>
#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef MOST
#define MOST 1000
#endif

static unsigned offer[MOST];
IPU_INTERLEAVED static unsigned received[MOST + 1];

static void check(unsigned source, unsigned words) {
  for (unsigned i = 0; i != words; ++i)
    offer[i] = ipu_tile_id() << 20 | words << 10 | i;
  received[words] = -1;
  ipu_exchange(received, source, offer, 4 * words);
  for (unsigned i = 0; i != words; ++i)
    assert(received[i] == (source << 20 | words << 10 | i));
  assert(received[words] == -1);
}

IPU_WORKER static void kernel(void *unused) { check(0, 1); }

static void misuse(const char *how) {
  unsigned self = ipu_tile_id();
  if (!strcmp(how, "another IPU"))
    check(self ^ 2, 1);
  if (!strcmp(how, "no such source"))
    check(4, 1);
  if (!strcmp(how, "multiple of 4"))
    ipu_exchange(received, self, offer, 6);
  if (!strcmp(how, "aligned"))
    ipu_exchange((char *)received + 2, self, offer, 4);
  if (!strcmp(how, "overlap"))
    ipu_exchange(offer + 1, self, offer, 8);
  if (!strcmp(how, "same number"))
    ipu_exchange(received, self ^ 1, offer, 4 + 4 * self);
  if (!strcmp(how, "on a worker"))
    ipu_run_all(kernel, NULL);
}

// The first argument is the number of tiles in an IPU, if there are several.
int main(int argc, char **argv) {
  if (argc > 2)
    misuse(argv[2]);
  unsigned tiles = argc > 1 ? atoi(argv[1]) : ipu_tile_count();
  unsigned place = ipu_tile_id() % tiles, first = ipu_tile_id() - place;

  check(first + (place + 1) % tiles, MOST);
  check(first + tiles - 1 - place, 1);
  check(first + tiles - 1, 8);
  check(first, 0);
  check(first + place, 2);
  if (MOST > 129)
    for (unsigned words = 62; words <= 129; ++words)
      check(first + (place + words) % tiles, words);
  puts("exchanged");
}
