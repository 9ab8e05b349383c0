// .loc_second gives the second word of a bundle a row in the line table.
// RUN: llvm-mc -filetype=obj %s | llvm-dwarfdump --debug-line - | FileCheck %s
// RUN: llvm-mc %s | FileCheck %s --check-prefix=TEXT
// RUN: not llvm-mc --defsym BAD=1 %s 2>&1 | FileCheck %s --check-prefix=BAD

	.file 1 "a.c"
	.file 2 "a.h"
	.loc 1 10 3
	.loc_second 2 20 5
	{ add $m0, $m0, 1 ; f32add $a0, $a0, $a0 }
	br $m10
// TEXT: .loc_second 2 20 5
// CHECK:      0x0000000000000000 10 3 1
// CHECK-NEXT: 0x0000000000000004 20 5 2
// CHECK-NEXT: 0x0000000000000008 10 3 1

.ifdef BAD
	.loc_second 3 1 1
// BAD: [[@LINE-1]]:14: error: no '.file' directive has this number
	.loc_second 1 1
// BAD: [[@LINE-1]]:17: error: expected a column
	.loc_second 1 1 70000
// BAD: [[@LINE-1]]:14: error: the line or the column is too large
.endif
