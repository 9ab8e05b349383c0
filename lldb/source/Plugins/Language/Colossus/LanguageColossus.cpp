//===-- LanguageColossus.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LanguageColossus.h"
#include "lldb/Core/PluginManager.h"
#include "lldb/Core/ValueObject.h"
#include "lldb/DataFormatters/DataVisualization.h"
#include "lldb/DataFormatters/FormattersHelpers.h"
#include "lldb/Target/Process.h"
#include "llvm/ADT/StringExtras.h"

using namespace lldb;
using namespace lldb_private;

LLDB_PLUGIN_DEFINE(LanguageColossus)

namespace {
/// LLDB has no formatter for `std::array`.
class ArrayFrontEnd : public SyntheticChildrenFrontEnd {
public:
  using SyntheticChildrenFrontEnd::SyntheticChildrenFrontEnd;

  llvm::Expected<uint32_t> CalculateNumChildren() override {
    ValueObjectSP elements = GetElements();
    return elements ? elements->GetNumChildren() : 0;
  }
  ValueObjectSP GetChildAtIndex(uint32_t index) override {
    ValueObjectSP elements = GetElements();
    return elements ? elements->GetChildAtIndex(index) : nullptr;
  }
  size_t GetIndexOfChildWithName(ConstString name) override {
    return formatters::ExtractIndexFromString(name.GetCString());
  }
  ChildCacheState Update() override { return ChildCacheState::eRefetch; }
  bool MightHaveChildren() override { return true; }

private:
  /// An array of none has only padding.
  ValueObjectSP GetElements() {
    auto extent = m_backend.GetCompilerType()
                      .GetNonReferenceType()
                      .GetIntegralTemplateArgument(1);
    return extent && extent->value == 0
               ? nullptr
               : m_backend.GetChildMemberWithName("__elems_");
  }
};

/// LLDB's own formatter for `std::deque` compiles an expression for each
/// element, which fails unless the deque has a name.
class DequeFrontEnd : public SyntheticChildrenFrontEnd {
public:
  using SyntheticChildrenFrontEnd::SyntheticChildrenFrontEnd;

  llvm::Expected<uint32_t> CalculateNumChildren() override { return m_size; }
  ValueObjectSP GetChildAtIndex(uint32_t index) override;
  size_t GetIndexOfChildWithName(ConstString name) override {
    return formatters::ExtractIndexFromString(name.GetCString());
  }
  ChildCacheState Update() override;
  bool MightHaveChildren() override { return true; }

private:
  CompilerType m_element;
  uint64_t m_element_size = 0;
  /// The address of the pointers to the blocks.
  addr_t m_map = 0;
  /// These count elements.
  uint64_t m_block_size = 0, m_start = 0;
  uint32_t m_size = 0;
};
} // namespace

ChildCacheState DequeFrontEnd::Update() {
  m_size = 0;
  ValueObjectSP begin = m_backend.GetChildAtNamePath({"__map_", "__begin_"});
  ValueObjectSP end = m_backend.GetChildAtNamePath({"__map_", "__end_"});
  ValueObjectSP start = m_backend.GetChildMemberWithName("__start_");
  ValueObjectSP size = m_backend.GetChildAtNamePath({"__size_", "__value_"});
  if (!begin || !end || !start || !size)
    return ChildCacheState::eRefetch;
  m_element = begin->GetCompilerType().GetPointeeType().GetPointeeType();
  m_element_size = m_element.GetByteSize(nullptr).value_or(0);
  if (!m_element_size)
    return ChildCacheState::eRefetch;
  // As libc++'s `__deque_block_size` has it.
  m_block_size = m_element_size < 256 ? 4096 / m_element_size : 16;
  m_map = begin->GetValueAsUnsigned(0);
  m_start = start->GetValueAsUnsigned(0);
  uint32_t blocks = (end->GetValueAsUnsigned(0) - m_map) / sizeof(uint32_t);
  if (m_start + size->GetValueAsUnsigned(0) <= blocks * m_block_size)
    m_size = size->GetValueAsUnsigned(0);
  return ChildCacheState::eRefetch;
}

ValueObjectSP DequeFrontEnd::GetChildAtIndex(uint32_t index) {
  ProcessSP process = m_backend.GetProcessSP();
  if (!process || index >= m_size)
    return nullptr;
  Status error;
  uint64_t place = m_start + index;
  addr_t block = process->ReadPointerFromMemory(
      m_map + place / m_block_size * sizeof(uint32_t), error);
  if (error.Fail())
    return nullptr;
  return CreateValueObjectFromAddress(
      llvm::formatv("[{0}]", index).str(),
      block + place % m_block_size * m_element_size,
      m_backend.GetExecutionContextRef(), m_element);
}

static bool Summarize(ValueObject &object, Stream &stream,
                      const TypeSummaryOptions &) {
  ValueObjectSP shown = object.GetSyntheticValue();
  stream.Format("size={0}",
                (shown ? *shown : object).GetNumChildrenIgnoringErrors());
  return true;
}

/// Shows an element of a `vector<bool>`.
static bool SummarizeBit(ValueObject &object, Stream &stream,
                         const TypeSummaryOptions &) {
  Status error;
  ValueObjectSP pointer = object.GetChildMemberWithName("__seg_");
  ValueObjectSP mask = object.GetChildMemberWithName("__mask_");
  ValueObjectSP word = pointer ? pointer->Dereference(error) : nullptr;
  if (!word || !mask || word->GetError().Fail())
    return false;
  stream << llvm::toStringRef(
      bool(word->GetValueAsUnsigned(0) & mask->GetValueAsUnsigned(0)));
  return true;
}

void LanguageColossus::Initialize() {
  llvm::StringRef arrays = "^std::__1::array<.+, [0-9]+U?>$";
  llvm::StringRef numbers =
      "^std::__1::(array|span|valarray|vector)<(const )?((un)?signed )?"
      "(bool|char|short|int|long|long long|half|__fp16|_Float16|float|double)"
      "(, [^:]*|, std::__1::allocator<[^<>]*> ?)?>$";
  TypeCategoryImplSP category;
  DataVisualization::Categories::GetCategory(ConstString("containers"),
                                             category);
  formatters::AddCXXSynthetic(
      category,
      [](CXXSyntheticChildren *, ValueObjectSP object) {
        return new ArrayFrontEnd(*object);
      },
      "std::array", arrays,
      SyntheticChildren::Flags().SetCascades().SetSkipPointers(),
      /*regex=*/true);
  formatters::AddCXXSynthetic(
      category,
      [](CXXSyntheticChildren *, ValueObjectSP object) {
        return new DequeFrontEnd(*object);
      },
      "std::deque", "^std::__1::deque<.+>$",
      SyntheticChildren::Flags().SetCascades(), /*regex=*/true);

  // Of two that match, the later one counts.
  auto flags = TypeSummaryImpl::Flags().SetCascades().SetSkipPointers();
  formatters::AddCXXSummary(category, Summarize, "std::array", arrays, flags,
                            /*regex=*/true);
  formatters::AddCXXSummary(category, Summarize, "A container of numbers",
                            numbers, flags.SetHideItemNames(),
                            /*regex=*/true);
  formatters::AddCXXSummary(category, SummarizeBit, "A bit",
                            "^std::__1::__bit_(const_)?reference<.+>$",
                            TypeSummaryImpl::Flags()
                                .SetCascades()
                                .SetSkipPointers()
                                .SetDontShowChildren(),
                            /*regex=*/true);
  DataVisualization::Categories::Enable(category, TypeCategoryMap::Last);
}
