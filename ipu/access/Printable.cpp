//===-- Printable.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

std::string ipu::printable(StringRef Text) {
  std::string Result;
  for (const UTF8 *At = Text.bytes_begin(); At != Text.bytes_end();) {
    const UTF8 *Next = At;
    UTF32 Code;
    bool Valid = convertUTF8Sequence(&Next, Text.bytes_end(), &Code,
                                     strictConversion) == conversionOK;
    if (Valid &&
        (Code == '\t' || (Code >= ' ' && Code < 0x7f) || Code > 0x9f)) {
      Result.append(At, Next);
      At = Next;
    } else {
      Result += "\\x" + utohexstr(*At++, /*LowerCase=*/true, /*Width=*/2);
    }
  }
  return Result;
}
