# RUN: llvm-mc -mcpu=ipu21 %s | FileCheck %s --match-full-lines

## Register names.
add $bp, $fp, $lr                     # CHECK: add $m8, $m9, $m10
add $sp, $mworker_base, $mvertex_base # CHECK: add $m11, $m12, $m13
ld32 $azero, $mzero, $m0, 0           # CHECK: ld32 $a15, $m15, $m0, 0
and64 $ap0, $ap6, $azeros             # CHECK: and64 $a0:1, $a12:13, $a14:15
and64 $ap7, $ap14, $ap15              # CHECK: and64 $a14:15, $a14:15, $a14:15
f32v4acc $aq2                         # CHECK: f32v4acc $a8:11
f32v4acc $aq15                        # CHECK: f32v4acc $a12:15
not64 $a4: 5, $a0:1                   # CHECK: not64 $a4:5, $a0:1
ADD $m0, $m1, $m2                     # CHECK: add $m0, $m1, $m2

## Marks.
ld32step $m1, $mzero, $m0 +=, -128    # CHECK: ld32step $m1, $m15, $m0+=, -128
ldd16a32 $a0, $m1 ++, $m2, $sp@       # CHECK: ldd16a32 $a0, $m1++, $m2, $m11@
stm32step $m0, $m1+=, $m2             # CHECK: stm32step $m0, $m1, $m2
f32v2add $a0:1, $a2:BL, $a4:5         # CHECK: f32v2add $a0:1, $a2:B, $a4:5
f16v2add $a0, $a2:B, $a4              # CHECK: f16v2add $a0, $a2:BL, $a4

## Immediates.
add $m0, $m0, (1 + 2) * 3             # CHECK: add $m0, $m0, 9
and $m0, $m0, 0b101                   # CHECK: and $m0, $m0, 5
or $m0, $m0, -0x100000                # CHECK: or $m0, $m0, 4293918720
.set four, 4
bri four                              # CHECK: bri 0x10
setzi $m0, $unknown                   # CHECK: setzi $m0, {{.*}}$unknown{{.*}}

## Half literals.
setzi $a0, 1.0h                       # CHECK: setzi $a0, 15360
setzi $a0, -2.0h                      # CHECK: setzi $a0, 49152
setzi $a0, 6.10352e-5h                # CHECK: setzi $a0, 1024
setzi $a0, infh                       # CHECK: setzi $a0, 31744
ldconst $a0, -infh                    # CHECK: setzi $a0, 64512
.half 0.5h, 7                         # CHECK: .short 14336
                                      # CHECK: .short 7

## Control register names are constants.
get $m0, $WSR                         # CHECK: get $m0, 1
uput $FP_SCL, $a0                     # CHECK: put 10, $a0
add $m0, $m0, -$COUNT_L + ($TAS << 1) # CHECK: add $m0, $m0, -80
.supervisor
put $CR, $m0                          # CHECK: put 2, $m0
ld64putcs $CWEI_15_3                  # CHECK: ld64putcs 63

.allow_invalid_execution_mode
get $a0, $FP_CTL                      # CHECK: get $a0, 2
.allow_invalid_operands
not64 $a1:2, $a2:3                    # CHECK: not64 $a0:1, $a2:3
f32v4acc $a6:9                        # CHECK: f32v4acc $a4:7
bri -1                                # CHECK: bri 0x1ffffc
