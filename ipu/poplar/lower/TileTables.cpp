//===-- TileTables.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/TileTables.h"
#include "ipu/poplar/graph/Numbers.h"
#include "ipu/poplar/lower/Schedule.h"
#include "llvm/Support/Endian.h"

using namespace poplar;
using namespace poplar::core;
using llvm::support::endian::write32le;

unsigned core::addActionBuffer(Plan &P, unsigned Tile) {
  // The runtime reads the word after each action, the last included.
  uint64_t Words = P.countSlots() + P[Tile].Actions.size() + 1;
  return P.addBuffer(Tile, {Buffer::Table, 4 * Words}).Buffer;
}

namespace {
class TableWriter {
public:
  TableWriter(const Plan &P, unsigned Tile);

  void addActions(uint32_t Slots, const llvm::StringMap<uint32_t> &Symbols);
  void addVertex(const PlannedVertex &V);
  void addInitialValues();
  std::string finish();

private:
  /// From \p Address to the end of its run of tables.
  llvm::MutableArrayRef<uint8_t> getBytes(uint32_t Address) {
    auto &[Start, Bytes] = *std::prev(Pieces.upper_bound(Address));
    return llvm::MutableArrayRef(Bytes).drop_front(Address - Start);
  }

  const Plan &P;
  const TilePlan &Own;
  std::map<uint32_t, std::vector<uint8_t>> Pieces;
};
} // namespace

TableWriter::TableWriter(const Plan &P, unsigned Tile) : P(P), Own(P[Tile]) {
  std::vector<std::pair<uint32_t, uint32_t>> Tables;
  for (const Buffer &B : Own.Buffers)
    if (B.Kind == Buffer::Table)
      Tables.emplace_back(B.Address, B.Size);
  llvm::sort(Tables);
  // Tables with only padding between them make one piece.
  uint32_t Start = 0, End = 0;
  for (auto [Address, Size] : Tables) {
    if (Address > llvm::alignTo(End, ipu::LeastAlignment))
      Start = Address;
    End = Address + Size;
    Pieces[Start].resize(End - Start);
  }
  for (const auto &[Index, Text] : Own.Texts)
    llvm::copy(Text, getBytes(Own.Buffers[Index].Address).data());
}

void TableWriter::addActions(uint32_t Slots,
                             const llvm::StringMap<uint32_t> &Symbols) {
  const uint32_t Actions = Slots + 4 * P.countSlots();
  const uint32_t Code = Symbols.lookup(ExchangeCodeName);
  auto Write = [&](uint32_t Address, uint32_t Value) {
    write32le(getBytes(Address).data(), Value);
  };
  for (TilePlan::Slot S : Own.Slots)
    Write(Slots + 4 * S.Index, (S.IsCode ? Code : Actions) + 4 * S.Start);
  for (auto [Index, W] : llvm::enumerate(Own.Actions))
    Write(Actions + 4 * Index, Own.resolve(W));
  for (auto [Index, Class] : Own.Entries)
    Write(Actions + 4 * Index, Symbols.lookup(Class->Entry));
  std::vector<uint8_t> &Bytes = Pieces[Code];
  Bytes.resize(4 * Own.Code.size());
  for (auto [Index, I] : llvm::enumerate(Own.Code))
    write32le(&Bytes[4 * Index], encodeExchange(I, Own.resolve(I.Operand)));
}

void TableWriter::addVertex(const PlannedVertex &V) {
  for (auto [Field, Given, Planned] :
       llvm::zip(V.Of->Class->Fields, V.Of->Fields, V.Fields)) {
    ipu::PlacedField Placed;
    Placed.Table = Own.resolve({0, Planned.Table});
    for (auto [At, Count] : Planned.Rows)
      Placed.Rows.push_back({Own.resolve(At), Count});
    if (!Given.Values.empty())
      llvm::copy(Given.Values, getBytes(Placed.Rows[0].Address).data());
    if (llvm::Error E = ipu::writeRecord(
            Field, Placed, Own.resolve({0, V.State}), P.getArch(),
            [&](uint32_t Address) { return getBytes(Address); }))
      fail<graph_connection_error>(
          "field '{0}' of {1} does not fit its layout: {2}", Field.Name,
          P.getGraph().describe(*V.Of), llvm::toString(std::move(E)));
  }
}

void TableWriter::addInitialValues() {
  std::vector<uint8_t> *Last = nullptr;
  uint32_t LastEnd = 0;
  for (const auto &Stored : Own.Segments) {
    const Variable &V = *Stored.first;
    const Segment &S = Stored.second;
    const uint32_t Size = getSize(V.Element);
    auto Add = [&](uint64_t Begin, uint64_t End, unsigned Given) {
      if (Given == None)
        return;
      uint32_t Address = Own.resolve(S.At) + (Begin - S.Begin) * Size;
      if (Address != LastEnd)
        Last = &Pieces[Address];
      LastEnd = Address + (End - Begin) * Size;
      Last->insert(Last->end(), V.Initial.begin() + Begin * Size,
                   V.Initial.begin() + End * Size);
    };
    V.Given.visit(S.Begin, S.End, Add);
  }
}

std::string TableWriter::finish() {
  std::string Stream;
  auto AddHeader = [&](uint32_t Address, uint32_t Size) {
    char Header[8];
    write32le(Header, Address);
    write32le(Header + 4, Size);
    Stream.append(Header, sizeof(Header));
  };
  for (const auto &[Address, Bytes] : Pieces) {
    if (Bytes.empty())
      continue;
    AddHeader(Address, Bytes.size());
    Stream += llvm::toStringRef(Bytes);
  }
  AddHeader(0, 0);
  return Stream;
}

std::string core::writeTables(const Plan &P, unsigned Tile,
                              unsigned ActionBuffer,
                              const llvm::StringMap<uint32_t> &Symbols) {
  const TilePlan &Own = P[Tile];
  TableWriter Writer(P, Tile);
  Writer.addActions(Own.Buffers[ActionBuffer].Address, Symbols);
  for (const PlannedVertex &V : Own.Vertices)
    Writer.addVertex(V);
  Writer.addInitialValues();
  return Writer.finish();
}
