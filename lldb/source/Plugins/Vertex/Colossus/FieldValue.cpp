//===-- FieldValue.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FieldValue.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "ipu/image/Image.h"
#include "ipu/image/Vertices.h"
#include "ipu/support/Errors.h"
#include "ipu/vertex/Descriptions.h"
#include "lldb/Core/Module.h"
#include "lldb/Core/Section.h"
#include "lldb/Target/Process.h"
#include "lldb/Target/Target.h"
#include "clang/lib/AST/ColossusFields.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::ElementType;

static BasicType GetBasicType(ElementType type) {
  // In the order of ElementType. A quarter is shown as its bits.
  static constexpr BasicType types[] = {
      eBasicTypeBool,         eBasicTypeChar,        eBasicTypeSignedChar,
      eBasicTypeUnsignedChar, eBasicTypeShort,       eBasicTypeUnsignedShort,
      eBasicTypeInt,          eBasicTypeUnsignedInt, eBasicTypeLong,
      eBasicTypeUnsignedLong, eBasicTypeLongLong,    eBasicTypeUnsignedLongLong,
      eBasicTypeUnsignedChar, eBasicTypeHalf,        eBasicTypeFloat,
      eBasicTypeDouble};
  return types[int(type)];
}

/// An enumeration is the first argument of the innermost template.
static CompilerType GetElementType(CompilerType field, ElementType element) {
  for (CompilerType inner = field; inner;
       inner = inner.GetTypeTemplateArgument(0))
    if (bool is_signed; inner.IsEnumerationType(is_signed))
      return inner.GetFullyUnqualifiedType();
  return field.GetBasicTypeFromAST(GetBasicType(element));
}

static clang::QualType GetClangType(CompilerType type) {
  return clang::QualType::getFromOpaquePtr(
      type.GetNonReferenceType().GetOpaqueQualType());
}

static std::shared_ptr<const ipu::PlacedVertex> FindPlacement(Module &module) {
  SectionList *sections = module.GetSectionList();
  SectionSP section =
      sections
          ? sections->FindSectionByName(ConstString(ipu::PlacedVertexSection))
          : nullptr;
  DataExtractor text;
  if (!section || !section->GetSectionData(text))
    return nullptr;
  auto found = expectedToOptional(
      ipu::parsePlacedVertices(llvm::toStringRef(text.GetData())));
  if (!found || found->size() != 1)
    return nullptr;
  return std::make_shared<ipu::PlacedVertex>(std::move(found->front()));
}

/// The vertex of a graph that has \p field in its state.
static std::shared_ptr<const ipu::PlacedVertex> FindOwner(ValueObject &field) {
  auto process = ProcessColossus::Of(field.GetTargetSP());
  std::shared_ptr<const ipu::Image> program =
      process ? process->GetDevice().program(process->GetTile()) : nullptr;
  if (!program || !program->getGraph())
    return nullptr;
  for (ipu::PlacedVertex &vertex : findVertices(*program, process->GetTile()))
    if (field.GetLoadAddress() - vertex.State < vertex.Class.Size)
      return std::make_shared<ipu::PlacedVertex>(std::move(vertex));
  return nullptr;
}

bool FieldValue::IsFieldType(CompilerType type) {
  return type && clang::colossus::isFieldClass(GetClangType(type));
}

llvm::Expected<FieldValue> FieldValue::Create(ValueObject &object) {
  Status error;
  if (object.GetCompilerType().IsReferenceType()) {
    ValueObjectSP referent = object.Dereference(error);
    if (!referent)
      return error.ToError();
    return Create(*referent);
  }

  TargetSP target = object.GetTargetSP();
  ModuleSP module = target ? target->GetExecutableModule() : nullptr;
  const ipu::Architecture *arch =
      module ? ipu::Architecture::fromName(
                   module->GetArchitecture().GetArchitectureName())
             : nullptr;
  if (!arch)
    return ipu::makeError("the program is not a tile's");
  CompilerType type = object.GetCompilerType();
  llvm::Expected<ipu::VertexField> field =
      clang::colossus::describeField(GetClangType(type), *arch);
  if (!field)
    return field.takeError();

  DataExtractor record;
  if (object.GetError().Fail())
    return object.GetError().ToError();
  if (object.GetData(record, error) < field->getRecordSize() || error.Fail())
    return ipu::makeError("{0}", error.AsCString("its record cannot be read"));
  std::shared_ptr<const ipu::PlacedVertex> placed = FindPlacement(*module);
  if (!placed)
    placed = FindOwner(object);
  FieldValue value({*field, record.GetData(), *arch, placed.get()},
                   GetElementType(type, field->Element),
                   object.GetExecutionContextRef(), placed);
  if (field->MetadataOffset &&
      record.ValidOffsetForDataOfSize(*field->MetadataOffset, 4)) {
    ipu::VertexField byte;
    byte.Shape = ipu::FieldShape::Scalar;
    byte.Element = ElementType::Quarter;
    value.m_metadata.emplace(
        byte, record.GetData().drop_front(*field->MetadataOffset), *arch,
        nullptr);
  }
  return value;
}

std::optional<FieldValue> FieldValue::GetMetadata() const {
  if (!m_metadata)
    return std::nullopt;
  return FieldValue(*m_metadata, m_element, m_context, nullptr);
}

llvm::Expected<FieldValue> FieldValue::GetItem(int64_t index) const {
  auto read = [&](uint32_t address,
                  uint32_t size) -> llvm::Expected<std::vector<uint8_t>> {
    std::vector<uint8_t> bytes(size);
    Status error;
    ProcessSP process = m_context.GetProcessSP();
    if (!process ||
        process->ReadMemory(address, bytes.data(), size, error) != size)
      return ipu::makeError("cannot read the table at {0:x}", address);
    return bytes;
  };
  llvm::Expected<ipu::FieldData> item = m_data.getItem(index, read);
  if (!item)
    return item.takeError();
  return FieldValue(std::move(*item), m_element, m_context, m_placed);
}

ValueObjectSP FieldValue::GetPlainValue(llvm::StringRef name) const {
  ExecutionContext context(m_context);
  std::optional<uint32_t> count = m_data.getCount();
  ValueObjectSP value = ValueObject::CreateValueObjectFromAddress(
      name, m_data.getAddress(), context,
      count ? m_element.GetArrayType(*count) : m_element);
  if (!value || count || m_data.isNumber())
    return value;
  Status error;
  if ((value = value->AddressOf(error)))
    value->SetName(ConstString(name));
  return value;
}

llvm::StringRef FieldValue::GetSpelling() const {
  return m_data.getElementType() == ElementType::Half
             ? "__fp16"
             : m_element.GetTypeName().GetStringRef();
}

std::string FieldValue::GetPointerExpression() const {
  return llvm::formatv("(({0} *){1:x})", GetSpelling(), m_data.getAddress());
}

std::string FieldValue::GetPlainExpression() const {
  if (m_data.isNumber())
    return "(*" + GetPointerExpression() + ")";
  if (!m_data.getCount())
    return GetPointerExpression();
  return llvm::formatv("(*({0} (*)[{1}]){2:x})", GetSpelling(),
                       *m_data.getCount(), m_data.getAddress());
}
