// An instruction that has been moved past an assignment does not show its line
// with the variables of its new place.

// RUN: %compare 45 %s
// RUN: %compare 45 %s -msupervisor

#define KEPT __attribute__((noinline))

volatile int sink, yes = 1;
int total, other, *volatile where = &other;

KEPT void sunk_from_loop(void) {
  int i;
  for (i = 10; i != 13; ++i) {
    sink = 0;
    total = 7;
  }
  sink = 1;
}

KEPT void hoisted_from_loop(int mask) {
  int state = 1;
  sink = 0;
  do {
    state = 2;
    sink = 1;
    sink = mask * mask;
  } while (!yes);
}

KEPT int loaded_early(void) {
  int state = 1;
  sink = total;
  if (yes)
    *where = 3;
  state = 2;
  sink = 2;
  return total;
}

KEPT void sunk_into_branch(int a, int b) {
  int state = 1;
  int product = a * b;
  sink = 0;
  state = 2;
  if (yes)
    sink = product;
}

KEPT void bump(int *number) { *number += 1; }

KEPT void past_a_call(int a, int b) {
  int number = 1;
  int product = a * b;
  bump(&number);
  if (yes)
    sink = product;
}

int main(void) {
  sunk_from_loop();
  hoisted_from_loop(yes);
  loaded_early();
  sunk_into_branch(yes, yes);
  past_a_call(yes, yes);
  return 0;
}
