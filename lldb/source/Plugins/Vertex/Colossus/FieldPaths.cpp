//===-- FieldPaths.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FieldPaths.h"
#include "FieldValue.h"
#include "Plugins/Language/Colossus/ExpressionTokens.h"
#include "VertexScope.h"
#include "ipu/support/Errors.h"
#include "lldb/Target/Target.h"
#include "llvm/Support/Regex.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using llvm::StringRef;

namespace {
/// Reads an expression's tokens, and finds the paths among them.
class PathReader {
public:
  PathReader(StringRef source, StackFrame &frame)
      : m_source(source), m_tokens(Tokenize(m_source)),
        m_declared(FindDeclared(m_tokens)), m_frame(frame), m_scope(frame) {}

  llvm::Expected<std::string> Expand();
  llvm::Expected<ValueObjectSP> Evaluate();

private:
  /// How far a path has been followed.
  struct Place {
    VertexScope::Meaning object;
    /// Set once it has reached an edge or a vector.
    std::optional<FieldValue> field;
    /// The path names a row that the table lacks, where it may not be reached.
    bool is_missing_row = false;
  };

  StringRef Peek(size_t ahead = 0) const {
    return m_next + ahead < m_tokens.size() ? m_tokens[m_next + ahead] : "";
  }
  bool Accept(StringRef token) { return Peek() == token && ++m_next; }
  /// The source of the tokens from \p first up to the next.
  StringRef GetTextFrom(size_t first) const {
    return {m_tokens[first].begin(),
            size_t(m_tokens[m_next - 1].end() - m_tokens[first].begin())};
  }
  bool StartsPath() const;
  bool IsDereferenced(size_t first) const;
  llvm::Expected<int64_t> ReadSubscript();
  llvm::Expected<Place> ReadPath(size_t &first);
  llvm::Expected<std::string> ReadUse(const Place &place, size_t &first);

  const std::string m_source;
  std::vector<StringRef> m_tokens;
  size_t m_next = 0;
  /// The variables that the expression itself declares.
  llvm::StringSet<> m_declared;
  StackFrame &m_frame;
  const VertexScope m_scope;
};
} // namespace

bool PathReader::StartsPath() const {
  StringRef before = m_next ? m_tokens[m_next - 1] : "";
  return IsName(Peek()) && !m_declared.contains(Peek()) && !IsAccess(before) &&
         before != "::" && Peek(1) != "::" && Peek(1) != "(";
}

/// Whether the token before \p first is a unary `*`.
bool PathReader::IsDereferenced(size_t first) const {
  if (!first || m_tokens[first - 1] != "*")
    return false;
  StringRef before = first > 1 ? m_tokens[first - 2] : "(";
  // What is in parentheses is an operand, unless it is a cast.
  if (before == ")") {
    size_t inside = first - 2;
    while (inside && IsTypeName(m_tokens[inside - 1]))
      --inside;
    return inside && inside != first - 2 && m_tokens[inside - 1] == "(" &&
           (inside == 1 || !IsName(m_tokens[inside - 2]));
  }
  return before == "sizeof" ||
         !(llvm::isAlnum(before.back()) || before == "++" || before == "--" ||
           StringRef("_]'.").contains(before.back()));
}

/// Reads up to the `]` that matches a `[` which has been read.
llvm::Expected<int64_t> PathReader::ReadSubscript() {
  size_t first = m_next;
  for (unsigned depth = 0; depth || Peek() != "]"; ++m_next) {
    if (m_next == m_tokens.size())
      return ipu::makeError("a subscript lacks its ']'");
    if (m_declared.contains(Peek()))
      return ipu::makeError("a row cannot be chosen by '{0}', which the "
                            "expression itself declares",
                            Peek());
    depth += (Peek() == "[") - (Peek() == "]");
  }
  StringRef text = m_next == first ? "" : GetTextFrom(first);
  ++m_next;
  if (int64_t index; !text.getAsInteger(0, index))
    return index;

  EvaluateExpressionOptions options;
  options.SetSuppressPersistentResult(true);
  ValueObjectSP value;
  m_frame.CalculateTarget()->EvaluateExpression(text, &m_frame, value, options);
  if (value && value->GetError().Fail())
    return value->GetError().ToError();
  if (bool is_signed;
      !value || !value->GetCompilerType().IsIntegerOrEnumerationType(is_signed))
    return ipu::makeError("the subscript '{0}' is no integer", text);
  return value->GetValueAsSigned(0);
}

