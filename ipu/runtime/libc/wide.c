//===-- wide.c ------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// newlib's towctrans converts Japanese encodings even when it has none.

#include <wctype.h>

wint_t _jp2uc_l(wint_t character, void *locale) { return character; }
wint_t _uc2jp_l(wint_t character, void *locale) { return character; }
