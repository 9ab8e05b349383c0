// A builtin that cannot be compiled is an error at its line, at every level.
// RUN: for level in -O0 -O2; do not clang $level -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error: || exit; done
// RUN: not clang -DSOURCE -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=SOURCE

#if !__has_builtin(__builtin_ipu_f16v4cmac) || __has_builtin(__builtin_ipu_f16sigm)
#error "__has_builtin is wrong"
#endif

#define MODE(name) __attribute__((target(name)))

MODE("supervisor") void supervisor(void) {
  // CHECK: errors.c:[[#@LINE+1]]:3: error: '__builtin_ipu_urand32' needs 'worker' code, but this function is 'supervisor' code
  __builtin_ipu_urand32();
  // CHECK: errors.c:[[#@LINE+1]]:9: error: '__builtin_ipu_f32max' needs 'worker' code
  (void)__builtin_ipu_f32max(1, 2);
}

MODE("both") unsigned both(void) {
  // CHECK: errors.c:[[#@LINE+1]]:10: error: '__builtin_ipu_get_worker_id' needs 'worker' code, but this function is 'both' code
  return __builtin_ipu_get_worker_id() +
         // CHECK: errors.c:[[#@LINE+1]]:10: error: '__builtin_ipu_get_scount_l' needs 'supervisor' code, but this function is 'both' code
         __builtin_ipu_get_scount_l();
}

unsigned worker(unsigned index) {
  // CHECK: errors.c:[[#@LINE+1]]:3: error: '__builtin_ipu_put' needs a constant from 0 to 255 as its last argument
  __builtin_ipu_put(1, 256);
#ifdef SOURCE
  // SOURCE: errors.c:[[#@LINE+1]]:3: error: argument to '__builtin_ipu_uget' must be a constant integer
  __builtin_ipu_uget(index);
  // SOURCE: errors.c:[[#@LINE+1]]:{{.*}} error: too few arguments
  __builtin_ipu_roll8l(index);
  // SOURCE: errors.c:[[#@LINE+1]]:{{.*}} error: builtin functions must be directly called
  (void)&__builtin_ipu_swap8;
#endif
  // CHECK: errors.c:[[#@LINE+1]]:10: error: '__builtin_ipu_get_tile_id' needs 'supervisor' code, but this function is 'worker' code
  return __builtin_ipu_get_tile_id();
}

MODE("worker") __attribute__((always_inline)) static unsigned draw(void) {
  // CHECK: errors.c:[[#@LINE+1]]:10: error: '__builtin_ipu_urand32' needs 'worker' code, but this function is 'supervisor' code
  return __builtin_ipu_urand32();
}
MODE("supervisor") unsigned forced(void) { return draw(); }
