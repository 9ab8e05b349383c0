// A variable does not show a value that the optimiser has left behind: one from
// a deleted loop, block, store or call, from code that runs early, or of an
// inverted test.

// RUN: %compare 40 %s

#define KEPT __attribute__((noinline))

volatile int sink, yes = 1;
int total;

KEPT void deleted_loop(int n) {
  int state = 1;
  sink = 0;
  for (int i = 0; i < n; ++i) {
    state = 2;
    if (i == 1)
      state = 3;
  }
  sink = 1;
}

KEPT void early_step(void) {
  int i = 0;
  for (;;) {
    sink = 0;
    if (yes)
      break;
    ++i;
  }
  sink = 1;
}

KEPT void early_operand(int a, int b) {
  int state = 1;
  sink = 0;
  if (a && (state = 2, b))
    sink = 1;
  sink = 2;
}

KEPT void deleted_cases(int a) {
  int state = 1;
  sink = 0;
  switch (a) {
  case 1:
    state = 2;
    break;
  case 2:
    state = 3;
    break;
  }
  sink = 1;
}

KEPT void deleted_store(void) {
  int numbers[3] = {1, 2, 3};
  sink = numbers[yes];
  numbers[yes] = 7;
  sink = 1;
  sink = 2;
}

static void set(int *numbers) { numbers[yes] = 7; }

KEPT void deleted_slot(void) {
  int numbers[2];
  numbers[0] = 1;
  numbers[1] = 2;
  sink = 0;
  set(numbers);
  sink = 1;
}

KEPT static void fill(int *numbers, int count, int value) {
  for (int i = 0; i < count; ++i)
    numbers[i] = value;
}

KEPT void deleted_call(void) {
  int numbers[3] = {1, 2, 3};
  sink = numbers[yes];
  fill(numbers, 3, 7);
  sink = 1;
  sink = 2;
}

KEPT void deleted_second_call(void) {
  int numbers[3];
  fill(numbers, 3, 5);
  sink = numbers[yes];
  fill(numbers, 3, 7);
  sink = 1;
  sink = 2;
}

KEPT void overwritten_call(void) {
  int numbers[3] = {1, 2, 3};
  sink = numbers[yes];
  fill(numbers, 3, 7);
  sink = 1;
  __builtin_memset(numbers, 0, sizeof numbers);
  sink = numbers[yes];
}

KEPT void overwritten_store(void) {
  int numbers[3] = {1, 2, 3};
  sink = numbers[yes];
  numbers[yes] = 7;
  sink = 1;
  __builtin_memset(numbers, 0, sizeof numbers);
  sink = numbers[yes];
}

static void test(int a) {
  int differs = a != 5;
  if (differs)
    sink = 0;
  else
    total = 1;
  sink = 1;
}

KEPT void inverted(void) { test(3); }

int main(void) {
  deleted_loop(yes + 2);
  early_step();
  early_operand(!yes, yes);
  deleted_cases(yes);
  deleted_store();
  deleted_slot();
  deleted_call();
  deleted_second_call();
  overwritten_call();
  overwritten_store();
  inverted();
  return 0;
}
