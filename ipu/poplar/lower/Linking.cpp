//===-- Linking.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/Linking.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"

using namespace ipu;
using namespace llvm;

Error ipu::checkIdentifier(StringRef Name) {
  if (!Name.empty() && !isDigit(Name[0]) && all_of(Name, [](char C) {
        return isAlnum(C) || C == '_' || C == '$' || !isASCII(C);
      }))
    return Error::success();
  return makeError("'{0}' is no valid name for a vertex's entry or field",
                   Name);
}

std::string ipu::quote(StringRef Text) {
  std::string Quoted = "\"";
  raw_string_ostream(Quoted).write_escaped(Text) << '"';
  return Quoted;
}

Expected<StringMap<uint32_t>> ipu::readSymbols(StringRef Path) {
  auto File = object::ObjectFile::createObjectFile(Path);
  if (!File)
    return File.takeError();
  StringMap<uint32_t> Values;
  for (object::SymbolRef Symbol : File->getBinary()->symbols())
    Values[expectedToOptional(Symbol.getName()).value_or("")] =
        expectedToOptional(Symbol.getValue()).value_or(0);
  return Values;
}
