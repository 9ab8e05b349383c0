//===-- VertexColossus.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VertexColossus.h"
#include "FieldValue.h"
#include "lldb/Core/PluginManager.h"
#include "lldb/DataFormatters/DataVisualization.h"
#include "lldb/DataFormatters/FormattersHelpers.h"
#include "lldb/Target/Target.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

LLDB_PLUGIN_DEFINE(VertexColossus)

namespace {
/// Gives an array its elements and a table its rows, for editors and scripts.
class FieldFrontEnd : public SyntheticChildrenFrontEnd {
public:
  using SyntheticChildrenFrontEnd::SyntheticChildrenFrontEnd;

  ChildCacheState Update() override {
    m_field = expectedToOptional(FieldValue::Create(m_backend));
    return ChildCacheState::eRefetch;
  }

  llvm::Expected<uint32_t> CalculateNumChildren() override {
    return m_field ? m_field->GetData().getCount().value_or(0) : 0;
  }

  ValueObjectSP GetChildAtIndex(uint32_t index) override {
    auto item =
        m_field ? expectedToOptional(m_field->GetItem(index)) : std::nullopt;
    return item ? item->GetPlainValue(llvm::formatv("[{0}]", index).str())
                : nullptr;
  }

  size_t GetIndexOfChildWithName(ConstString name) override {
    return formatters::ExtractIndexFromString(name.GetCString());
  }

  bool MightHaveChildren() override { return !IsNumber(); }

  ValueObjectSP GetSyntheticValue() override {
    return IsNumber() ? m_field->GetPlainValue(m_backend.GetName()) : nullptr;
  }

private:
  bool IsNumber() const { return m_field && m_field->GetData().isNumber(); }

  std::optional<FieldValue> m_field;
};
} // namespace

/// Only plain `char` is text.
static Format GetFormat(ipu::ElementType type) {
  return type == ipu::ElementType::Quarter        ? eFormatHex
         : type == ipu::ElementType::SignedChar   ? eFormatDecimal
         : type == ipu::ElementType::UnsignedChar ? eFormatUnsigned
                                                  : eFormatDefault;
}

/// Prints `size=3 {1, 2, 3}`. Each number and row takes one from \p budget.
static void Print(llvm::Expected<FieldValue> field, Format format,
                  uint32_t &budget, Stream &stream) {
  if (!field) {
    stream.Format("<{0}>", llvm::toString(field.takeError()));
    return;
  }
  const ipu::FieldData &data = field->GetData();
  if (data.isNumber()) {
    ValueObjectSP number = field->GetPlainValue("");
    number->SetFormat(
        format != eFormatDefault ? format : GetFormat(data.getElementType()));
    const char *text = number->GetValueAsCString();
    stream << (text ? text : "<unreadable>");
    return;
  }
  if (!data.getCount()) {
    stream.Format("size unknown, at {0:x}", data.getAddress());
    return;
  }
  stream.Format("size={0} {{", *data.getCount());
  for (uint32_t index = 0; index != *data.getCount(); ++index) {
    stream << (index ? ", " : "");
    if (!budget) {
      stream << "...";
      break;
    }
    --budget;
    Print(field->GetItem(index), format, budget, stream);
  }
  stream << "}";
  if (std::optional<FieldValue> metadata = field->GetMetadata()) {
    stream << " metadata=";
    Print(*metadata, format, budget, stream);
  }
}

static bool Summarize(ValueObject &object, Stream &stream,
                      const TypeSummaryOptions &) {
  llvm::Expected<FieldValue> field =
      FieldValue::Create(*object.GetNonSyntheticValue());
  // A number has a value instead.
  if (field && field->GetData().isNumber())
    return true;
  uint32_t budget = object.GetTargetSP()->GetMaximumNumberOfChildrenToDisplay();
  Print(std::move(field), object.GetFormat(), budget, stream);
  return true;
}

void VertexColossus::Initialize() {
  llvm::StringRef types = "^poplar::(Input|Output|InOut|Vector|__fields::("
                          "Indirect|ListView|View))<.+>$";
  TypeCategoryImplSP category;
  DataVisualization::Categories::GetCategory(ConstString("poplar"), category);
  formatters::AddCXXSummary(category, Summarize, "A vertex's field", types,
                            TypeSummaryImpl::Flags()
                                .SetCascades()
                                .SetSkipPointers()
                                .SetDontShowChildren(),
                            /*regex=*/true);
  formatters::AddCXXSynthetic(
      category,
      [](CXXSyntheticChildren *, ValueObjectSP object) {
        return new FieldFrontEnd(*object);
      },
      "A vertex's field", types,
      SyntheticChildren::Flags().SetCascades().SetSkipPointers(),
      /*regex=*/true);
  DataVisualization::Categories::Enable(category, TypeCategoryMap::Last);
}
