//===-- VertexClass.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_VERTEX_VERTEXCLASS_H
#define IPU_VERTEX_VERTEXCLASS_H

// What the compiler records of a Poplar vertex: its entry, and its fields.

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ipu {

enum class ElementType : uint8_t {
  Bool,
  Char,
  SignedChar,
  UnsignedChar,
  Short,
  UnsignedShort,
  Int,
  UnsignedInt,
  Long,
  UnsignedLong,
  LongLong,
  UnsignedLongLong,
  Quarter,
  Half,
  Float,
  Double,
};

/// As C++ spells it.
llvm::StringRef getName(ElementType Type);
uint32_t getSize(ElementType Type);

/// How a record in a vertex's state says where data is. The compact layouts of
/// the source have been resolved to one of these.
enum class RecordLayout : uint8_t {
  Span,
  ShortSpan,
  OnePtr,
  ScaledPtr32,
  ScaledPtr64,
  ScaledPtr128,
  DeltaN,
  DeltaNElements,
};

/// As Poplar spells it.
llvm::StringRef getName(RecordLayout Layout);
uint32_t getSize(RecordLayout Layout);

enum class FieldShape : uint8_t {
  /// `T`, which the state holds itself.
  Value,
  /// `Input<T>`.
  Scalar,
  /// `Input<Vector<T>>` and `Vector<T>`.
  Vector,
  /// `Vector<Input<T>>`.
  Scalars,
  /// `Vector<Input<Vector<T>>>`.
  Vectors,
  /// `Input<VectorList<T>>`.
  List,
};

/// A field that is no edge holds constants, which the host sets.
enum class FieldDirection : uint8_t { Constant, Input, Output, InOut };

struct VertexField {
  std::string Name;
  /// In the state.
  uint32_t Offset = 0;
  FieldShape Shape = FieldShape::Value;
  FieldDirection Direction = FieldDirection::Constant;
  ElementType Element = ElementType::Int;
  /// Of the record in the state.
  RecordLayout Layout = RecordLayout::OnePtr;
  /// Of each row's record, for Scalars and Vectors.
  RecordLayout RowLayout = RecordLayout::OnePtr;
  /// The least alignment of the elements, and of an array of rows' records.
  uint32_t Alignment = 1, TableAlignment = 4;
  bool Interleaved = false;
  /// Where the state points to the format of `quarter` data.
  std::optional<uint32_t> MetadataOffset;

  /// Whether the record leads to a table, with an entry for each row.
  bool hasTable() const { return Shape > FieldShape::Vector; }
  /// How many subscripts reach an element.
  unsigned getRank() const;
  /// The bytes that its value or its record has in the state.
  uint32_t getRecordSize() const;
  /// Such as `Input<Vector<float, VectorLayout::SPAN, 4, false>>`.
  std::string getTypeName() const;
};

enum class VertexKind : uint8_t { Worker, Multi, Supervisor };

struct VertexClass {
  /// As the host names it, such as `k::Mix<unsigned int,true>`.
  std::string Name;
  /// The symbol of its entry.
  std::string Entry;
  VertexKind Kind = VertexKind::Worker;
  /// Of the state.
  uint32_t Size = 1, Alignment = 1;
  std::vector<VertexField> Fields;
  /// Such as `elem(*a) != elem(*b)`.
  std::vector<std::string> Constraints;
  /// Whether its entry reports a truth value. Assembly may leave anything.
  bool ReturnsStatus = true;

  const VertexField *findField(llvm::StringRef FieldName) const;
};

constexpr llvm::StringLiteral VertexEntryPrefix = "__runCodelet_";

/// The symbol of the entry of the vertex called \p Name.
std::string getEntrySymbol(llvm::StringRef Name);

} // namespace ipu

#endif // IPU_VERTEX_VERTEXCLASS_H
