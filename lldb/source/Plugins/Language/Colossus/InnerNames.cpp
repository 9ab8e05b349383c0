//===-- InnerNames.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "InnerNames.h"
#include "ExpressionTokens.h"
#include "ModuleIndex.h"
#include "Plugins/SymbolFile/DWARF/DIERef.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Hooks.h"
#include "lldb/Core/Module.h"
#include "lldb/Core/ValueObjectVariable.h"
#include "lldb/Symbol/Block.h"
#include "lldb/Symbol/VariableList.h"
#include "lldb/Target/RegisterContext.h"
#include "lldb/Target/StackFrame.h"
#include "lldb/Utility/DataBufferHeap.h"
#include "llvm/DebugInfo/DWARF/DWARFFormValue.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using namespace llvm::dwarf;
using ipu::Meaning;
using llvm::DWARFDie;
using llvm::StringRef;

static constexpr llvm::StringLiteral g_inner_prefix = "__inner_";
static constexpr llvm::StringLiteral g_global_prefix = "__global_";

namespace {
/// The names of one frame.
class FrameNames {
public:
  explicit FrameNames(StackFrame &frame);
  explicit operator bool() const { return bool(m_index); }

  Meaning Find(StringRef name) {
    return m_index->GetVariables().find(name, m_site, m_inline_depth);
  }
  Meaning FindGlobal(StringRef name) {
    return m_index->GetVariables().getNames().findGlobal(name, m_site);
  }
  /// That of a constant or a variable, and otherwise null.
  ValueObjectSP MakeValue(DWARFDie die);
  CompilerType MakeType(const Meaning &meaning) {
    return meaning.isType() ? m_index->GetType(meaning.Die) : CompilerType();
  }
  bool HasLocalType(StringRef name) {
    return m_index->GetVariables().getNames().hasLocalType(name);
  }
  /// What LLDB takes \p name for, among the function's variables.
  VariableSP GuessLocal(StringRef name);
  bool IsHidden(Variable &variable);
  llvm::Expected<NamedValue> FindValue(StringRef name);
  /// What to write for \p name, which is the same if LLDB needs no help.
  llvm::Expected<std::string> Spell(StringRef name, bool is_alone);
  /// Fails for a local that is lost. LLDB would too, but in its own jargon.
  llvm::Error CheckAvailable(StringRef name);

private:
  ValueObjectSP FindLocal(DWARFDie die);
  ValueObjectSP FindThis();
  ValueObjectSP FindMember(StringRef name);
  ValueObjectSP FindStatic(DWARFDie die);
  std::string SpellType(StringRef name, DWARFDie die);

  StackFrame &m_frame;
  std::shared_ptr<ModuleIndex> m_index;
  uint32_t m_site = 0;
  unsigned m_inline_depth = 0;
};
} // namespace

static unsigned CountInlinedCalls(Block *block) {
  unsigned count = 0;
  for (block = block ? block->GetContainingInlinedBlock() : nullptr; block;
       block = block->GetInlinedParent())
    ++count;
  return count;
}

FrameNames::FrameNames(StackFrame &frame) : m_frame(frame) {
  // The frame's own address is that of the call, if it has one inlined here.
  Address pc;
  RegisterContextSP registers = frame.GetRegisterContext();
  if (!registers || !registers->GetPCForSymbolication(pc))
    return;
  m_index = ModuleIndex::Get(pc.GetModule());
  m_site = pc.GetFileAddress();
  m_inline_depth = CountInlinedCalls(pc.CalculateSymbolContextBlock()) -
                   CountInlinedCalls(frame.GetFrameBlock());
}

static DWARFDie GetTypeEntry(DWARFDie die) {
  if (die.getTag() == DW_TAG_enumerator)
    return die.getParent();
  std::optional<llvm::DWARFFormValue> type = die.findRecursively(DW_AT_type);
  return type ? die.getAttributeValueAsReferencedDie(*type) : DWARFDie();
}

