# RUN: not llvm-mc %s 2>&1 >/dev/null \
# RUN:   | FileCheck %s --implicit-check-not=error:

# CHECK: :[[#@LINE+1]]:1: error: a bundle holds 2 instructions, not 0
{}
# CHECK: :[[#@LINE+1]]:1: error: a bundle holds 2 instructions, not 1
{ nop }
# CHECK: :[[#@LINE+1]]:16: error: a bundle holds 2 instructions, not 3
{ nop ; fnop ; fnop }
# CHECK: :[[#@LINE+1]]:1: error: '}' outside a bundle
}
# CHECK: :[[#@LINE+1]]:9: error: '{' inside a bundle
{ nop ; { nop ; fnop }
# CHECK: :[[#@LINE+1]]:3: error: a bundle must start with a main instruction, but this one is aux
{ fnop ; nop }
# CHECK: :[[#@LINE+1]]:9: error: a bundle must end with an aux instruction, but this one is main
{ nop ; nop }
# CHECK: :[[#@LINE+1]]:3: error: this instruction cannot be in a bundle
{ exitz $m0 ; fnop }
# CHECK: :[[#@LINE+1]]:24: error: both instructions of the bundle write $a1
{ ld64 $a0:1, $m0, 0 ; setzi $a1, 0 }
# CHECK: :[[#@LINE+1]]:23: error: both instructions of the bundle write $a15
{ ld32 $a15, $m0, 0 ; zero $a14:15 }
# CHECK: :[[#@LINE+1]]:3: error: 'ldconst' may take two instructions, so cannot be in a bundle
{ ldconst $m0, 1 ; fnop }

## One mistake is one error, wherever it is in the bundle.
# CHECK: :[[#@LINE+1]]:3: error: unknown instruction
{ bad $m0 ; fnop }
# CHECK: :[[#@LINE+1]]:9: error: unknown instruction
{ nop ; bad $a0 }
# CHECK: :[[#@LINE+1]]:18: error: expected an $a register
{ nop ; not $a0, $m0 }

.warn_on_invalid_bundles
# CHECK: :[[#@LINE+1]]:9: warning: a bundle must end with an aux instruction
{ nop ; nop }
.error_on_invalid_bundles
# CHECK: :[[#@LINE+1]]:9: error: a bundle must end with an aux instruction
{ nop ; nop }

# CHECK: :[[#@LINE+1]]:1: error: this bundle has no closing '}'
{ nop ; fnop
