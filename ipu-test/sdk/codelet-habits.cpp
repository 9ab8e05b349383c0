// What public codelets expect of the headers, under their builds' warnings.
// RUN: for cpu in ipu1 ipu21; do \
// RUN:   clang -march=$cpu -O2 -Werror -Wdouble-promotion %s -o %t && ipu-run %t || exit; done

#include <ipu_builtins.h>
#include <ipu_vector_math>
#include <poplar/Alignment.hpp>
#include <poplar/TileConstants.hpp>
#include <poplar/Vertex.hpp>

// Each of these comes with a header above.
static_assert(CSR_W_FP_CLR__ZAACC__SHIFT == 3);
static_assert(TMEM_BASE_ADDR == (__IPU_ARCH_VERSION__ == 1 ? 0x40000 : 0x4c000));
static_assert(sizeof(poplar::toQuarter(half(), quarter_metadata())) == 1);
static_assert(sizeof(std::sqrt(2.0f)) == 4);
static_assert(sizeof(MetadataType) == 1 && poplar::is_integral_v<int>);
static_assert((CSR_W_FP_CTL__INDEX & CSR_UPPER_MASK) == 2 && NUM_STRIDE_BITS == 10);

int main() {
  asm("# %[TAMP_F16V4_E4_P0]" ::[TAMP_F16V4_E4_P0] "i"(TAMP_F16V4_E4_P0));
  volatile half x = -2.5f;
  int data = 0, *address = &data;
  // Assigning to a scalar edge writes its data.
  auto out = __builtin_bit_cast(poplar::Output<int>, address);
  out = int(fmaxf(floorf(x), half(-7)));
  auto both = __builtin_bit_cast(poplar::InOut<int>, address);
  both = 2 * both;
  int copy;
  memcpy(&copy, &data, sizeof copy);
  return copy != -6;
}