static bool IsDescribedBy(const Variable &variable, DWARFDie die) {
  return die && plugin::dwarf::DIERef(variable.GetID()).die_offset() ==
                    die.getOffset();
}

/// LLDB can work out a variable that the compiler has split or shrunk.
ValueObjectSP FrameNames::FindStatic(DWARFDie die) {
  VariableList found;
  m_frame.GetSymbolContext(eSymbolContextModule)
      .module_sp->FindGlobalVariables(ConstString(die.getShortName()), {},
                                      UINT32_MAX, found);
  for (const VariableSP &variable : found)
    if (variable->GetID() == m_index->GetID(die))
      return ValueObjectVariable::Create(&m_frame, variable);
  return nullptr;
}

ValueObjectSP FrameNames::MakeValue(DWARFDie die) {
  if (!die || die.isSubprogramDIE() || Meaning{Meaning::Inner, die}.isType())
    return nullptr;
  if (ValueObjectSP local = FindLocal(die))
    return local;
  CompilerType type = m_index->GetType(GetTypeEntry(die));
  if (!type)
    return nullptr;
  ExecutionContext context(&m_frame);

  if (std::optional<llvm::DWARFFormValue> value = die.find(DW_AT_const_value)) {
    llvm::support::ulittle64_t bits(value->getRawUValue());
    llvm::ArrayRef<uint8_t> bytes = value->getAsBlock().value_or(
        llvm::ArrayRef(reinterpret_cast<const uint8_t *>(&bits), sizeof(bits)));
    uint64_t size = type.GetByteSize(nullptr).value_or(UINT64_MAX);
    if (size > bytes.size())
      return nullptr;
    return ValueObject::CreateValueObjectFromData(
        die.getShortName(),
        DataExtractor(std::make_shared<DataBufferHeap>(bytes.data(), size),
                      eByteOrderLittle, /*addr_size=*/4),
        context, type);
  }
  ipu::FrameRule where = ipu::Variable::describe(die, m_site).Where;
  if (!ipu::hasFixedAddress(die) || where.Kind != ipu::FrameRule::Memory)
    return FindStatic(die);
  return ValueObject::CreateValueObjectFromAddress(
      die.getShortName(), uint32_t(where.Offset), context, type);
}

VariableSP FrameNames::GuessLocal(StringRef name) {
  VariableListSP locals = m_frame.GetInScopeVariableList(false);
  return locals ? locals->FindVariable(ConstString(name)) : nullptr;
}

ValueObjectSP FrameNames::FindLocal(DWARFDie die) {
  VariableListSP locals = m_frame.GetInScopeVariableList(false);
  if (!locals)
    return nullptr;
  for (const VariableSP &variable : *locals)
    if (IsDescribedBy(*variable, die) &&
        variable->GetName().GetStringRef() == StringRef(die.getShortName()))
      return m_frame.GetValueObjectForFrameVariable(variable, eNoDynamicValues);
  return nullptr;
}

ValueObjectSP FrameNames::FindThis() {
  VariableSP variable = GuessLocal("this");
  return variable ? m_frame.GetValueObjectForFrameVariable(variable,
                                                           eNoDynamicValues)
                  : nullptr;
}

bool FrameNames::IsHidden(Variable &variable) {
  Meaning meaning = Find(variable.GetName());
  if (!meaning.Kind)
    return variable.GetScope() == eValueTypeVariableStatic;
  return meaning.Kind != Meaning::Local ||
         !IsDescribedBy(variable, meaning.Die);
}

ValueObjectSP FrameNames::FindMember(StringRef name) {
  // A lambda's `this` may have captured another.
  for (ValueObjectSP object = FindThis();
       object && object->GetError().Success();
       object = object->GetChildMemberWithName("this"))
    if (ValueObjectSP member = object->GetChildMemberWithName(name))
      return member;
  return nullptr;
}

