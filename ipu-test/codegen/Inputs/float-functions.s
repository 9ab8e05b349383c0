  .worker
  .globl twice, bundled, jumps, root, __supervisor_negate

twice:
  f32add $a0, $a0, $a0
  br $lr

  .p2align 3
bundled:
  { br $lr; f32add $a0, $a0, $a0 }

jumps:
  bri twice

root:
  bri sqrtf

__supervisor_negate:
  or $m1, $mzero, 0x80000000
  xor $m0, $m0, $m1
  br $lr
