// out[i] = list[row][i] + bias[0], except that the last element is the number
// of rows. It takes the records apart by hand.

#if __IPU_ARCH_VERSION__ == 1
#define ROW 6
#else
#define ROW 8
#endif
#define BIAS (ROW + 2)
#define OUT ((BIAS + 2 + 3) / 4 * 4)

  .section .text.__runCodelet_Kernel, "ax", @progbits
  .globl __runCodelet_Kernel
  .type __runCodelet_Kernel, @function
  .p2align 2
  .worker
__runCodelet_Kernel:
  ld32 $m0, $mvertex_base, $mzero, 0
  ldz16 $m2, $mvertex_base, $mzero, ROW / 2
#if __IPU_ARCH_VERSION__ == 1
  shr $m7, $m0, 20
  shl $m0, $m0, 12
  shr $m0, $m0, 12
  ldz16 $m1, $mvertex_base, $mzero, 2
  shl $m1, $m1, 2
  setzi $m3, 0x40000
  ld32 $m2, $m1, $m3, $m2
  shl $m2, $m2, 14
  shr $m2, $m2, 14
#else
  ld32 $m1, $mvertex_base, $mzero, 1
  shr $m7, $m0, 24
  shl $m7, $m7, 8
  shr $m3, $m1, 24
  or $m7, $m7, $m3
  shl $m0, $m0, 8
  shr $m0, $m0, 8
  shl $m1, $m1, 8
  shr $m1, $m1, 8
  ld32 $m2, $m1, $mzero, $m2
  shl $m2, $m2, 13
  shr $m2, $m2, 11
#endif
  add $m0, $m0, $m2
  ldz16 $m1, $mvertex_base, $mzero, BIAS / 2
  shl $m1, $m1, 4
  ld32 $m1, $m1, $mzero, 0
  ld32 $m2, $mvertex_base, $mzero, OUT / 4
  shr $m3, $m2, 20
  shl $m2, $m2, 12
  shr $m2, $m2, 12
  add $m3, $m3, -2
1:
  ld32step $m4, $mzero, $m0+=, 1 // LOAD
  add $m4, $m4, $m1
  st32step $m4, $mzero, $m2+=, 1
  brnzdec $m3, 1b
  st32 $m7, $m2, $mzero, 0 // LAST
  exitz $mzero
  .size __runCodelet_Kernel, . - __runCodelet_Kernel
