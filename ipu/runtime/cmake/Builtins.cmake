# compiler-rt's routines for the arithmetic that a tile has no instruction for.

# support/divide.S has the plain names.
set(unchecked divdi3 udivdi3 moddi3 umoddi3)
list(TRANSFORM unchecked REPLACE ".+" "-D__\\0=__unchecked_\\0")

function(add_builtins flags)
  list(TRANSFORM ARGN REPLACE ".+" "${UPSTREAM}/compiler-rt/lib/builtins/\\0.c")
  # __SOFTFP__ chooses the conversions that work on integers alone.
  add_tile_objects(clang_rt.builtins SOURCES ${ARGN}
    FLAGS -O2 -w -D__SOFTFP__ -DCOMPILER_RT_HAS_FLOAT16 ${unchecked} ${flags})
endfunction()

# Workers have instructions for these, so the plain names are the supervisor's.
add_builtins(ONCE addsf3 subsf3 mulsf3 divsf3 comparesf2 extendhfsf2 truncsfhf2
  fixsfsi fixunssfsi floatsisf floatunsisf negsf2)

add_builtins(""
  absvdi2 absvsi2 adddf3 addvdi3 addvsi3 ashldi3 ashrdi3 bswapdi2 bswapsi2
  clzdi2 clzsi2 cmpdi2 comparedf2 ctzdi2 ctzsi2 divdc3 divdf3 divdi3 divmoddi4
  divmodsi4 divsc3 extendsfdf2 ffsdi2 ffssi2 fixdfdi fixdfsi fixsfdi fixunsdfdi
  fixunsdfsi fixunssfdi floatdidf floatdisf floatsidf floatundidf floatundisf
  floatunsidf fp_mode int_util lshrdi3 moddi3 muldc3 muldf3 muldi3 mulodi4
  mulosi4 mulsc3 mulvdi3 mulvsi3 negdf2 negdi2 negvdi2 negvsi2 paritydi2
  paritysi2 popcountdi2 popcountsi2 powidf2 powisf2 subdf3 subvdi3 subvsi3
  truncdfhf2 truncdfsf2 ucmpdi2 udivdi3 udivmoddi4 udivmodsi4 umoddi3)

# With these the library needs no other, and so serves under -nostdlib.
add_tile_objects(clang_rt.builtins FLAGS ${ours} SOURCES
  ${here}/support/compare.c
  ${here}/support/divide.S
  ${here}/support/overflow.S
  ${here}/support/stores.S
  ${here}/support/syscall.S
  ${here}/support/undefined.c)
add_tile_archive(clang_rt.builtins)
