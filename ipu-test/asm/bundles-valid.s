# RUN: llvm-mc -show-encoding -output-asm-variant=1 %s | FileCheck %s
# RUN: llvm-mc %s | FileCheck %s --check-prefix=LINES --match-full-lines

{ nop ; fnop }
# CHECK: { nop ; fnop } # encoding: [0x00,0x00,0xe0,0x99,0x00,0x00,0xd0,0x9a]
# LINES:      {
# LINES-NEXT:   nop
# LINES-NEXT:   fnop
# LINES-NEXT: }

{
  sub $m0, $m0, 1; // A comment.
  not $a0, $a1;    /* Another. */
}
# CHECK: { add $m0, $m0, -1 ; not $a0, $a1 }

{setzi $m0, 1;setzi $a0, 2} {br $lr
zero $a0:1}
# CHECK: { setzi $m0, 1 ; setzi $a0, 2 }
# CHECK: { br $m10 ; zero $a0:1 }

.macro clear reg
  zero \reg
.endm
{
.if 0
  nop
.else
  clear $m1
.endif
  clear $a1
}
# CHECK: { zero $m1 ; zero $a1 }

.macro wrap open, close, last
  \open
  zero $m2
  \last
  \close
.endm
wrap "{", "}", fnop
# CHECK: { zero $m2 ; fnop }

.allow_optimizations
{ zero $a3 ; zero $m3 }
# CHECK: { zero $m3 ; zero $a3 }
