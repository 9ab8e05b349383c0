// DEFINE: %{run} = sh -c 'ipu-run "$@" 2>&1; echo "exit code $?"' ipu-run
// RUN: %assemble %s -Wl,-e,arguments -o %t.elf
// RUN: %{run} %t.elf --merge 'b c' | FileCheck %s --check-prefix=ARGUMENTS
// RUN: %assemble %s -Wl,-e,bad_write -o %t.elf
// RUN: %{run} %t.elf | FileCheck %s --check-prefix=WRITE
// RUN: %assemble %s -Wl,-e,worker_exit -o %t.elf
// RUN: %{run} %t.elf | FileCheck %s --check-prefix=WORKER
// RUN: %assemble %s -Wl,-e,aborts -o %t.elf
// RUN: %{run} %t.elf | FileCheck %s --check-prefix=ABORT
// RUN: %assemble %s -Wl,-e,unknown -o %t.elf
// RUN: %{run} %t.elf | FileCheck %s --check-prefix=UNKNOWN
// RUN: %assemble %s -Wl,-e,large_status -o %t.elf
// RUN: %{run} %t.elf | FileCheck %s --check-prefix=LARGE

#include "tile.inc"

words buffer, 256

	.supervisor
// ARGUMENTS: {{^}}b cexit code 3{{$}}
function arguments
	setzi $m0, 2
	setzi $m1, buffer
	setzi $m2, 1024
	trap 1
	mov $m7, $m0
	ld32 $m2, $m1, 2
	setzi $m0, 1
	setzi $m1, 1
	setzi $m3, 3
	trap 1
	mov $m1, $m7
	exit

// WRITE: {{^}}exit code 255{{$}}
function bad_write
	setzi $m0, 1
	setzi $m1, 1
	setzi $m2, buffer
	ldconst $m3, 0xffffffff
	trap 1
	mov $m1, $m0
	exit

// Exit on a worker ends only that worker.
// WORKER: {{^}}exit code 5{{$}}
function worker_exit
	setzi $m0, 1f
	runall $m0, $mzero, 0
	sync 2
	setzi $m1, 5
	exit
1:	setzi $m1, 9
	exit

// ABORT: supervisor: abort: no \x1b[1mway
// ABORT: exit code 134
function aborts
	setzi $m0, 5
	setzi $m1, message
	trap 1

// UNKNOWN: PBRK1: unknown system call 77
// UNKNOWN: exit code 134
function unknown
	setzi $m0, 77
	trap 1

// LARGE: exit code 1{{$}}
function large_status
	setzi $m1, 256
	exit

	.section .rodata
message: .asciz "no \033[1mway\n"
