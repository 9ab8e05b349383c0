# compare.sh OUTPUT PERCENT FLAGS...
set -e
program=$1
export PERCENT=$2
shift 2
clang -march=ipu21 -g "$@" -O0 -ftrivial-auto-var-init=pattern -o "$program.plain"
clang -march=ipu21 -g -O2 "$@" -o "$program"
lldb -b --no-lldbinit "$program" -s "$(dirname "$0")/compare.lldb" > "$program.log"
cat "$program.log"
grep -q '^right: ' "$program.log"
