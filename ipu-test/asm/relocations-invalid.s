# RUN: not llvm-mc -filetype=obj %s 2>&1 >/dev/null \
# RUN:   | FileCheck %s --implicit-check-not=error:

# CHECK: :[[#@LINE+1]]:8: error: unknown modifier; expected @relative@16@s2, @abs18@s2, @abs19@s2 or @abs21
.long f@got
# CHECK: :[[#@LINE+1]]:7: error: @relative@16@s2 needs an item of at least 2 bytes
.byte f@relative@16@s2
# CHECK: :[[#@LINE+1]]:8: error: @abs21 needs an item of at least 4 bytes
.short f@abs@21
# CHECK: :[[#@LINE+1]]:12: error: expected a symbol without @abs21, which does not fit this field
setzi $m0, f@abs21
# CHECK: :[[#@LINE+1]]:15: error: expected an $m register, a constant in
add $m0, $m0, f
.supervisor
# CHECK: :[[#@LINE+1]]:18: error: expected a constant in [0, 65535], not a symbol
runall $m0, $m0, f
