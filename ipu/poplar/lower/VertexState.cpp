//===-- VertexState.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/VertexState.h"
#include "ipu/vertex/Records.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace llvm;

uint32_t ipu::getDataAlignment(const VertexField &Field) {
  return std::max(
      Field.Alignment,
      getAddressAlignment(Field.hasTable() ? Field.RowLayout : Field.Layout));
}

uint32_t ipu::getTableAlignment(const VertexField &Field) {
  return std::max(Field.TableAlignment, getAddressAlignment(Field.Layout));
}

std::pair<int64_t, int64_t>
ipu::getElementBounds(const Architecture &Arch, int64_t Address, int64_t Size) {
  auto SizeAt = [&](int64_t At) -> int64_t {
    return At < Arch.InterleavedBase ? BankSize : 2 * BankSize;
  };
  int64_t Last = Address + std::max<int64_t>(Size - 1, 0);
  return {Address & -SizeAt(Address), (Last | (SizeAt(Last) - 1)) + 1};
}

Error ipu::writeRecord(
    const VertexField &Field, const PlacedField &Placed, uint32_t State,
    const Architecture &Arch,
    function_ref<MutableArrayRef<uint8_t>(uint32_t)> GetBytes) {
  if (Field.MetadataOffset)
    support::endian::write32le(GetBytes(State + *Field.MetadataOffset).data(),
                               Placed.Metadata);
  if (Field.Shape == FieldShape::Value)
    return Error::success();
  MutableArrayRef<uint8_t> InState = GetBytes(State + Field.Offset);
  if (!Field.hasTable())
    return encodeRecord(Field.Layout, Arch,
                        {Placed.Rows[0].Address, Placed.Rows[0].Count},
                        InState);

  uint32_t Base = Placed.Rows.empty() ? Placed.Table : UINT32_MAX;
  for (Extent Row : Placed.Rows)
    Base = std::min(Base, Row.Address);
  for (auto [N, Row] : enumerate(Placed.Rows))
    if (Error E = encodeRow(Field, Arch, {Row.Address, Row.Count, Base},
                            GetBytes(Placed.Table + N * getRowSize(Field))))
      return E;
  return encodeRecord(Field.Layout, Arch,
                      {Placed.Table, Placed.Rows.size(), Base}, InState);
}
