// An initialiser sees the input, and not the value in the source.
// RUN: clang++ -O2 -g %s -o %t
// RUN: printf '\x15\0\0\0' > %t.bin
// RUN: ipu-run --in gain=%t.bin %t | FileCheck %s
// CHECK: 21 42

#include <cstdio>

int gain = 1;
int twice = 2 * gain;

int main() { std::printf("%d %d\n", gain, twice); }
