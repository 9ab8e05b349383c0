//===-- wide.c ------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The only locale is "C", in which a character is one byte.

#include <uchar.h>

size_t mbrtoc32(char32_t *out, const char *in, size_t size, mbstate_t *state) {
  return mbrtowc((wchar_t *)out, in, size, state);
}

size_t mbrtoc16(char16_t *out, const char *in, size_t size, mbstate_t *state) {
  wchar_t wide;
  size_t used = mbrtowc(&wide, in, size, state);
  if (out && in && used <= 1)
    *out = wide;
  return used;
}

size_t c32rtomb(char *out, char32_t character, mbstate_t *state) {
  return wcrtomb(out, character, state);
}

size_t c16rtomb(char *out, char16_t character, mbstate_t *state) {
  return wcrtomb(out, character, state);
}

// newlib's towctrans converts Japanese encodings even when it has none.
wint_t _jp2uc_l(wint_t character, void *locale) { return character; }
wint_t _uc2jp_l(wint_t character, void *locale) { return character; }
