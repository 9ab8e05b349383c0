// What the tile's runtime cannot check is refused.
// RUN: refuses() { not clang -c %s -o %t.o "$@" 2>&1; }
// RUN: refuses -fsanitize=undefined,address | FileCheck %s --check-prefix=ADDRESS
// RUN: refuses -fsanitize=function | FileCheck %s --check-prefix=FUNCTION
// RUN: refuses -fsanitize=undefined -fsanitize-recover=all | FileCheck %s --check-prefix=RECOVER
// RUN: refuses -fsanitize=undefined -fsanitize-minimal-runtime | FileCheck %s --check-prefix=MINIMAL
// RUN: clang -c %s -o %t.o -Werror -fsanitize=address -fno-sanitize=all

// ADDRESS: '-fsanitize=undefined,address' is not supported on Colossus: 'ipu-run --check' finds
// FUNCTION: unsupported option '-fsanitize=function'
// RECOVER: a finding always stops the tile
// MINIMAL: there is only one runtime

int number;