/// Follows members to a field, and a table's subscript to a row. \p first is
/// moved back if the path starts as `(*name)`.
llvm::Expected<PathReader::Place> PathReader::ReadPath(size_t &first) {
  Place place{m_scope.Find(m_tokens[m_next++]), std::nullopt};
  ValueObjectSP &value = place.object.value;
  bool points_to_field =
      value && value->IsPointerType() &&
      FieldValue::IsFieldType(value->GetCompilerType().GetPointeeType());
  if (value && first >= 2 && m_tokens[first - 2] == "(" &&
      m_tokens[first - 1] == "*" &&
      (first == 2 || !IsName(m_tokens[first - 3])) && Peek() == ")" &&
      (Peek(1) == "." || points_to_field ||
       FieldValue::IsFieldType(value->GetCompilerType()))) {
    first -= 2;
    ++m_next;
    if (value->IsPointerType())
      place.object.spelling = "(*" + place.object.spelling + ")";
  }
  if (Status error; points_to_field && (first + 1 != m_next || Peek() == "->"))
    value = value->Dereference(error);
  while (value && !FieldValue::IsFieldType(value->GetCompilerType())) {
    ValueObjectSP member = IsAccess(Peek()) && Peek(2) != "("
                               ? value->GetChildMemberWithName(Peek(1))
                               : nullptr;
    if (!member)
      return place;
    value = member;
    place.object.spelling += (Peek() + Peek(1)).str();
    m_next += 2;
  }
  if (!value)
    return place;

  StringRef name = GetTextFrom(first);
  llvm::Expected<FieldValue> field = FieldValue::Create(*value);
  if (field && field->GetData().isTable() && Accept("[")) {
    llvm::Expected<int64_t> index = ReadSubscript();
    std::optional<uint32_t> rows = field->GetData().getCount();
    place.is_missing_row =
        index && rows && uint64_t(*index) >= *rows &&
        llvm::any_of(llvm::ArrayRef(m_tokens).take_front(first),
                     [](StringRef token) {
                       return token == "&&" || token == "||" || token == "?";
                     });
    if (!place.is_missing_row)
      field = index ? field->GetItem(*index) : index.takeError();
  }
  if (!field)
    return ipu::makeError("cannot read '{0}': {1}", name,
                          llvm::toString(field.takeError()));
  place.field = std::move(*field);
  return place;
}

/// Reads a call of a member of a field, or takes in a `*` before \p first.
llvm::Expected<std::string> PathReader::ReadUse(const Place &place,
                                                size_t &first) {
  const ipu::FieldData &data = place.field->GetData();
  // It fails to be read, and so only if the guard before it lets it be.
  if (place.is_missing_row) {
    bool is_call = IsAccess(Peek()) && Peek(3) == ")";
    m_next += is_call ? 4 : 0;
    return llvm::formatv("(*({0} {1})0)",
                         is_call ? "unsigned" : place.field->GetSpelling(),
                         Peek() == "[" ? "**" : "*");
  }
  if (std::optional<FieldValue> metadata = place.field->GetMetadata();
      metadata && IsAccess(Peek()) && Peek(1) == "getMetadata") {
    m_next = std::min(m_next + 4, m_tokens.size());
    return metadata->GetPointerExpression();
  }
  if (data.isNumber() || !IsAccess(Peek()) || Peek(2) != "(" ||
      Peek(3) != ")") {
    // `*edge` is the number or the vector itself.
    if (Peek() != "[" && IsDereferenced(first))
      --first;
    return data.isTable() ? place.object.spelling
                          : place.field->GetPlainExpression();
  }

  StringRef name = GetTextFrom(first), member = Peek(1);
  m_next += 4;
  if (!data.isTable() && (member == "data" || member == "begin"))
    return place.field->GetPointerExpression();
  if (member != "size" && member != "empty" &&
      (member != "end" || data.isTable()))
    return ipu::makeError("the debugger cannot call '{0}' of '{1}'", member,
                          name);
  std::optional<uint32_t> count = data.getCount();
  if (!count)
    return ipu::makeError("the layout of '{0}' does not keep its size", name);
  if (member == "end")
    return llvm::formatv("({0} + {1})", place.field->GetPointerExpression(),
                         *count);
  return member == "size" ? llvm::utostr(*count) + "u"
                          : llvm::toStringRef(!*count).str();
}

