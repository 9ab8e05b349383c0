// A variable whose address is taken is right, in memory or out of it.

// RUN: %compare 60 %s
// RUN: %compare 60 %s -msupervisor

#define KEPT __attribute__((noinline))

struct Range {
  int low, high;
  short count;
};

int numbers[] = {4, -2, 9, 7, -6, 1};
volatile int sink, six = 6;

KEPT void escape(void *address) { sink = *(int *)address; }

static void add_up(int *total, int n) {
  for (int i = 0; i < n; ++i)
    *total += numbers[i];
}

static void widen(struct Range *range, int value) {
  if (value < range->low)
    range->low = value;
  if (value > range->high)
    range->high = value;
  ++range->count;
}

KEPT int promoted(int n) {
  int total = 0;
  add_up(&total, n);
  sink = total;
  struct Range range = {0, 0, 0};
  for (int i = 0; i < n; ++i)
    widen(&range, numbers[i]);
  sink = range.high - range.low;
  return range.count;
}

KEPT int in_memory(int n) {
  int dead = 1;
  sink = n;
  dead = n + 2;
  escape(&dead);
  struct Range range = {n, 5, 1};
  sink = n;
  range.high = n * 3;
  escape(&range);
  int squares[4] = {0};
  for (int i = 0; i < 4; ++i)
    squares[i] = n * i;
  escape(squares);
  range.low = 8;
  sink = range.low;
  return dead + squares[2];
}

int main(void) {
  sink = promoted(six);
  sink = in_memory(six);
  return 0;
}
