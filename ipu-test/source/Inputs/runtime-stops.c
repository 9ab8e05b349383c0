#include <ipu.h>

long long wide(void) { return 1LL << 40; }
int twice(int x) { return 2 * x; }
int apply(int (*function)(int)) { return function(21); }

int main(int argc, char **argv) {
  ipu_sync();
  long long value = wide();
  __builtin_debugtrap();
  if (argc > 1)
    for (;;)
      ++value;
  __builtin_trap();
}
