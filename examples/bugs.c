// Counts the numbers of a ramp that are not 0, in six parts. It has three
// bugs, which docs/checkers.md finds.

#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>

enum { Workers = 6, Length = 24 };

int parts[Workers];
_Alignas(4) char done[Workers];

IPU_WORKER static void count(void *ramp) {
  unsigned self = ipu_worker_id();
  for (unsigned i = self; i <= Length; i += Workers)
    parts[self] += ((int *)ramp)[i] != 0;
  done[self] = 1;
}

int main(void) {
  int *ramp = malloc(Length * sizeof *ramp);
  for (int i = 0; i < Length; ++i)
    ramp[i] = i;
  ipu_run_all(count, ramp);

  int total;
  for (int i = 1; i < Workers; ++i)
    total += parts[i];
  if (total > Length)
    puts("too many");
  return 0;
}
