// The kernels of kernels.h, tuned. Like the C, they read nothing beyond their
// arrays, and round each operation as it does.

.allow_optimizations

.macro kernel name
        .globl \name\()_tuned
        .type \name\()_tuned, @function
\name\()_tuned:
.endm

// The additions have to stay in order, but the products come in pairs.
kernel dot
        { ld64step $a2:3, $m15, $m0+=, 1 ; zero $a0 }
        ld64step $a4:5, $m15, $m1+=, 1
        shr $m2, $m2, 1
        add $m2, $m2, -1
        { rpt $m2, 2 ; fnop }
        { ld64step $a2:3, $m15, $m0+=, 1 ; f32v2mul $a4:5, $a2:3, $a4:5 }
        { nop ; f32add $a0, $a0, $a4 }
        { ld64step $a4:5, $m15, $m1+=, 1 ; f32add $a0, $a0, $a5 }
        f32v2mul $a4:5, $a2:3, $a4:5
        f32add $a0, $a0, $a4
        { br $m10 ; f32add $a0, $a0, $a5 }

kernel scale
        ld64step $a2:3, $m15, $m1+=, 1
        { shr $m2, $m2, 1 ; f32v2mul $a4:5, $a0:B, $a2:3 }
        add $m2, $m2, -1
        { rpt $m2, 1 ; fnop }
        { ld64step $a2:3, $m15, $m1+=, 1 ; fnop }
        { st64step $a4:5, $m15, $m0+=, 1 ; f32v2mul $a4:5, $a0:B, $a2:3 }
        st64 $a4:5, $m0, $m15, 0
        br $m10

kernel axpy
        ld64step $a2:3, $m15, $m1+=, 1
        { ld64 $a4:5, $m0, $m15, 0 ; f32v2mul $a2:3, $a0:B, $a2:3 }
        shr $m2, $m2, 1
        add $m2, $m2, -1
        { rpt $m2, 2 ; fnop }
        { ld64step $a4:5, $m15, $m1+=, 1 ; f32v2add $a2:3, $a4:5, $a2:3 }
        { st64step $a2:3, $m15, $m0+=, 1 ; f32v2mul $a2:3, $a0:B, $a4:5 }
        { ld64 $a4:5, $m0, $m15, 0 ; fnop }
        f32v2add $a2:3, $a4:5, $a2:3
        st64 $a2:3, $m0, $m15, 0
        br $m10

// Four elements a turn, so that two pairs swap roles and nothing is copied.
kernel window_sum
        ld64step $a0:1, $m15, $m1+=, 1
        ld64step $a2:3, $m15, $m1+=, 1
        { shr $m2, $m2, 2 ; roll32 $a4:5, $a0:1, $a2:3 }
        { add $m2, $m2, -1 ; f32v2add $a4:5, $a0:1, $a4:5 }
        { rpt $m2, 5 ; fnop }
        { ld64step $a0:1, $m15, $m1+=, 1 ; f32v2add $a4:5, $a4:5, $a2:3 }
        { st64step $a4:5, $m15, $m0+=, 1 ; roll32 $a4:5, $a2:3, $a0:1 }
        { ld64step $a2:3, $m15, $m1+=, 1 ; f32v2add $a4:5, $a2:3, $a4:5 }
        { nop ; f32v2add $a4:5, $a4:5, $a0:1 }
        { st64step $a4:5, $m15, $m0+=, 1 ; roll32 $a4:5, $a0:1, $a2:3 }
        { nop ; f32v2add $a4:5, $a0:1, $a4:5 }
        { ld64 $a0:1, $m1, $m15, 0 ; f32v2add $a4:5, $a4:5, $a2:3 }
        { st64 $a4:5, $m0, $m15, 0 ; roll32 $a4:5, $a2:3, $a0:1 }
        f32v2add $a4:5, $a2:3, $a4:5
        f32v2add $a4:5, $a4:5, $a0:1
        st64 $a4:5, $m0, $m15, 1
        br $m10

// Bound by its arithmetic.
kernel cubic
        add $m11, $m11, -8
        st64 $a6:7, $m11, $m15, 0
        ld64step $a4:5, $m15, $m1+=, 1
        { shr $m2, $m2, 1 ; f32v2mul $a6:7, $a0:B, $a4:5 }
        add $m2, $m2, -1
        { rpt $m2, 5 ; fnop }
        { nop ; f32v2add $a6:7, $a1:B, $a6:7 }
        { nop ; f32v2mul $a6:7, $a6:7, $a4:5 }
        { nop ; f32v2add $a6:7, $a2:B, $a6:7 }
        { ld64step $a4:5, $m15, $m1+=, 1 ; f32v2mul $a6:7, $a6:7, $a4:5 }
        { nop ; f32v2add $a6:7, $a3:B, $a6:7 }
        { st64step $a6:7, $m15, $m0+=, 1 ; f32v2mul $a6:7, $a0:B, $a4:5 }
        f32v2add $a6:7, $a1:B, $a6:7
        f32v2mul $a6:7, $a6:7, $a4:5
        f32v2add $a6:7, $a2:B, $a6:7
        { ld64 $a6:7, $m11, $m15, 0 ; f32v2mul $a4:5, $a6:7, $a4:5 }
        { add $m11, $m11, 8 ; f32v2add $a4:5, $a3:B, $a4:5 }
        st64 $a4:5, $m0, $m15, 0
        br $m10