llvm::Expected<NamedValue> FrameNames::FindValue(StringRef name) {
  Meaning meaning = Find(name);
  if (meaning.Kind == Meaning::Ambiguous)
    return llvm::createStringError(ipu::explainAmbiguous(name));
  VariableSP guess = GuessLocal(name);
  bool misleads = guess && IsHidden(*guess);
  if (!meaning.Kind || meaning.isType() ||
      (meaning.Die && meaning.Die.isSubprogramDIE())) {
    if (misleads)
      return ipu::makeError("no variable named '{0}' is in scope", name);
    return NamedValue();
  }
  bool is_constant = meaning.Die && meaning.Die.getTag() == DW_TAG_enumerator;
  bool has_qualified = m_index->GetVariables().getNames().hasQualified(name);
  if (meaning.Kind == Meaning::Global)
    if (ValueObjectSP value = MakeValue(meaning.Die); value || !misleads)
      return NamedValue{value, is_constant || has_qualified || misleads ||
                                   FindMember(name) || HasLocalType(name)};

  if (meaning.Kind == Meaning::Local)
    if (ValueObjectSP local = FindLocal(meaning.Die))
      return NamedValue{local, misleads};
  if (ValueObjectSP value = meaning.Kind == Meaning::Member ? FindMember(name)
                            : meaning.Kind == Meaning::Unreachable
                                ? nullptr
                                : MakeValue(meaning.Die))
    return NamedValue{value, true};
  if (ValueObjectSP object = FindThis();
      misleads || has_qualified || FindGlobal(name).Kind ||
      meaning.Kind == Meaning::Unreachable ||
      (meaning.Kind == Meaning::Member &&
       (!object || object->GetError().Fail())))
    return ipu::makeError("'{0}' is not available here", name);
  return NamedValue();
}

llvm::Error FrameNames::CheckAvailable(StringRef name) {
  Meaning meaning = Find(name);
  ValueObjectSP local =
      meaning.Kind == Meaning::Local ? FindLocal(meaning.Die) : nullptr;
  if (!local ||
      (local->GetError().Success() && !Hooks::Get().HasLostMember(*local)))
    return llvm::Error::success();
  return ipu::makeError("cannot use '{0}' here: {1}", name,
                        local->GetError().Fail()
                            ? local->GetError().AsCString()
                            : "variable only partly available");
}

std::string FrameNames::SpellType(StringRef name, DWARFDie die) {
  // Clang looks at the locals and the class before it asks for a type.
  if (die.getTag() != DW_TAG_template_type_parameter)
    return GuessLocal(name) || FindMember(name) ? (g_inner_prefix + name).str()
                                                : name.str();
  CompilerType type = m_index->GetType(GetTypeEntry(die));
  StringRef spelling = type.GetCanonicalType().GetTypeName().GetStringRef();
  // Clang cannot be told of a type that has no name.
  return !type || spelling.contains("(unnamed") || spelling.contains("(anon")
             ? name.str()
             : ("__typeof__(" + spelling + ")").str();
}

llvm::Expected<std::string> FrameNames::Spell(StringRef name, bool is_alone) {
  Meaning meaning = Find(name);
  if (meaning.isType())
    return SpellType(name, meaning.Die);
  // Clang sees the class only from a method that has a `this`.
  if (meaning.Kind == Meaning::Inner && meaning.Die &&
      meaning.Die.isSubprogramDIE() && FindGlobal(name).Kind && !FindThis())
    return ipu::getQualifier(meaning.Die) + name.str();

  llvm::Expected<NamedValue> found = FindValue(name);
  if (!found)
    return found.takeError();
  if (!found->value || !found->is_supplied)
    return name.str();
  if (meaning.Kind == Meaning::Member)
    return ((GuessLocal(name) ? "this->" : "") + name).str();

  std::string renamed = (g_inner_prefix + name).str();
  Tag tag = meaning.Die.getTag();
  if (tag != DW_TAG_enumerator && tag != DW_TAG_template_value_parameter)
    return renamed;
  // The cast keeps it from being assigned to.
  bool is_int = tag == DW_TAG_enumerator && ipu::isIntEnumerator(meaning.Die);
  // By itself, an enumerator would be shown as its own name.
  if (is_alone && !is_int)
    return tag == DW_TAG_enumerator ? "+" + renamed : renamed;
  return llvm::formatv("(({0}){1})",
                       is_int ? "int" : "__typeof__(" + renamed + ")", renamed);
}

