// The sizes and offsets on which assembly kernels rely.
// RUN: for cpu in ipu1 ipu2 ipu21; do \
// RUN:   clang -march=$cpu -fsyntax-only -Wall -Wextra -Werror -Wno-invalid-offsetof %s || exit; \
// RUN: done

#include <Vertex.hpp>
#include <poplar/QuarterFloat.hpp>

using namespace poplar;
using L = VectorLayout;
using LL = VectorListLayout;
constexpr bool ipu1 = __IPU_ARCH_VERSION__ == 1;

// A field between a byte and a short.
template <class Field> struct Around : Vertex { char before; Field field; short after; };
template <class Field> constexpr bool has(unsigned align, unsigned size) {
  return offsetof(Around<Field>, field) == align &&
         offsetof(Around<Field>, after) == align + size;
}

static_assert(int(L::NOT_A_VECTOR) == 0 && int(L::SPAN) == 1 && int(L::COMPACT_PTR) == 7);
static_assert(has<Input<char>>(4, 4) && has<Output<half>>(4, 4) && has<InOut<long long>>(4, 4));
static_assert(has<Input<Vector<float>>>(4, 8) && has<Vector<char>>(4, 8));
static_assert(has<Output<Vector<float, L::SHORT_SPAN>>>(4, 4));
static_assert(has<InOut<Vector<float, L::ONE_PTR, 16, true>>>(4, 4));
static_assert(has<Input<Vector<float, L::SCALED_PTR128, 16>>>(2, 2));
static_assert(has<Vector<Input<Vector<float>>, L::ONE_PTR>>(4, 4));
static_assert(has<Vector<Output<float>>>(4, 8));
static_assert(has<Input<VectorList<half, LL::DELTANELEMENTS>>>(4, 8));
static_assert(has<Input<VectorList<half, LL::COMPACT_DELTAN>>>(4, ipu1 ? 6 : 8));
static_assert(has<Input<Vector<half, L::COMPACT_PTR>>>(4, 4));
constexpr unsigned compact = ipu1 ? 2 : 4;
static_assert(has<Input<Vector<float, L::COMPACT_PTR>>>(compact, compact));
static_assert(has<Input<Vector<half, L::COMPACT_PTR, 8>>>(compact, compact));
static_assert(has<Input<Vector<half, L::COMPACT_PTR, 16>>>(compact, compact));

// One more pointer, which the rows of a vector share.
static_assert(has<Input<quarter>>(4, 8) && has<Input<Vector<quarter>>>(4, 12));
static_assert(has<Vector<Output<Vector<quarter, L::ONE_PTR>>, L::ONE_PTR>>(4, 8));
static_assert(sizeof(Vector<Input<Vector<quarter>>>::value_type) == 8);

struct Empty : MultiVertex { static const int nothing = 1; };
static_assert(sizeof(Empty) == 1 && MultiVertex::numWorkers() == 6);
static_assert(std::is_same_v<SupervisorVertexIf<false>, Vertex>);
static_assert(std::is_same_v<decltype(std::declval<Input<Vector<int>>>()[0]), const int &>);
static_assert(std::is_same_v<decltype(std::declval<const Output<Vector<int>>>().begin()), int *>);
