#!/bin/bash
set -u
examples=$1/examples runtime=$1/ipu-test/runtime

# clean DEVICE ARGUMENTS COMPILER-OPTION...
clean() {
  local run=(ipu-run --stats --device "$1") compiler=clang arguments
  read -ra arguments <<< "$2"
  shift 2
  [[ $* == *.cpp* ]] && compiler=clang++
  $compiler -march=ipu21 -g -w "$@" -o a.elf || exit
  "${run[@]}" a.elf "${arguments[@]}" > plain 2>&1
  echo "status $?" >> plain
  "${run[@]}" --check a.elf "${arguments[@]}" > checked 2>&1
  echo "status $?" >> checked
  grep -av 'warning: .* is unavailable' checked | diff -a plain - ||
    { echo "that was $*"; failed=1; }
}

failed=0
one=Sim21:tiles=1 model=IpuModel21:tiles=1
clean Sim21:tiles=4 "" -nostdlib "$examples/squares.S"
for level in -O0 -O2; do
  clean $one "" $level "$examples/histogram.c"
  for name in heat mean ring; do
    clean Sim21:tiles=4 "" $level -msupervisor "$examples/$name.c"
  done
  clean $one "" $level -msupervisor "$runtime/workers.c"
  clean $one "" $level -fno-builtin "$runtime/library.c"
done
clean $model "" -O2 -msupervisor "$runtime/workers.c"
clean $one "$(seq -s " " 1000)" "$runtime/arguments.c"
clean $one "" -O2 -msupervisor "$runtime/classes.cpp"
clean Sim21:ipus=2,tiles=5 5 -O1 -msupervisor "$runtime/exchange.c"
clean $one exit -msupervisor "$runtime/exit.c"
clean $one assert "$runtime/failures.c"
clean $one "" -O1 "$runtime/fma.c"
clean $model "" -O2 -msupervisor "$runtime/formats.c"
clean $one "" -msupervisor "$runtime/full-heap.c"
clean $one "" "$runtime/hello.c"
clean $one "" -O1 "$runtime/helpers.c"
clean $one "" -msupervisor "$runtime/long-lines.c"
clean $one "" -fno-builtin "$runtime/math.c"
clean Sim21:ipus=2,tiles=2 "" -msupervisor "$runtime/tiles.c"
exit $failed
