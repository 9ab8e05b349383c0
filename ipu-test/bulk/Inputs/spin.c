#include <unistd.h>

volatile unsigned count;

__attribute__((noinline)) void turn(void) { ++count; }

int main(void) {
  write(1, "started\n", 8);
  for (;;)
    turn();
}
