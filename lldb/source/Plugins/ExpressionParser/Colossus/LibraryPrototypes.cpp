//===-- LibraryPrototypes.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LibraryPrototypes.h"
#include "Plugins/Language/Colossus/ExpressionTokens.h"
#include "lldb/Core/Module.h"
#include "lldb/Core/ValueObject.h"
#include "lldb/Symbol/VariableList.h"
#include "lldb/Target/StackFrame.h"
#include "lldb/Target/Target.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using llvm::StringRef;

static constexpr llvm::StringLiteral g_twin_prefix = "__supervisor_";

/// The result and the parameters of \p name, in the code of Clang's table of
/// builtins: `ddi*` for `frexp`, say. Empty if it is not the library's.
static StringRef FindSignature(StringRef name) {
  // The table lacks this one.
  if (name == "atof")
    return "dcC*";
  clang::Builtin::Context builtins;
  for (unsigned id = 1; id != clang::Builtin::FirstTSBuiltin; ++id)
    if (builtins.getName(id) == name && builtins.isPredefinedLibFunction(id))
      return builtins.getTypeString(id);
  return "";
}

/// Takes one type from the front of \p signature. Empty if it is an odd one.
static std::string ConsumeType(StringRef &signature) {
  std::string type;
  auto consume = [&] {
    StringRef letter = signature.take_front();
    signature = signature.substr(1);
    return letter;
  };
  while (signature.find_first_of("LUX") == 0)
    type += llvm::StringSwitch<StringRef>(consume())
                .Case("L", "long ")
                .Case("U", "unsigned ")
                .Default("_Complex ");
  StringRef base = llvm::StringSwitch<StringRef>(consume())
                       .Cases("v", "P", "void")
                       .Case("c", "char")
                       .Case("i", "int")
                       .Case("z", "unsigned")
                       .Case("f", "float")
                       .Case("d", "double")
                       .Case(".", "...")
                       .Default("");
  type += base;
  while (signature.find_first_of("C*R") == 0)
    type += llvm::StringSwitch<StringRef>(consume())
                .Case("C", " const")
                .Case("*", " *")
                .Default("");
  return base.empty() ? "" : type;
}

/// Such as `float (*)(float)`. Empty if a call needs no help.
static std::string SpellPointerType(StringRef signature) {
  if (signature.find_first_of("fd.") == StringRef::npos)
    return "";
  std::vector<std::string> types;
  while (!signature.empty())
    types.push_back(ConsumeType(signature));
  if (llvm::is_contained(types, ""))
    return "";
  return types.front() + " (*)(" + llvm::join(llvm::drop_begin(types), ", ") +
         ")";
}

/// Whether the debug information has anything that \p name could mean.
static bool IsDescribed(ConstString name, Module &module, StackFrame &frame) {
  SymbolContextList functions;
  module.FindFunctions(name, {}, eFunctionNameTypeAuto,
                       {/*include_symbols=*/false, /*include_inlines=*/true},
                       functions);
  VariableListSP variables = frame.GetInScopeVariableList(true);
  ValueObjectSP object = frame.FindVariable(ConstString("this"));
  return !functions.IsEmpty() || (variables && variables->FindVariable(name)) ||
         (object && object->GetChildMemberWithName(name));
}

/// What to call in place of \p name.
static std::string SpellCallee(StringRef name, StackFrame &frame) {
  StringRef plain = name;
  plain.consume_front(g_twin_prefix);
  std::string type = SpellPointerType(FindSignature(plain));
  ModuleSP module = frame.CalculateTarget()->GetExecutableModule();
  if (type.empty() || !module ||
      module->GetArchitecture().GetMachine() != llvm::Triple::colossus ||
      IsDescribed(ConstString(name), *module, frame))
    return name.str();
  for (const std::string &symbol : {name.str(), (g_twin_prefix + name).str()})
    if (module->FindFirstSymbolWithNameAndType(ConstString(symbol),
                                               eSymbolTypeCode))
      return llvm::formatv("(({0}){1})", type, symbol);
  return name.str();
}

void colossus::AddLibraryPrototypes(std::string &text, StackFrame &frame) {
  std::vector<StringRef> tokens = Tokenize(text);
  llvm::StringSet<> declared = FindDeclared(tokens);
  std::string result;
  const char *copied = text.data();
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    StringRef name = tokens[i], before = i ? tokens[i - 1] : "";
    if (!IsName(name) || tokens[i + 1] != "(" || declared.contains(name) ||
        IsAccess(before) || before == "::")
      continue;
    result.append(copied, name.begin()).append(SpellCallee(name, frame));
    copied = name.end();
  }
  text = result + text.substr(copied - text.data());
}
