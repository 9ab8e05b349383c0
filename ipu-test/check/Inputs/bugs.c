#include <ipu.h>
#include <stdio.h>
#include <stdlib.h>

int counter;
float ratio = 1;

IPU_WORKER void count(void *unused) { ++counter; }

IPU_WORKER void divide(void *unused) {
  if (ipu_worker_id() == 4)
    ratio = ratio / (ipu_tile_id() != 2);
}

int main(int argc, char **argv) {
  int *early = calloc(4, sizeof *early);
  ipu_run_all(count, NULL);
  int *late = malloc(4);
  if (*late)
    early[0] = 1;
  ipu_run_all(divide, NULL);
  printf("%d in %llu cycles\n", counter + early[3], ipu_cycles());
  free(early);
  if (argc > 1)
    abort();
}
