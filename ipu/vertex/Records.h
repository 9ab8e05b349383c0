//===-- Records.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_VERTEX_RECORDS_H
#define IPU_VERTEX_RECORDS_H

// The bits of the records by which a vertex finds its data. docs/codelets.md
// has them in a table, and <poplar/FieldTypes.hpp> reads them on the tile.

#include "ipu/arch/Architecture.h"
#include "ipu/vertex/VertexClass.h"
#include "llvm/Support/Error.h"

namespace ipu {

struct Record {
  /// Of the elements, or of the table.
  uint32_t Address = 0;
  /// Of the elements, or of the rows. Some layouts do not keep it.
  std::optional<uint32_t> Count;
  /// Where a list's offsets start.
  uint32_t Base = 0;
};

/// \p Bytes holds at least getSize(Layout).
Record decodeRecord(RecordLayout Layout, const Architecture &Arch,
                    llvm::ArrayRef<uint8_t> Bytes);
/// Fails if the layout cannot say that.
llvm::Error encodeRecord(RecordLayout Layout, const Architecture &Arch,
                         const Record &Value,
                         llvm::MutableArrayRef<uint8_t> Bytes);

/// The bytes that each row has in the table of \p Field.
uint32_t getRowSize(const VertexField &Field);
/// The same for an entry of that table. \p Base is that of the field's record.
Record decodeRow(const VertexField &Field, const Architecture &Arch,
                 uint32_t Base, llvm::ArrayRef<uint8_t> Bytes);
llvm::Error encodeRow(const VertexField &Field, const Architecture &Arch,
                      const Record &Value,
                      llvm::MutableArrayRef<uint8_t> Bytes);

/// The alignment that an address needs for \p Layout to hold it.
uint32_t getAddressAlignment(RecordLayout Layout);

} // namespace ipu

#endif // IPU_VERTEX_RECORDS_H
