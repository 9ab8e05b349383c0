//===-- Completions.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Completions.h"
#include "Plugins/Language/Colossus/ModuleIndex.h"
#include "ipu/analysis/tiles/TileSelection.h"
#include "ipu/analysis/unwind/Symbolizer.h"
#include "ipu/image/DebugInfo.h"
#include "lldb/Core/Module.h"
#include "lldb/Core/ValueObject.h"
#include "lldb/Interpreter/CommandCompletions.h"
#include "lldb/Interpreter/CommandInterpreter.h"
#include "lldb/Symbol/Symtab.h"
#include "lldb/Symbol/VariableList.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include <set>

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using llvm::StringRef;

using Names = std::set<std::string>;

/// Adds the user's functions or globals that \p scope defines.
static void AddEntries(llvm::DWARFDie scope, llvm::dwarf::Tag tag,
                       Names &names) {
  for (llvm::DWARFDie child : scope.children()) {
    if (child.getTag() == llvm::dwarf::DW_TAG_namespace)
      AddEntries(child, tag, names);
    std::string name = StringRef(child.getShortName()).split('<').first.str();
    if (child.getTag() != tag || name.empty() ||
        child.find(llvm::dwarf::DW_AT_declaration) ||
        ipu::isLibraryFile(child.getDeclFile(
            llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath)))
      continue;
    std::string qualifier = ipu::getQualifier(child);
    if (child.isSubprogramDIE())
      names.insert(name);
    // A template's name stands for all its instances.
    if (size_t open = qualifier.find('<'); open != qualifier.npos)
      qualifier.erase(open, qualifier.rfind('>') + 1 - open);
    names.insert(qualifier + name);
  }
}

/// Assembly and the C library have only symbols.
static Names ListNames(const ExecutionContext &context, bool functions) {
  Names names;
  ModuleSP module = context.HasTargetScope()
                        ? context.GetTargetRef().GetExecutableModule()
                        : nullptr;
  std::shared_ptr<ModuleIndex> index = ModuleIndex::Get(module);
  if (!index)
    return names;
  for (llvm::DWARFUnit *unit :
       ipu::getEntryUnits(index->GetVariables().getDWARF()))
    AddEntries(unit->getUnitDIE(/*ExtractUnitDIEOnly=*/false),
               functions ? llvm::dwarf::DW_TAG_subprogram
                         : llvm::dwarf::DW_TAG_variable,
               names);
  Symtab *symbols = module->GetSymtab();
  for (size_t at = 0; symbols && at != symbols->GetNumSymbols(); ++at)
    if (Symbol &symbol = *symbols->SymbolAtIndex(at);
        symbol.IsExternal() && !symbol.GetMangled().GetMangledName() &&
        symbol.GetType() == (functions ? eSymbolTypeCode : eSymbolTypeData))
      names.insert(symbol.GetName().GetString());
  return names;
}

/// Offers each of \p names that starts as \p word does, which ends the
/// argument. A reserved name is offered only to one who has begun it.
static void Offer(const Names &names, StringRef word,
                  CompletionRequest &request) {
  StringRef head = request.GetCursorArgumentPrefix().drop_back(word.size());
  for (StringRef name : names)
    if (name.starts_with(word) &&
        name.starts_with("_") == word.starts_with("_"))
      request.AddCompletion((head + name).str());
}

/// The longest end of \p text that has only letters, digits and \p others.
static StringRef TakeEnd(StringRef text, StringRef others) {
  size_t start = text.size();
  while (start &&
         (llvm::isAlnum(text[start - 1]) || others.contains(text[start - 1])))
    --start;
  return text.substr(start);
}

/// Adds the fields of what \p path names in \p frame.
static void AddFields(const std::string &path, StackFrame &frame,
                      Names &names) {
  VariableSP variable;
  Status error;
  ValueObjectSP value = frame.GetValueForVariableExpressionPath(
      path, eNoDynamicValues,
      StackFrame::eExpressionPathOptionsAllowDirectIVarAccess, variable, error);
  CompilerType type =
      value ? value->GetCompilerType().GetNonReferenceType() : CompilerType();
  for (uint32_t index = 0; index != type.GetNumFields(); ++index) {
    std::string name;
    type.GetFieldAtIndex(index, name, nullptr, nullptr, nullptr);
    if (!name.empty())
      names.insert(name);
  }
}

static void CompleteVariable(CommandInterpreter &interpreter,
                             CompletionRequest &request) {
  ExecutionContext context = interpreter.GetExecutionContext();
  StackFrame *frame = context.GetFramePtr();
  StringRef text = request.GetCursorArgumentPrefix();
  StringRef word = TakeEnd(text, "_:$"), head = text.drop_back(word.size());
  Names names;
  if (bool is_arrow = head.consume_back("->");
      is_arrow || head.consume_back(".")) {
    if (frame)
      AddFields((is_arrow ? "*" : "") + TakeEnd(head, "_.->[]").str(), *frame,
                names);
  } else if (word.starts_with("$")) {
    names = {"$tile", "$worker", "$iteration"};
  } else {
    names = ListNames(context, /*functions=*/false);
    if (VariableListSP locals =
            frame ? frame->GetInScopeVariableList(false) : nullptr)
      for (const VariableSP &local : *locals)
        if (local->GetName())
          names.insert(local->GetName().GetString());
    if (names.count("this"))
      AddFields("*this", *frame, names);
  }
  Offer(names, word, request);
}

void colossus::CompletePlaceholder(StringRef placeholder,
                                   CommandInterpreter &interpreter,
                                   CompletionRequest &request) {
  auto is = [&](StringRef word) { return placeholder.contains(word); };
  if (is("file"))
    CommandCompletions::DiskFiles(interpreter, request, nullptr);
  if (is("expression") || is("symbol") || is("variable"))
    CompleteVariable(interpreter, request);
  if (is("function") || is("location"))
    Offer(ListNames(interpreter.GetExecutionContext(), /*functions=*/true),
          request.GetCursorArgumentPrefix(), request);
  if (is("location") && !request.GetCursorArgumentPrefix().empty())
    CommandCompletions::SourceFiles(interpreter, request, nullptr);
  if (is("device"))
    CompleteDevice(request);
  if (is("set") || is("tiles"))
    for (StringRef word : ipu::tileSetWords())
      request.TryCompleteCurrentArg(word);
  if (is("workers"))
    for (StringRef word : {"supervisor", "all"})
      request.TryCompleteCurrentArg(word);
}

void colossus::CompleteDevice(CompletionRequest &request) {
  StringRef text = request.GetCursorArgumentPrefix();
  if (size_t end = text.find_last_of(":,"); end != text.npos) {
    for (StringRef option : {"tiles=", "ipus=", "jit="})
      request.TryCompleteCurrentArg<CompletionMode::Partial>(
          (text.take_front(end + 1) + option).str());
    return;
  }
  // Options may follow a name.
  for (StringRef name : {"Hw", "OfflineIpu", "Sim1", "Sim2", "Sim21",
                         "IpuModel1", "IpuModel2", "IpuModel21"})
    request.TryCompleteCurrentArg<CompletionMode::Partial>(name);
}
