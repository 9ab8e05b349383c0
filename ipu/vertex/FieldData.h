//===-- FieldData.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_VERTEX_FIELDDATA_H
#define IPU_VERTEX_FIELDDATA_H

#include "ipu/vertex/PlacedVertex.h"
#include "ipu/vertex/Records.h"

namespace ipu {

/// What a field, or a row of one, stands for: a number, an array, or a table of
/// either. It believes the records in memory, as the vertex does.
class FieldData {
public:
  using MemoryReader = llvm::function_ref<llvm::Expected<std::vector<uint8_t>>(
      uint32_t Address, uint32_t Size)>;

  /// For a field that is no plain value, whose record is \p Bytes. \p Placed
  /// supplies the lengths that records lack. If not null, it must outlive this.
  FieldData(const VertexField &Field, llvm::ArrayRef<uint8_t> Bytes,
            const Architecture &Arch, const PlacedVertex *Placed);

  /// For any field of \p Placed.
  static llvm::Expected<FieldData> read(const VertexField &Field,
                                        const Architecture &Arch,
                                        const PlacedVertex &Placed,
                                        MemoryReader Read);

  bool isNumber() const { return Field.getRank() == 0; }
  bool isTable() const { return Field.hasTable(); }
  ElementType getElementType() const { return Field.Element; }
  uint32_t getAddress() const { return Where.Address; }
  /// Of an array's elements or a table's rows, if anything says.
  std::optional<uint32_t> getCount() const { return Where.Count; }

  /// A row of a table, or an element of an array. As in C, an element may lie
  /// outside its array.
  llvm::Expected<FieldData> getItem(int64_t Index, MemoryReader Read) const;

private:
  FieldData(const VertexField &Field, Record Where, const Architecture &Arch,
            const PlacedVertex *Placed);

  VertexField Field;
  Record Where;
  const Architecture *Arch;
  const PlacedVertex *Placed;
};

} // namespace ipu

#endif // IPU_VERTEX_FIELDDATA_H
