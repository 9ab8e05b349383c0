// Lines that are longer than a stream's buffer do not mix either.
// RUN: clang -march=ipu21 -msupervisor %s -o %t
// RUN: ipu-run %t 2>&1 | awk '{ c = substr($0, 1, 1); print c, length($0), gsub(c, "") }' \
// RUN:   | sort | uniq -c | FileCheck %s --match-full-lines --implicit-check-not={{.}}
// CHECK: 3 a 1023 1023
// CHECK: 3 b 1024 1024
// CHECK: 3 c 1025 1025
// CHECK: 4 d 2048 2048
// CHECK: 3 e 3000 3000
// CHECK: 3 f 5000 5000

#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

IPU_WORKER static void print(void *unused) {
  unsigned self = ipu_worker_id();
  int length = (int[]){1023, 1024, 1025, 2048, 3000, 5000}[self];
  char *line = memset(calloc(length + 1, 1), 'a' + self, length);
  for (int i = 0; i != length; ++i)
    putchar(line[i]);
  putchar('\n');
  fprintf(stderr, "%s\n", line);
  puts(line);
}

// A line that is never finished still comes out.
IPU_WORKER static void begin_line(void *unused) {
  char text[1024];
  if (ipu_worker_id() == 3)
    for (int i = 0; i != 2; ++i)
      fwrite(memset(text, 'd', sizeof text), 1, sizeof text, stdout);
}

int main(void) {
  ipu_run_all(print, NULL);
  ipu_run_all(begin_line, NULL);
  puts("");
}
