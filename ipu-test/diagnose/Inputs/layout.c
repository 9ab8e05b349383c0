#include <ipu.h>

IPU_INTERLEAVED int table[256];

int main(void) { return table[1]; }
