# RUN: llvm-mc -mcpu=ipu21 -M no-aliases %s \
# RUN:   | FileCheck %s --match-full-lines --check-prefixes=FORM,BOTH
# RUN: llvm-mc -mcpu=ipu21 %s \
# RUN:   | FileCheck %s --match-full-lines --check-prefixes=ALIAS,BOTH

nop                 # FORM: setzi $m14, 0
                    # ALIAS: nop
fnop                # FORM: setzi $a13, 0
                    # ALIAS: fnop
zero $m1            # FORM: or $m1, $m15, $m15
                    # ALIAS: zero $m1
zero $a1            # FORM: or $a1, $a15, $a15
                    # ALIAS: zero $a1
mov $a2:3, $azeros  # FORM: or64 $a2:3, $a14:15, $a14:15
                    # ALIAS: zero $a2:3
mov $m1, $m2        # FORM: or $m1, $m2, 0
                    # ALIAS: mov $m1, $m2
mov $a1, $a2        # FORM: or $a1, $a2, 0
                    # ALIAS: mov $a1, $a2
mov $m1, $a2        # FORM: atom $m1, $a2
                    # ALIAS: mov $m1, $a2
mov $a0:1, $a2:3    # FORM: or64 $a0:1, $a2:3, $a14:15
                    # ALIAS: mov $a0:1, $a2:3
movnz $m0, $m1, $m2 # FORM: movz $m0, $m1, $m2
                    # ALIAS: movnz $m0, $m1, $m2
get $a0, 2          # FORM: uget $a0, 2
                    # ALIAS: get $a0, 2
put 2, $a0          # FORM: uput 2, $a0
                    # ALIAS: put 2, $a0
swap16 $m0, $m1     # FORM: roll16 $m0, $m1, $m1
                    # ALIAS: swap16 $m0, $m1
strap               # FORM: put 255, $m15
                    # ALIAS: strap

roll16 $a0, $a1, $a2     # BOTH: roll16 $a0, $a1, $a2
subs $m0, -1, $m1        # BOTH: sub $m0, -1, $m1
sub $m0, $m1, -32767     # BOTH: add $m0, $m1, 32767
ldconst $m0, 0xfffff     # BOTH: setzi $m0, 1048575
ldconst $a0, 0x3f800001  # BOTH-NEXT: setzi $a0, 1
                         # BOTH-NEXT: or $a0, $a0, 1065353216
ldconst $m0, -1          # BOTH-NEXT: setzi $m0, 1048575
                         # BOTH-NEXT: or $m0, $m0, 4293918720
ld128 $a0:3, $m0, (2)    # BOTH: ld128 $a0:3, $m0, $m15, 2
st32 $a0, $m0, $m1       # BOTH: st32 $a0, $m0, $m15, $m1
ld32 $m0, $m1, $azero, 1 # BOTH: ld32 $m0, $m1, $m15, 1
f16v4sisov2amp $a0:1, $a2:3, $a4:5, 1 # BOTH: f16v4sisoamp $a0:1, $a2:3, $a4:5, 1
