// A variable does not keep an old value when the optimiser folds away the block
// that assigns it, when its new value is the address of a global, or at a label.

// RUN: %compare 60 %s
// RUN: %compare 60 %s -msupervisor

#define KEPT __attribute__((noinline))

volatile int sink, yes = 1;
int first, second;

KEPT void branch(void) {
  int state = 1;
  sink = 0;
  if (yes)
    state = 2;
  sink = 1;
  if (yes) {
    state = 3;
    first = 4;
  }
  sink = 2;
}

KEPT void loops(void) {
  int i, small[3];
  for (i = 0; i < 3; ++i)
    small[i] = 7;
  for (i = 0; i < 1; ++i)
    small[i] = 8;
  sink = small[0];
  sink = small[2];
}

KEPT void address(void) {
  int *pointer = 0;
  sink = 0;
  pointer = &second;
  sink = 1;
  sink = 2;
}

KEPT void label(void) {
  int tries = 1;
  sink = 0;
  tries = 2;
again:
  sink = 1;
  if (!yes)
    goto again;
}

KEPT void escape(int *number) { sink = *number; }

KEPT void through_pointer(void) {
  int number = 1, *pointer = &number;
  escape(pointer);
  *pointer = 5;
  sink = 1;
  sink = 2;
}

int main(void) {
  branch();
  loops();
  address();
  label();
  through_pointer();
  return 0;
}
