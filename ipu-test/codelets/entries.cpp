// RUN: clang -march=ipu21 -O2 -Wall -Werror -c %s -o %t.o
// RUN: llvm-nm --defined-only %t.o | grep runCodelet | LC_ALL=C sort -k 3 \
// RUN:   | FileCheck %s --match-full-lines --implicit-check-not=runCodelet
// RUN: llvm-objdump -d --section=.text.__runCodelet_Private %t.o | FileCheck %s --check-prefix=CODE
// RUN: llvm-readelf -p .colossus.vertices %t.o | FileCheck %s --check-prefix=RECORD

#include <poplar/HalfFloat.hpp>
#include <poplar/Vertex.hpp>
using namespace poplar;

// A base with no compute has no entry, and lends its fields.
struct Fields : Vertex { Input<float> a; };
// CHECK: {{0+}} T __runCodelet_Derived
// RECORD: "constraints":["elem(*a) != elem(*b)","elem(*b) != elem(*c)"],"entry":"__runCodelet_Derived"
// RECORD-SAME: "name":"a","offset":0,{{.*}}"name":"b","offset":4,{{.*}}"name":"c","offset":8,
struct [[poplar::constraint("elem(*a) != elem(*b)", "elem(*b) " "!= elem(*c)")]] Derived : Fields {
  Output<float> b, c;
  void compute() { *b = *c = a; }
};

// CHECK: {{0+}} T __runCodelet_Either___false
// CHECK: {{0+}} T __runCodelet_Either___true
template <bool All> struct Either : std::conditional_t<All, MultiVertex, Vertex> {
  void compute();
  void compute(unsigned);
};
template <> void Either<false>::compute() {}
template <> void Either<true>::compute(unsigned) {}
template struct Either<false>;
template struct Either<true>;

// CHECK: {{0+}} T __runCodelet_Private
// CODE: $m13
// CODE: exitnz
class WORKER_ALIGN Private : Vertex {
  const unsigned limit;
  Private();
  bool compute() { return limit != 0; }
};

// CHECK: {{0+}} T __runCodelet_Small___4_65
template <uint8_t, char> struct Small : Vertex { void compute() {} };
template struct Small<4, 'A'>;

// CHECK: {{0+}} T __runCodelet_Static
struct Static : SupervisorVertex { static void compute() {} };

// Assembly defines this one's entry.
// RECORD: "entry":"__runCodelet_External___int"
template <class T> struct External : Vertex {
  static constexpr bool isExternalCodelet = sizeof(T) == 4;
  void compute() {}
};
template struct External<int>;

namespace k {
enum class Op { ADD, MUL };
template <class T, Op, bool, unsigned = 8> struct Mix : Vertex { void compute() {} };
// CHECK: {{0+}} T __runCodelet_k__Mix___half_k__Op__MUL_false_8
template <> struct Mix<half, Op::MUL, false> : Vertex { void compute() {} };
// CHECK: {{0+}} T __runCodelet_k__Mix___unsigned_int_k__Op__ADD_true_8
// RECORD: "name":"k::Mix<unsigned int,k::Op::ADD,true,8>"
template struct Mix<uint32_t, Op::ADD, true, 8>;
// A use is no explicit instantiation.
static_assert(sizeof(Mix<int, Op::ADD, true>) == 1);
} // namespace k
