// RUN: clang++ -march=ipu21 -g %s -o %t.elf
// RUN: sed -n 's|^// DO: ||p' %s > %t.lldb
// RUN: %lldb %t.elf -o 'platform connect Sim21:tiles=1' -s %t.lldb | FileCheck %s

void look(int &seen) {
  __builtin_debugtrap();
}

int main() {
  for (int round = 1; round != 3; ++round)
    look(round);
}

// A replay stops once at each of the program's own traps.
// DO: run
// DO: continue
// DO: continue
// CHECK: exited with status = 0
// DO: ipu reverse continue
// CHECK: Reached the start of history.
// DO: continue
// DO: print seen
// CHECK: (int &) {{.*}}seen = 1
// DO: continue
// DO: print seen
// CHECK: (int &) {{.*}}seen = 2
// DO: continue
// CHECK: exited with status = 0

// A breakpoint's commands see the thread of the hit, and cannot move the device.
// DO: ipu reverse continue
// DO: breakpoint set -n look -C 'ipu origin seen' -C 'ipu reverse next'
// DO: continue
// CHECK:      tile 0, seen at {{.*}}: written by worker 0
// CHECK-NEXT:   in main at reverse-actions.cpp:10
// CHECK:      cannot move the whole device
// CHECK:      stop reason = breakpoint 1.1
// DO: breakpoint delete 1

// Nor can a hook, which would then set itself off again.
// DO: target stop-hook add -o 'ipu app next'
// DO: ipu reverse finish
// CHECK:      stop reason = reverse finish
// CHECK-NEXT: main at reverse-actions.cpp:11
// DO: stepi
// CHECK:      stop reason = instruction step into
