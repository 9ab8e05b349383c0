//===-- Findings.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/Findings.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;

StringRef ipu::getName(CheckKind Kind) {
  static constexpr StringLiteral Names[] = {"race", "uninit", "stack", "bounds",
                                            "nan"};
  return Names[unsigned(Kind)];
}

StringRef ipu::getDescription(CheckKind Kind) {
  static constexpr StringLiteral Descriptions[] = {
      "contexts that share a word in no order",
      "uses of memory that was never written",
      "contexts that leave their stack",
      "accesses outside sections, stacks and heap blocks",
      "where a NaN, an infinity or a saturated half is made"};
  return Descriptions[unsigned(Kind)];
}

Expected<unsigned> ipu::parseChecks(StringRef Text) {
  unsigned Kinds = 0;
  for (StringRef Word : split(Text, ',')) {
    Word = Word.trim();
    const auto *Found = find_if(CheckKinds, [&](CheckKind Kind) {
      return Word.equals_insensitive(getName(Kind));
    });
    if (Found != CheckKinds.end())
      Kinds |= getMask(*Found);
    else if (Word.equals_insensitive("all"))
      Kinds = AllChecks;
    else
      return makeError("there is no checker '{0}': use race, uninit, stack, "
                       "bounds, nan or all",
                       Word);
  }
  return Kinds;
}
