// With an argument, it never stops printing.
#include <ipu.h>
#include <stdio.h>

volatile int flag;

int main(int argc, char **argv) {
  printf("held back\n");
  ipu_sync();
  fprintf(stderr, "ready\n");
  while (!flag)
    if (argc > 1)
      puts(argv[1]);
}
