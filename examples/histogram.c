// Counts samples into four bins. It has a bug, which docs/tutorial.md finds.

#include <assert.h>
#include <ipudef.h>
#include <stdio.h>

enum { Bins = 4, Samples = 5 };

struct Histogram {
  int bins[Bins];
  int total;
} histogram;

half samples[Samples] = {0.125, 0.5, 1, 0.75, 0.25};

int bin_of(half sample) { return sample * Bins; }

void count(half sample) {
  int bin = bin_of(sample);
  ++histogram.bins[bin];
}

int main(void) {
  for (int i = 0; i < Samples; ++i)
    count(samples[i]);
  histogram.total += Samples;
  assert(histogram.total == Samples);
  printf("%d samples, %d in the last bin\n", histogram.total,
         histogram.bins[Bins - 1]);
  return 0;
}