llvm::Expected<std::string> PathReader::Expand() {
  std::string result;
  const char *copied = m_source.data();
  while (m_next != m_tokens.size()) {
    if (!StartsPath()) {
      ++m_next;
      continue;
    }
    size_t first = m_next;
    llvm::Expected<Place> place = ReadPath(first);
    if (!place)
      return place.takeError();
    if (!place->field && !(place->object.value && place->object.is_supplied))
      continue;
    llvm::Expected<std::string> plain =
        place->field ? ReadUse(*place, first) : place->object.spelling;
    if (!plain)
      return plain.takeError();
    StringRef original = GetTextFrom(first);
    result.append(copied, original.begin()).append(*plain);
    copied = original.end();
  }
  return result + copied;
}

llvm::Expected<ValueObjectSP> PathReader::Evaluate() {
  // LLDB's own syntax for a range is no subtraction.
  bool is_range = llvm::Regex(R"(\[[0-9]+-[0-9]+\])").match(m_source);
  bool dereference = Accept("*"), take_address = !dereference && Accept("&");
  if (!StartsPath())
    return nullptr;
  size_t first = m_next;
  llvm::Expected<Place> place = ReadPath(first);
  if (!place)
    return place.takeError();
  std::optional<FieldValue> &field = place->field;
  if (field && is_range)
    return ipu::makeError(
        "a field takes no range: try 'parray COUNT &FIELD[FIRST]'");
  if (field && !field->GetData().isNumber() && Accept("[")) {
    llvm::Expected<int64_t> index = ReadSubscript();
    llvm::Expected<FieldValue> item =
        index ? field->GetItem(*index) : index.takeError();
    if (!item)
      return item.takeError();
    field = std::move(*item);
  }
  ValueObjectSP value = place->object.value;
  if (m_next != m_tokens.size() || !value ||
      (!field && !place->object.is_supplied))
    return nullptr;

  if (field && !field->GetData().isTable())
    value = field->GetPlainValue(m_source);
  Status error;
  if (take_address)
    value = value->AddressOf(error);
  else if (dereference && !field)
    value = value->Dereference(error);
  if (error.Fail())
    return error.ToError();
  return value;
}

static bool IsOnTile(StackFrame &frame) {
  TargetSP target = frame.CalculateTarget();
  return target &&
         target->GetArchitecture().GetMachine() == llvm::Triple::colossus;
}

llvm::Expected<bool> colossus::ExpandFieldPaths(std::string &text,
                                                StackFrame *frame) {
  if (!frame || !IsOnTile(*frame))
    return false;
  llvm::Expected<std::string> expanded = PathReader(text, *frame).Expand();
  if (!expanded)
    return expanded.takeError();
  return std::exchange(text, *expanded) != *expanded;
}

ValueObjectSP colossus::FindFieldPath(StringRef path, StackFrame &frame,
                                      Status &error) {
  if (!IsOnTile(frame))
    return nullptr;
  ValueObjectSP value;
  error = PathReader(path, frame).Evaluate().moveInto(value);
  return value;
}