llvm::Error colossus::RenameInnerNames(std::string &text, StackFrame &frame) {
  FrameNames names(frame);
  if (!names)
    return llvm::Error::success();
  std::vector<StringRef> tokens = Tokenize(text);
  llvm::StringSet<> declared = FindDeclared(tokens);
  auto get = [&](size_t index) {
    return index < tokens.size() ? tokens[index] : "";
  };
  // These need no value.
  bool may_want_type = llvm::any_of(tokens, [](StringRef token) {
    return token.contains("typeof") || token.contains_insensitive("alignof") ||
           token == "sizeof" || token == "decltype";
  });

  std::string result;
  const char *copied = text.data();
  for (auto [index, name] : llvm::enumerate(tokens)) {
    StringRef before = get(index - 1);
    if (!IsName(name) || name == "this" || declared.contains(name) ||
        IsAccess(before))
      continue;
    if (before != "::" && names.Find(name).Kind == Meaning::Ambiguous)
      return llvm::createStringError(ipu::explainAmbiguous(name));
    if (get(index + 1) == "::" ||
        llvm::is_contained({"struct", "class", "union", "enum"}, before))
      continue;

    std::string spelling = name.str();
    const char *start = name.begin();
    if (before != "::") {
      if (!may_want_type)
        if (llvm::Error error = names.CheckAvailable(name))
          return error;
      if (llvm::Error error =
              names.Spell(name, tokens.size() == 1).moveInto(spelling))
        return error;
    } else if (!IsName(get(index - 2)) && get(index - 2) != ">" &&
               (names.MakeValue(names.FindGlobal(name).Die) ||
                names.MakeType(names.FindGlobal(name))) &&
               (names.Find(name).Kind != Meaning::Global ||
                names.GuessLocal(name))) {
      // LLDB would look in the inner scopes all the same.
      spelling = (g_global_prefix + name).str();
      start = before.begin();
    }
    result.append(copied, start).append(spelling);
    copied = name.end();
  }
  text = result + copied;
  return llvm::Error::success();
}

ValueObjectSP colossus::FindRenamedValue(StringRef name, StackFrame &frame) {
  bool is_global = name.consume_front(g_global_prefix);
  if (!is_global && !name.consume_front(g_inner_prefix))
    return nullptr;
  FrameNames names(frame);
  if (!names)
    return nullptr;
  return names.MakeValue(
      (is_global ? names.FindGlobal(name) : names.Find(name)).Die);
}

CompilerType colossus::FindNamedType(StringRef name, StackFrame &frame) {
  FrameNames names(frame);
  if (!names)
    return {};
  if (name.consume_front(g_global_prefix))
    return names.MakeType(names.FindGlobal(name));
  bool is_renamed = name.consume_front(g_inner_prefix);
  Meaning meaning = names.Find(name);
  // LLDB takes the first type of the name, whichever function declares it.
  return meaning.isType() &&
                 meaning.Die.getTag() != DW_TAG_template_type_parameter &&
                 (is_renamed || meaning.Kind == Meaning::Inner ||
                  names.HasLocalType(name))
             ? names.MakeType(meaning)
             : CompilerType();
}

bool colossus::IsHidden(Variable &variable, StackFrame &frame) {
  FrameNames names(frame);
  return names && names.IsHidden(variable);
}

bool colossus::IsInnerName(StringRef name, StackFrame &frame) {
  FrameNames names(frame);
  return names && llvm::is_contained(
                      {Meaning::Local, Meaning::Inner, Meaning::Ambiguous},
                      names.Find(name).Kind);
}

llvm::Expected<NamedValue> colossus::FindNamedValue(StringRef name,
                                                    StackFrame &frame) {
  FrameNames names(frame);
  return names ? names.FindValue(name) : NamedValue();
}
