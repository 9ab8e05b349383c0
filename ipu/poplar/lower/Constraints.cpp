//===-- Constraints.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/Constraints.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace ipu;
using namespace llvm;

Expected<Constraint> Constraint::parse(StringRef Text,
                                       const VertexClass &Class) {
  std::string Bare = Text.str();
  erase_if(Bare, isSpace);
  SmallVector<StringRef> Parts;
  if (!Regex(R"(^(elem|region)\((\*\*?)([^*()]+)\)!=)"
             R"((elem|region)\((\*\*?)([^*()]+)\)$)")
           .match(Bare, &Parts) ||
      Parts[1] != Parts[4])
    return makeError("the constraint \"{0}\" has neither the form \"elem(*a) "
                     "!= elem(*b)\" nor \"region(*a) != region(*b)\"",
                     Text);

  Constraint Result{Parts[1] == "region", {}};
  for (auto [Index, Side] : enumerate(Result.Sides)) {
    StringRef Stars = Parts[2 + 3 * Index], Name = Parts[3 + 3 * Index];
    const VertexField *Field = Class.findField(Name);
    if (!Field || Field->Shape == FieldShape::Value)
      return makeError("the constraint \"{0}\" names '{1}', which is no edge "
                       "or vector of {2}",
                       Text, Name, Class.Name);
    Side = {unsigned(Field - Class.Fields.data()),
            Field->hasTable() && Stars.size() == 1};
  }
  return Result;
}
