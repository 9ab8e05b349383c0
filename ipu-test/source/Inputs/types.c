// Passes a value of every type to a function, and gets it back.

#include "types.h"

#define GLOBAL(type, name, ...) type global_##name = __VA_ARGS__;
TYPES(GLOBAL)

volatile int calls;

#define SAME(type, name, ...)                                                  \
  __attribute__((noinline)) type same_##name(type name) {                      \
    ++calls;                                                                   \
    return name;                                                               \
  }
TYPES(SAME)

int main(void) {
#define COPY(type, name, ...) global_##name = same_##name(global_##name);
  TYPES(COPY)
  return 0;
}
