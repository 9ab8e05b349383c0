//===-- PlainData.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PlainData.h"
#include "lldb/Core/ValueObject.h"
#include "lldb/Target/Process.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Regex.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

/// Smaller values get LLDB's formatters, and may be in registers or in pieces.
static constexpr uint64_t g_least_bytes = 4096;
/// More than a tile has, so only a damaged container is larger.
static constexpr uint64_t g_most_bytes = 1 << 20;

namespace {
struct Field {
  Field(const CompilerType &owner, size_t index) {
    uint64_t bit_offset = 0;
    type =
        owner.GetFieldAtIndex(index, name, &bit_offset, nullptr, &is_bit_field);
    offset = bit_offset / 8;
  }

  CompilerType type;
  std::string name;
  uint64_t offset;
  bool is_bit_field = false;
};
} // namespace

static uint64_t GetSize(const CompilerType &type) {
  return type.GetByteSize(nullptr).value_or(0);
}

/// Invalid unless \p type is an array or a vector.
static CompilerType GetElement(const CompilerType &type) {
  CompilerType element;
  if (!type.IsArrayType(&element))
    type.IsVectorType(&element);
  return element;
}

static bool IsFromLibrary(const CompilerType &type, const char *names) {
  return llvm::Regex(llvm::formatv("^std::(__[a-z0-9]+::)?({0})", names).str())
      .match(type.GetCanonicalType()
                 .GetFullyUnqualifiedType()
                 .GetTypeName()
                 .GetStringRef());
}

/// Sets the bytes of \p mask that are not padding in a \p type. Returns false
/// if the type is not plain.
static bool MarkBytes(const CompilerType &type,
                      llvm::MutableArrayRef<uint8_t> mask) {
  uint64_t size = GetSize(type);
  uint32_t info = type.GetTypeInfo();
  if (!size || size > mask.size() ||
      (info & (eTypeIsPointer | eTypeIsReference)))
    return false;
  if (CompilerType element = GetElement(type)) {
    std::vector<uint8_t> own(std::min(GetSize(element), size));
    if (!MarkBytes(element, own))
      return false;
    for (uint64_t at = 0; at + own.size() <= size; at += own.size())
      for (size_t byte = 0; byte != own.size(); ++byte)
        mask[at + byte] |= own[byte];
    return true;
  }
  if (info & (eTypeIsScalar | eTypeIsEnumeration | eTypeIsComplex)) {
    std::fill_n(mask.begin(), size, UINT8_MAX);
    return true;
  }
  // Others of the library's types, such as `optional`, have unused bytes.
  if (type.GetNumDirectBaseClasses() || type.IsPolymorphicClass() ||
      (IsFromLibrary(type, ".") && !IsFromLibrary(type, "array<|complex<")))
    return false;
  return llvm::all_of(llvm::seq(type.GetNumFields()), [&](uint32_t index) {
    Field field(type, index);
    return !field.is_bit_field && field.offset < size &&
           MarkBytes(field.type, mask.slice(field.offset, size - field.offset));
  });
}

std::optional<PlainData> PlainData::Read(ValueObject &object) {
  PlainData data;
  data.m_type = object.GetCompilerType();
  uint64_t count = 1;
  ValueObjectSP first;
  if (ValueObjectSP container = object.GetSyntheticValue();
      container && IsFromLibrary(data.m_type, "vector<|span<|valarray<")) {
    count = container->GetNumChildrenIgnoringErrors();
    if (!(first = container->GetChildAtIndex(0)))
      return std::nullopt;
    data.m_type = first->GetCompilerType();
    data.m_is_sequence = true;
  }
  uint64_t stride = GetSize(data.m_type), size = count * stride;
  if (size < g_least_bytes || size > g_most_bytes)
    return std::nullopt;
  std::vector<uint8_t> mask(stride);
  if (!MarkBytes(data.m_type, mask))
    return std::nullopt;

  Status error;
  if (first) {
    // The elements of `vector<bool>` have no address.
    AddressType where = eAddressTypeInvalid;
    addr_t address = first->GetAddressOf(true, &where);
    data.m_bytes.resize(size);
    if (where != eAddressTypeLoad ||
        object.GetProcessSP()->ReadMemory(address, data.m_bytes.data(), size,
                                          error) != size)
      return std::nullopt;
  } else {
    DataExtractor own;
    if (object.GetData(own, error) != size)
      return std::nullopt;
    data.m_bytes = own.GetData();
  }
  if (llvm::is_contained(mask, 0))
    for (uint64_t at = 0; at != size; at += stride)
      for (uint64_t byte = 0; byte != stride; ++byte)
        data.m_bytes[at + byte] &= mask[byte];
  return data;
}

std::string PlainData::FindDifference(const PlainData &usual) const {
  uint64_t stride = GetSize(m_type);
  if (m_bytes.size() != usual.m_bytes.size())
    return llvm::formatv("{0} elements", m_bytes.size() / stride);
  uint64_t at =
      std::mismatch(m_bytes.begin(), m_bytes.end(), usual.m_bytes.begin())
          .first -
      m_bytes.begin();
  if (at == m_bytes.size())
    return "";

  StreamString text;
  CompilerType type;
  uint64_t start = 0;
  auto enter_element = [&](const CompilerType &element) {
    uint64_t index = (at - start) / GetSize(element);
    text.Format("[{0}]", index);
    start += index * GetSize(element);
    type = element;
  };
  auto enter_field = [&] {
    for (uint32_t index : llvm::seq(type.GetNumFields())) {
      Field field(type, index);
      if (at - start - field.offset >= GetSize(field.type))
        continue;
      if (!field.name.empty() && !IsFromLibrary(type, "array<"))
        text << "." << field.name;
      start += field.offset;
      type = field.type;
      return true;
    }
    return false;
  };
  if (m_is_sequence)
    enter_element(m_type);
  else
    type = m_type;
  do {
    while (CompilerType element = GetElement(type))
      enter_element(element);
  } while (enter_field());

  text << " = ";
  DataExtractor data(m_bytes.data(), m_bytes.size(), eByteOrderLittle,
                     /*addr_size=*/4);
  type.DumpTypeValue(&text, type.GetFormat(), data, start, GetSize(type),
                     /*bitfield_bit_size=*/0, /*bitfield_bit_offset=*/0,
                     /*exe_scope=*/nullptr);
  return text.GetString().str();
}