// Two rows at a time share each load of x.
kernel matrix_vector
        shl $m4, $m3, 2
        add $m3, $m3, -1
        shr $m5, $m3, 1
1:      { mov $m6, $m2 ; zero $a0:1 }
        ld32 $a3, $m4, $m1, 0
        ld32step $a2, $m15, $m1+=, 1
        ld32step $a4, $m15, $m6+=, 1
        { rpt $m3, 2 ; fnop }
        { ld32step $a4, $m15, $m6+=, 1 ; f32v2mul $a2:3, $a4:B, $a2:3 }
        { ld32 $a3, $m4, $m1, 0 ; f32v2add $a0:1, $a0:1, $a2:3 }
        { ld32step $a2, $m15, $m1+=, 1 ; fnop }
        { add $m1, $m1, $m4 ; f32v2mul $a2:3, $a4:B, $a2:3 }
        f32v2add $a0:1, $a0:1, $a2:3
        st32step $a0, $m15, $m0+=, 1
        st32step $a1, $m15, $m0+=, 1
        brnzdec $m5, 1b
        br $m10

kernel integer_sum
        mov $m2, $m0
        zero $m0
        { rpt $m1, 1 ; fnop }
        { ld32step $m3, $m15, $m2+=, 1 ; fnop }
        { add $m0, $m0, $m3 ; fnop }
        br $m10

kernel histogram
        { rpt $m2, 3 ; fnop }
        { ldz8step $m3, $m15, $m1+=, 1 ; fnop }
        { ld32 $m4, $m0, $m15, $m3 ; fnop }
        { add $m4, $m4, 1 ; fnop }
        { stm32 $m4, $m0, $m3 ; fnop }
        br $m10

kernel length
        zero $m1
1:      ldz8step $m2, $m0, $m1+=, 1
        brnz $m2, 1b
        add $m0, $m1, -1
        br $m10

kernel fast_dot
        { ld64step $a2:3, $m15, $m0+=, 1 ; zero $a0:1 }
        ld64step $a4:5, $m15, $m1+=, 1
        shr $m2, $m2, 1
        add $m2, $m2, -1
        { rpt $m2, 1 ; fnop }
        { ld64step $a2:3, $m15, $m0+=, 1 ; f32v2mul $a4:5, $a2:3, $a4:5 }
        { ld64step $a4:5, $m15, $m1+=, 1 ; f32v2add $a0:1, $a0:1, $a4:5 }
        f32v2mul $a4:5, $a2:3, $a4:5
        f32v2add $a0:1, $a0:1, $a4:5
        { br $m10 ; f32add $a0, $a0, $a1 }

// The first turn adds a product of zeros to the accumulators.
kernel half_dot
        { shr $m2, $m2, 2 ; setzi $a0, 8 }
        uput $FP_CLR, $a0
        zero $a0:1
        zero $a2:3
        { rpt $m2, 1 ; fnop }
        { ld64step $a0:1, $m15, $m0+=, 1 ; f16v4cmac $a0:1, $a2:3 }
        { ld64step $a2:3, $m15, $m1+=, 1 ; fnop }
        f16v4cmac $a0:1, $a2:3
        f32v2gina $a0:1, $a14:15, 0
        { br $m10 ; f32add $a0, $a0, $a1 }

kernel half_relu
        ld64step $a0:1, $m15, $m1+=, 1
        { shr $m2, $m2, 2 ; f16v4max $a2:3, $a0:1, $a14:15 }
        add $m2, $m2, -1
        { rpt $m2, 1 ; fnop }
        { ld64step $a0:1, $m15, $m1+=, 1 ; fnop }
        { st64step $a2:3, $m15, $m0+=, 1 ; f16v4max $a2:3, $a0:1, $a14:15 }
        st64 $a2:3, $m0, $m15, 0
        br $m10

// One instruction loads and stores, which faults if both are in one bank.
kernel scale_across_banks
        ld64step $a2:3, $m15, $m1+=, 1
        { ld64step $a2:3, $m15, $m1+=, 1 ; f32v2mul $a4:5, $a0:B, $a2:3 }
        tapack $m0:1, $m1, $m15, $m0
        shr $m2, $m2, 1
        add $m2, $m2, -2
        { rpt $m2, 0 ; fnop }
        { ldst64pace $a2:3, $a4:5, $m0:1+=, $m15, 0
          f32v2mul $a4:5, $a0:B, $a2:3 }
        { st64pace $a4:5, $m0:1+=, $m15, 0 ; f32v2mul $a4:5, $a0:B, $a2:3 }
        st64pace $a4:5, $m0:1+=, $m15, 0
        br $m10
