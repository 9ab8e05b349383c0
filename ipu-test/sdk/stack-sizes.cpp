// DEF_STACK_USAGE takes a bare name, a string or a macro, and any constant.
// RUN: clang -Wall -Wextra -Werror -c %s -o %t.o
// RUN: llvm-readelf -S -W %t.o | FileCheck %s --check-prefix=SECTIONS
// RUN: clang -O2 -xc %s -o %t
// RUN: llvm-objdump -s %t | FileCheck %s

#include <poplar/StackSizeDefs.hpp>
#include <print.h>

#define DEPTH 3
#define ENTRY "puts"

// SECTIONS: .stack_sizes.override.main PROGBITS
// CHECK: .stack_sizes
// CHECK: e0808080 08
DEF_STACK_USAGE(DEPTH * 32u, main);
// SECTIONS: .stack_sizes.override."puts" PROGBITS
// CHECK: {{84 ?80 ?80 ?80 ?08}}
DEF_STACK_USAGE(sizeof(int), ENTRY);

int main(void) { return puts("") < 0; }
