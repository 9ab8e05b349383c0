//===-- Printable.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include <optional>

using namespace ipu;
using namespace llvm;

static constexpr UTF32 ByteOrderMark = 0xfeff;

namespace {
/// A character, or one byte that is not part of any.
struct Character {
  StringRef Bytes;
  std::optional<UTF32> Code;

  static Character take(StringRef &Text) {
    const UTF8 *Next = Text.bytes_begin();
    UTF32 Code;
    Character Result{Text.take_front(), std::nullopt};
    if (convertUTF8Sequence(&Next, Text.bytes_end(), &Code, strictConversion) ==
        conversionOK)
      Result = {Text.take_front(Next - Text.bytes_begin()), Code};
    Text = Text.drop_front(Result.Bytes.size());
    return Result;
  }

  bool isControl() const {
    auto In = [&](UTF32 First, UTF32 Last) {
      return Code >= First && Code <= Last;
    };
    // After C0 and C1 come Unicode's line breaks and bidirectional controls.
    return (In(0, 0x1f) && Code != UTF32('\t')) || In(0x7f, 0x9f) ||
           In(0x61c, 0x61c) || In(0x200e, 0x200f) || In(0x2028, 0x202e) ||
           In(0x2066, 0x2069) || Code == ByteOrderMark;
  }

  void printTo(std::string &Result) const {
    if (Code && !isControl())
      Result += Bytes;
    else
      for (uint8_t Byte : Bytes)
        Result += "\\x" + utohexstr(Byte, /*LowerCase=*/true, /*Width=*/2);
  }
};
} // namespace

std::string ipu::printable(StringRef Text) {
  std::string Result;
  while (!Text.empty())
    Character::take(Text).printTo(Result);
  return Result;
}

bool ipu::hasControls(StringRef Text) {
  for (Text = Text.drop_while(isPrint); !Text.empty();)
    if (Character::take(Text).isControl())
      return true;
  return false;
}

std::string ipu::printableJSON(StringRef JSON) {
  std::string Result;
  while (!JSON.empty()) {
    Character C = Character::take(JSON);
    if (C.Code && !C.isControl())
      Result += C.Bytes;
    else
      Result += "\\u" + utohexstr(C.Code.value_or(UNI_REPLACEMENT_CHAR),
                                  /*LowerCase=*/true, /*Width=*/4);
  }
  return Result;
}

/// Whether \p Text is the start of a character, and lacks its end.
static bool isUnfinished(StringRef Text) {
  auto IsTail = [](uint8_t Byte) { return (Byte & 0xc0) == 0x80; };
  return getNumBytesForUTF8(Text.front()) > Text.size() &&
         all_of(Text.drop_front(), IsTail);
}

/// Takes a sequence that sets a colour or erases in the line.
static StringRef takeStyle(StringRef &Text) {
  if (!Text.starts_with("\x1b["))
    return {};
  size_t Last = Text.find_first_not_of("0123456789;", 2);
  if (Last == Text.npos || (Text[Last] != 'm' && Text[Last] != 'K'))
    return {};
  StringRef Style = Text.take_front(Last + 1);
  Text = Text.drop_front(Style.size());
  return Style;
}

std::string TerminalFilter::filter(StringRef Bytes, bool KeepStyles) {
  std::string Joined = std::exchange(Pending, {}).append(Bytes), Result;
  for (StringRef Text = Joined; !Text.empty();) {
    if (StringRef Style = KeepStyles ? takeStyle(Text) : ""; !Style.empty()) {
      Result += Style;
      if (Style.back() == 'm')
        IsStyled = Style != "\x1b[0m";
    } else if (Text.consume_front("\n") || Text.consume_front("\r\n")) {
      Result += std::exchange(IsStyled, false) ? "\x1b[0m\n" : "\n";
    } else if (KeepStyles && Text.consume_front("\r")) {
      Result += '\r';
    } else if (Text == "\r" || isUnfinished(Text)) {
      Pending = std::exchange(Text, {});
    } else if (Character C = Character::take(Text); C.Code != ByteOrderMark) {
      C.printTo(Result);
    }
  }
  return Result;
}

std::string TerminalFilter::finish() {
  return printable(std::exchange(Pending, {}));
}

std::string ipu::printableLines(StringRef Text) {
  TerminalFilter Filter;
  std::string Result = Filter.filter(Text);
  return Result + Filter.finish();
}
