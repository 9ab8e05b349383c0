//===-- Document.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/page/Document.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/raw_ostream.h"

using namespace ipu;
using namespace llvm;

/// web/src/page.html, with its script and styles. It is built in, so that there
/// is no file to find.
static constexpr StringLiteral Template =
#include "ipu/analysis/page/Template.inc"
    ;

std::string Document::toHTML() const {
  std::string HTML;
  raw_string_ostream OS(HTML);
  StringRef Rest = Template;
  auto CopyUpTo = [&](StringRef Marker) {
    auto [Before, After] = Rest.split(Marker);
    OS << Before;
    Rest = After;
  };

  CopyUpTo("{{title}}");
  printHTMLEscaped(Title, OS);
  CopyUpTo("{{text}}");
  printHTMLEscaped(Text, OS);
  // Browsers unpack zlib's format. In Base64, no text can end the element.
  CopyUpTo("{{data}}");
  SmallVector<uint8_t, 0> Packed;
  compression::zlib::compress(arrayRefFromStringRef(Data), Packed);
  OS << encodeBase64(Packed) << Rest;
  return HTML;
}
