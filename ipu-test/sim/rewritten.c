// Nothing is left of an instruction that has been overwritten: here, that the
// second half of a bundle had a result.
// RUN: clang -O2 %s -o %t
// RUN: ipu-run --device Sim21:tiles=1,jit=eager %t

extern volatile unsigned site[], other[];
unsigned loop(unsigned turns);

__asm__(".text\n"
        ".p2align 3\n"
        "loop:  setzi $a2, 7\n"
        "       setzi $a0, 0\n"
        "site:  { nop; or $a2, $a0, $a0 }\n"
        "       brnzdec $m0, site\n"
        "       mov $m0, $a2\n"
        "       br $lr\n"
        ".p2align 3\n"
        "other: { nop; uput $TAS, $a0 }\n");

int main(void) {
  site[1] = other[1];
  return loop(5000) != 7;
}
