// RUN: clang -### -g -march=ipu21 %s 2>&1 | FileCheck %s
// CHECK: "-mrelocation-model" "static" "-mframe-pointer=none"
// CHECK-SAME: "-target-cpu" "ipu21" "-target-feature" "+worker"
// CHECK-SAME: "-dwarf-version=4"
// CHECK-SAME: "-ffunction-sections" "-fdata-sections"
// CHECK: bin/ld.lld" {{.*}}crt0.o" {{.*}}"-lipu" "-lclang_rt.builtins" "-lm" "-lc"

// RUN: clang -### -fno-omit-frame-pointer -fno-function-sections -nostdlib %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OVERRIDE --implicit-check-not=function-sections \
// RUN:     --implicit-check-not=crt0 --implicit-check-not='"-l'
// OVERRIDE: "-mframe-pointer=all"

// RUN: not clang -c -march=ipu3 %s 2>&1 | FileCheck %s --check-prefix=CPU
// CPU: error: unknown CPU in '-march=ipu3'; the CPUs are ipu1, ipu2, ipu21

// RUN: not clang -c -msupervisor -mworker %s 2>&1 | FileCheck %s --check-prefix=MODES
// MODES: error: '-mworker' and '-msupervisor' name two execution modes

// RUN: for option in -fPIC -fpie -shared -pie -fexceptions -frtti -pthread -pg --coverage; do \
// RUN:   not clang $option %s 2>&1 | FileCheck %s --check-prefix=REFUSED -DOPTION=$option || exit; \
// RUN: done
// REFUSED: error: '[[OPTION]]' is not supported on Colossus:
// RUN: clang -fsyntax-only -Werror -fPIC -fno-PIC -fstack-check %s

// RUN: not clang --sysroot=%t.none %s 2>&1 | FileCheck %s --check-prefix=RUNTIME
// RUNTIME: error: cannot find the runtime's '{{.*}}crt0.o'

// The host's headers are never found.
#if __has_include(<linux/types.h>)
#error
#endif
