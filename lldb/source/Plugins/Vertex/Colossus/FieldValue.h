//===-- FieldValue.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_VERTEX_COLOSSUS_FIELDVALUE_H
#define LLDB_SOURCE_PLUGINS_VERTEX_COLOSSUS_FIELDVALUE_H

#include "ipu/vertex/FieldData.h"
#include "lldb/Core/ValueObject.h"

namespace lldb_private::colossus {

/// The numbers that an edge or a vector of Poplar's stands for.
class FieldValue {
public:
  /// Whether \p type, or what it refers to, is an edge, a vector or a row.
  static bool IsFieldType(CompilerType type);

  /// \p object has such a type.
  static llvm::Expected<FieldValue> Create(ValueObject &object);

  const ipu::FieldData &GetData() const { return m_data; }

  /// The byte that gives the format of an edge's `quarter` data.
  std::optional<FieldValue> GetMetadata() const;

  /// A row of a table, or an element of an array.
  llvm::Expected<FieldValue> GetItem(int64_t index) const;

  // A number or an array, but not a table, is something that C has too. An
  // array of unknown length is a pointer.

  lldb::ValueObjectSP GetPlainValue(llvm::StringRef name) const;
  std::string GetPlainExpression() const;
  /// The expression for the address of the first element.
  std::string GetPointerExpression() const;
  /// The element's type, as the expression parser knows it.
  llvm::StringRef GetSpelling() const;

private:
  FieldValue(ipu::FieldData data, CompilerType element,
             const ExecutionContextRef &context,
             std::shared_ptr<const ipu::PlacedVertex> placed)
      : m_data(std::move(data)), m_element(element), m_context(context),
        m_placed(std::move(placed)) {}

  ipu::FieldData m_data;
  std::optional<ipu::FieldData> m_metadata;
  CompilerType m_element;
  ExecutionContextRef m_context;
  /// m_data points to it.
  std::shared_ptr<const ipu::PlacedVertex> m_placed;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_VERTEX_COLOSSUS_FIELDVALUE_H
