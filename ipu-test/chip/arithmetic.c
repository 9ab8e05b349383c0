// RUN: clang -march=ipu21 -g %s -o %t.elf
// RUN: %lldb %t.elf -b -o 'command script import %S/Inputs/arithmetic.py' \
// RUN:   -o 'tbreak probe' -o run \
// RUN:   -o 'script arithmetic.compare(lldb.debugger, 200)' | FileCheck %s
// CHECK: they agree, and most have values

_Bool flag = 1;
char letter = -100;
unsigned char byte = 200;
short little = -30000;
int word = 2147483647, cells[4] = {5, 0, -1, -2147483647 - 1};
unsigned natural = 4000000000u;
long long wide = -5000000000;
unsigned long long huge = -3;
__fp16 small = 0.333;
float single = 1e-40f;
double real = -2.5e10;
struct {
  char outer;
  unsigned short inner;
} record = {1, 65535};

void done(void) {}
void probe(int local) { done(); }

int main(void) {
  for (;;)
    probe(17);
}
