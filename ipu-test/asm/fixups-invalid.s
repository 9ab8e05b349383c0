# RUN: not llvm-mc -filetype=obj %s 2>&1 >/dev/null \
# RUN:   | FileCheck %s --implicit-check-not=error:

# CHECK: :[[#@LINE+1]]:1: error: value 65537 is not in the range [0, 65535]
cmpult $m0, $m0, big
# CHECK: :[[#@LINE+1]]:1: error: value -65537 is not in the range [0, 1048575]
setzi $m0, -big
# CHECK: :[[#@LINE+1]]:1: error: value 65537 is not a multiple of 4
bri big
# CHECK: :[[#@LINE+1]]:8: error: value 65537 is not in the range [0, 65535]
.short big
# CHECK: :[[#@LINE+1]]:7: error: Colossus has no PC-relative relocation
.long elsewhere - .
.set big, 65537
