//===-- FieldData.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/vertex/FieldData.h"
#include "ipu/support/Errors.h"

using namespace ipu;
using namespace llvm;

/// Goes by the address, so that a copy of an edge has a length too.
static std::optional<uint32_t> findCount(const PlacedVertex &Placed,
                                         uint32_t Address, bool OfTable) {
  for (const PlacedField &Field : Placed.Fields) {
    if (OfTable && Field.Table == Address)
      return Field.Rows.size();
    auto Row = partition_point(
        Field.Rows, [&](const Extent &E) { return E.Address < Address; });
    if (!OfTable && Row != Field.Rows.end() && Row->Address == Address)
      return Row->Count;
  }
  return std::nullopt;
}

FieldData::FieldData(const VertexField &Field, Record Given,
                     const Architecture &Arch, const PlacedVertex *Placed)
    : Field(Field), Where(Given), Arch(&Arch), Placed(Placed) {
  if (Placed && !Where.Count && !isNumber())
    Where.Count = findCount(*Placed, Where.Address, isTable());
}

FieldData::FieldData(const VertexField &Field, ArrayRef<uint8_t> Bytes,
                     const Architecture &Arch, const PlacedVertex *Placed)
    : FieldData(Field, decodeRecord(Field.Layout, Arch, Bytes), Arch, Placed) {}

Expected<FieldData> FieldData::read(const VertexField &Field,
                                    const Architecture &Arch,
                                    const PlacedVertex &Placed,
                                    MemoryReader Read) {
  uint32_t Address = Placed.State + Field.Offset;
  if (Field.Shape == FieldShape::Value)
    return FieldData(Field, Record{Address, std::nullopt}, Arch, &Placed);
  Expected<std::vector<uint8_t>> Bytes = Read(Address, Field.getRecordSize());
  if (!Bytes)
    return Bytes.takeError();
  return FieldData(Field, *Bytes, Arch, &Placed);
}

Expected<FieldData> FieldData::getItem(int64_t Index, MemoryReader Read) const {
  VertexField Item = Field;
  Item.Shape = Field.getRank() == 2 ? FieldShape::Vector : FieldShape::Scalar;
  if (!isTable())
    return FieldData(Item,
                     Record{uint32_t(Where.Address +
                                     uint64_t(Index) * getSize(Field.Element)),
                            {}},
                     *Arch, Placed);

  if (Index < 0 || (Where.Count && Index >= *Where.Count))
    return Where.Count ? makeError("there is no row {0} among the {1} rows",
                                   Index, *Where.Count)
                       : makeError("there is no row {0}", Index);
  uint32_t Size = getRowSize(Field);
  Expected<std::vector<uint8_t>> Bytes =
      Read(Where.Address + uint64_t(Index) * Size, Size);
  if (!Bytes)
    return Bytes.takeError();
  return FieldData(Item, decodeRow(Field, *Arch, Where.Base, *Bytes), *Arch,
                   Placed);
}
