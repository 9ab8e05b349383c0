// The conversions of quarter and IeeeHalf, against a search of every code.
// RUN: for options in "-O0 -march=ipu21" "-O2 -march=ipu21" "-O2 -march=ipu1" \
// RUN:   "-O2 -march=ipu21 -msupervisor"; do %run $options || exit; done
// RUN: echo 'quarter f(quarter q, quarter_metadata m) { m.fmt = f143; return quarterToQuarter(&q, m, m); }' \
// RUN:   | clang -march=ipu21 -Werror -include ipudef.h -xc -c - -o %t.o

#include "Inputs/Expect.h"
#include <initializer_list>
#include <math.h>
#include <poplar/IeeeHalf.hpp>
#include <poplar/QuarterFloat.hpp>

using namespace poplar;

enum { NaN = 0x80, Largest = 0x7f, Sign = 0x80 };

static void format(MetadataType packed, int scale, int fractionBits, int bias) {
  quarter_metadata metadata = unpackMetadata(&packed);
  TRUE(metadata.scale == scale);
  auto decode = [&](int code) {
    int exponent = code >> fractionBits;
    float fraction = ldexpf(code % (1 << fractionBits), -fractionBits);
    return exponent ? ldexpf(1 + fraction, exponent - bias + scale)
                    : ldexpf(fraction, 1 - bias + scale);
  };
  auto gives = [&](float x, int code) {
    int negative = code ? code | Sign : 0;
    TRUE(toQuarter(x, metadata, true).value == code);
    TRUE(toQuarter(-x, metadata, true).value == negative);
    if (x <= 65504 && half(x) == x)
      TRUE(toQuarter(half(-x), metadata).value == negative);
  };

  for (unsigned char code = 0; code <= Largest; ++code) {
    float x = decode(code), tie = (x + decode(code + 1)) / 2;
    TRUE(toFloat({code}, metadata) == x);
    if (code)
      TRUE(toFloat({MetadataType(code | Sign)}, metadata) == -x);
    if (x <= 65504)
      TRUE(toHalf({code}, metadata) == half(x));
    gives(x, code);
    gives(nextafterf(tie, 0), code);
    if (code != Largest) {
      gives(tie, code + code % 2);
      gives(nextafterf(tie, INFINITY), code + 1);
    }
  }
  TRUE(toQuarter(decode(Largest + 1), metadata, true).value == NaN);
  TRUE(toQuarter(decode(Largest + 1), metadata, false).value == Largest);
  TRUE(toQuarter(INFINITY, metadata, false).value == NaN);
  TRUE(isnan(toFloat({NaN}, metadata)) && isnan(float(toHalf({NaN}, metadata))));
}

static void ieeeHalf() {
  TRUE(IeeeHalf(-1.5f).bit16() == 0xbe00 && IeeeHalf(-0.0f).bit16() == 0x8000);
  TRUE(IeeeHalf(2049).bit16() == 0x6800 && IeeeHalf(2051).bit16() == 0x6802);
  TRUE(IeeeHalf(0x1p-25f).bit16() == 0 && IeeeHalf(0x3p-25f).bit16() == 2);
  TRUE(IeeeHalf(65519).bit16() == 0x7bff && IeeeHalf(65520).bit16() == 0x7c00);
  TRUE(IeeeHalf(-INFINITY).bit16() == 0xfc00 && isnan(float(IeeeHalf(NAN))));
  TRUE(IeeeHalf::fromBits(0x3555) == 0.333251953125f);
}

#if __IPU_ARCH_VERSION__ == 21 && !defined(__SUPERVISOR__)
// The instructions agree with the software, which format() has checked.
static void extremeScales(bool nanoo) {
  IPU(uput)(nanoo << 20, 2);
  const MetadataType bytes[] = {0x20, 0x3e, 0x14, 0x1f, 0xa0, 0x83, 0x9f};
  for (const MetadataType &first : bytes) {
    quarter_metadata from = unpackMetadata(&first);
    for (half h : {half(0x1p-24f), half(-0x1p-20f), half(1), half(65504)})
      TRUE(halfToQuarter(&h, from).value == toQuarter(h, from, nanoo).value);
    for (const MetadataType &second : bytes) {
      quarter_metadata to = unpackMetadata(&second);
      for (unsigned code = 0; code != 256; ++code) {
        quarter q = {MetadataType(code)};
        TRUE(quarterToQuarter(&q, from, to).value ==
             toQuarter(toFloat(q, from), to, nanoo).value);
      }
    }
  }
}
#endif

int main() {
  format(0x00, 0, 2, 16);
  format(0x20, -32, 2, 16);
  format(0x83, 3, 3, 8);
  format(0xbe, -2, 3, 8);
  ieeeHalf();
#if __IPU_ARCH_VERSION__ == 21 && !defined(__SUPERVISOR__)
  extremeScales(true);
  extremeScales(false);
  quarter three = {0x46};
  TRUE(quarterToQuarter(&three, {quarter_metadata::f152, 1},
                        {quarter_metadata::f143, 0})
           .value == 0x54);

  // Graphcore's compiler asks for f143 with bit 1 of $FP_NFMT alone.
  half2 lanes = __builtin_bit_cast(half2, 0x54);
  IPU(uput)(2, 9);
  IPU(uput)(0, 10);
  asm volatile("f8v2tof16 %0, %0" : "+r"(lanes));
  TRUE(lanes[0] == 6);
#endif
  return failures;
}
