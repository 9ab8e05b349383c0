//===-- ValueContents.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ValueContents.h"
#include "lldb/Core/ValueObject.h"
#include "lldb/DataFormatters/TypeSummary.h"
#include "lldb/Target/Target.h"
#include "llvm/ADT/ScopeExit.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

/// More than a tile has bytes, so only a damaged container has more parts.
static constexpr uint32_t g_most_parts = 1 << 20;

ipu::QuickValue colossus::ToNumbers(ValueObject &object) {
  ipu::QuickValue value;
  CompilerType type = object.GetCompilerType(), element;
  std::string name;
  for (uint64_t count = 0;; type = element) {
    if (type.IsArrayType(&element, &count) ||
        type.IsVectorType(&element, &count))
      value.Shape.push_back(count);
    else if (type.GetNumFields() != 1 ||
             !(element =
                   type.GetFieldAtIndex(0, name, nullptr, nullptr, nullptr))
                  .IsArrayType() ||
             element.GetByteSize(nullptr) != type.GetByteSize(nullptr))
      break;
  }
  uint32_t info = type.GetTypeInfo();
  unsigned size = type.GetByteSize(nullptr).value_or(0);
  DataExtractor data;
  Status error;
  if (!(info & (eTypeIsScalar | eTypeIsPointer | eTypeIsEnumeration)) ||
      (info & eTypeIsComplex) || !size || size > 8 ||
      llvm::is_contained(value.Shape, 0) || !object.GetData(data, error))
    return {};
  value.HasOwnFormat = value.Shape.empty() || type.IsCharType() ||
                       (info & (eTypeIsPointer | eTypeIsEnumeration));
  bool is_signed = info & eTypeIsSigned;
  if (info & eTypeIsEnumeration)
    is_signed = type.IsEnumerationIntegerTypeSigned();
  char kind = type.IsBoolean()      ? 'b'
              : info & eTypeIsFloat ? 'f'
              : is_signed           ? 'i'
                                    : 'u';
  value.Numbers = ipu::Number::readAll({kind, size}, data.GetData());
  return value;
}

/// Nothing unless \p part is a number that LLDB shows as one.
static std::optional<ipu::Number> ToPlainNumber(ValueObject &part) {
  ipu::QuickValue value = ToNumbers(part);
  if (value.Numbers.size() != 1 || part.GetCompilerType().IsCharType() ||
      (part.GetTypeInfo() & (eTypeIsPointer | eTypeIsEnumeration)) ||
      part.GetFormat() != eFormatDefault ||
      part.GetCompilerType().GetFormat() == eFormatBoolean)
    return std::nullopt;
  return value.Numbers.front();
}

namespace {
class ContentsReader {
public:
  /// Returns false if the rest of the parent is not worth reading.
  bool Add(ValueObject &part, const std::string &path, unsigned depth);

  ValueContents contents;
  bool has_only_numbers = true;

private:
  uint32_t m_parts = 0;
};
} // namespace

bool ContentsReader::Add(ValueObject &part, const std::string &path,
                         unsigned depth) {
  // Smart pointers may form a cycle.
  constexpr unsigned most_depth = 32;
  if (++m_parts > g_most_parts || depth > most_depth)
    return false;
  ValueObjectSP shown = part.GetSyntheticValue();
  ValueObject &object = shown ? *shown : part;
  const char *value = object.GetValueAsCString();
  std::string summary;
  object.GetSummaryAsCString(summary, TypeSummaryOptions());
  if (object.GetError().Fail())
    summary = "<unavailable>";
  if (value || !summary.empty())
    contents.lines +=
        llvm::formatv("{0} = {1}{2}{3}\n", path, value ? value : "",
                      value && !summary.empty() ? " " : "", summary);

  if (depth) {
    std::optional<ipu::Number> number =
        value && path.front() == '[' ? ToPlainNumber(part) : std::nullopt;
    has_only_numbers &= number.has_value();
    if (has_only_numbers)
      contents.elements.push_back(*number);
  }
  // The elements after one that is outside memory are too.
  if (object.GetError().Fail())
    return object.GetAddressOf() == LLDB_INVALID_ADDRESS ||
           object.GetValue().GetValueType() != Value::ValueType::LoadAddress;
  if (object.IsPointerType())
    return true;
  if (TypeSummaryImplSP format = object.GetSummaryFormat();
      format && !summary.empty() && !format->DoesPrintChildren(&object) &&
      !object.IsArrayType())
    return true;

  uint32_t count = object.GetNumChildrenIgnoringErrors(g_most_parts);
  for (uint32_t index = 0; index != count; ++index) {
    ValueObjectSP child = object.GetChildAtIndex(index);
    if (!child)
      break;
    llvm::StringRef name = child->GetName().GetStringRef();
    if (!Add(*child, (path + (name.starts_with("[") ? "" : ".") + name).str(),
             depth + 1))
      break;
  }
  return true;
}

/// Reads a large value without a ValueObject for each part, which takes a
/// thousand times the time and memory of the part's bytes.
static std::optional<ValueContents> ReadAtOnce(ValueObject &object) {
  ValueContents contents;
  contents.plain = PlainData::Read(object);
  if (!contents.plain)
    return std::nullopt;
  if (ValueObjectSP container = object.GetSyntheticValue())
    if (ValueObjectSP first = container->GetChildAtIndex(0);
        first && contents.plain->IsSequence())
      if (std::optional<ipu::Number> number = ToPlainNumber(*first))
        contents.elements =
            ipu::Number::readAll(number->Type, contents.plain->GetBytes());
  return contents;
}

ValueContents ValueContents::Read(ValueObject &object) {
  // The formatters of strings and lists heed these settings themselves.
  TargetSP target = object.GetTargetSP();
  auto set_limits = [&](uint32_t children, uint32_t length) {
    target->SetPropertyValue(nullptr, eVarSetOperationAssign,
                             "max-children-count", std::to_string(children));
    target->SetPropertyValue(nullptr, eVarSetOperationAssign,
                             "max-string-summary-length",
                             std::to_string(length));
  };
  auto restore = llvm::make_scope_exit(
      [&, children = target->GetMaximumNumberOfChildrenToDisplay(),
       length = target->GetMaximumSizeOfStringSummary()] {
        set_limits(children, length);
      });
  set_limits(g_most_parts, g_most_parts);

  if (std::optional<ValueContents> contents = ReadAtOnce(object))
    return std::move(*contents);
  ContentsReader reader;
  reader.Add(object, "", 0);
  if (!reader.has_only_numbers || !object.HasSyntheticValue())
    reader.contents.elements.clear();
  return std::move(reader.contents);
}
