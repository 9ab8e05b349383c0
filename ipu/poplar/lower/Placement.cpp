//===-- Placement.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/Placement.h"
#include "ipu/poplar/lower/Constraints.h"
#include "ipu/poplar/lower/VertexState.h"
#include "ipu/support/Errors.h"
#include "ipu/vertex/Records.h"
#include "llvm/Support/MathExtras.h"

using namespace ipu;
using namespace llvm;

/// The gaps to try between rows. The wider, the further `bounds` sees.
static constexpr uint32_t Gaps[] = {4096, 256, 32, 1};

namespace {
/// Rows that lie one after another.
struct Block {
  std::vector<uint64_t> Sizes;
  uint32_t Alignment = LeastAlignment;
  bool IsHigh = false;
  /// The blocks with which it may share no memory element.
  SmallVector<const Block *, 2> Apart = {};

  std::vector<uint32_t> Addresses = {};
  /// The memory elements that it touches. Empty until it is placed.
  int64_t Begin = 0, End = 0;
};

struct FieldBlocks {
  Block Data, Table, Metadata;
};

class Placer {
public:
  Placer(const VertexClass &Class, ArrayRef<FieldContents> Contents,
         const Architecture &Arch, Room Free);

  Expected<Placement> run();

private:
  Error addConstraints();
  bool placeAll(uint32_t Gap);
  void place(Block &B, uint32_t Gap);

  MutableArrayRef<uint8_t> getBytes(uint32_t Address);
  Error fill(unsigned Index);

  const VertexClass &Class;
  const ArrayRef<FieldContents> Contents;
  const Architecture &Arch;
  const Room Free;
  Block State;
  std::vector<FieldBlocks> Fields;
  std::vector<Block *> Order;
  /// Those that have to stay below the interleaved region.
  std::vector<const Block *> InRegion0;
  int64_t Low = 0, High = 0;
  Placement Result;
};
} // namespace

Placer::Placer(const VertexClass &Class, ArrayRef<FieldContents> Contents,
               const Architecture &Arch, Room Free)
    : Class(Class), Contents(Contents), Arch(Arch), Free(Free),
      State{{Class.Size}, std::max(Class.Alignment, LeastAlignment)},
      Fields(Class.Fields.size()), Order{&State} {
  for (auto [Field, Given, Own] : zip(Class.Fields, Contents, Fields)) {
    if (Field.Shape == FieldShape::Value)
      continue;
    for (uint64_t Count : Given.Counts)
      Own.Data.Sizes.push_back(Count * getSize(Field.Element));
    Own.Data.Alignment = std::max(LeastAlignment, getDataAlignment(Field));
    Own.Data.IsHigh = Field.Interleaved;
    if (Field.hasTable()) {
      Own.Table = {{Given.Counts.size() * getRowSize(Field)},
                   std::max(LeastAlignment, getTableAlignment(Field))};
      Order.push_back(&Own.Table);
    }
    if (Field.MetadataOffset) {
      Own.Metadata = {{1}};
      Order.push_back(&Own.Metadata);
    }
    Order.push_back(&Own.Data);
  }
}

Error Placer::addConstraints() {
  for (StringRef Text : Class.Constraints) {
    Expected<Constraint> C = Constraint::parse(Text, Class);
    if (!C)
      return C.takeError();
    auto Get = [&](Constraint::Side S) {
      return S.IsTable ? &Fields[S.Field].Table : &Fields[S.Field].Data;
    };
    Block *A = Get(C->Sides[0]), *B = Get(C->Sides[1]);
    if (A->IsHigh || is_contained(InRegion0, B))
      std::swap(A, B);
    if (A == B || (C->ByRegion && (A->IsHigh || is_contained(InRegion0, B))))
      return makeError("no placement meets the constraint \"{0}\"", Text);
    A->Apart.push_back(B);
    B->Apart.push_back(A);
    if (C->ByRegion) {
      InRegion0.push_back(A);
      B->IsHigh = true;
    }
  }
  return Error::success();
}

void Placer::place(Block &B, uint32_t Gap) {
  std::vector<uint64_t> Offsets;
  int64_t Size = 0;
  for (uint64_t Row : B.Sizes) {
    Offsets.push_back(alignTo(Size, B.Alignment));
    Size = Offsets.back() + Row + Gap;
  }
  Size += B.Apart.empty() ? 0 : ReadAhead;

  int64_t Start;
  for (;;) {
    Start = (B.IsHigh ? High - Size : Low + B.Alignment - 1) &
            -int64_t(B.Alignment);
    std::tie(B.Begin, B.End) = getElementBounds(Arch, Start, Size);
    const auto *Clash = find_if(B.Apart, [&](const Block *Other) {
      return Other->Begin < B.End && B.Begin < Other->End;
    });
    if (Clash == B.Apart.end())
      break;
    if (B.IsHigh)
      High = (*Clash)->Begin;
    else
      Low = (*Clash)->End;
  }
  if (B.IsHigh)
    High = Start;
  else
    Low = Start + Size;
  B.Addresses.clear();
  for (uint64_t Offset : Offsets)
    B.Addresses.push_back(Start + Offset);
}

bool Placer::placeAll(uint32_t Gap) {
  for (Block *B : Order)
    B->Begin = B->End = 0;
  Low = Free.Begin + Gap;
  High = Free.End - ReadAhead;
  for (Block *B : Order)
    place(*B, Gap);
  Low += ReadAhead;
  High = (High - Gap) & -int64_t(PlacementGranule);
  return Low + Free.Reserved <= High && High >= Arch.InterleavedBase &&
         all_of(InRegion0,
                [&](const Block *B) { return B->End <= Arch.InterleavedBase; });
}

/// From \p Address to the end of its area.
MutableArrayRef<uint8_t> Placer::getBytes(uint32_t Address) {
  return Address < High
             ? MutableArrayRef(Result.Low).drop_front(Address - Free.Begin)
             : MutableArrayRef(Result.High).drop_front(Address - High);
}

/// Writes a field's data, its table and its record.
Error Placer::fill(unsigned Index) {
  const VertexField &Field = Class.Fields[Index];
  const FieldContents &Given = Contents[Index];
  FieldBlocks &Own = Fields[Index];
  uint32_t InState = Result.Vertex.State + Field.Offset;
  if (Field.Shape == FieldShape::Value)
    Own.Data.Addresses = {InState};

  PlacedField &Placed = Result.Vertex.Fields.emplace_back();
  Placed.IsGiven = Given.Data.has_value();
  size_t Copied = 0;
  for (auto [Address, Count] : zip(Own.Data.Addresses, Given.Counts)) {
    Placed.Rows.push_back({Address, Count});
    size_t Size = size_t(Count) * getSize(Field.Element);
    if (Given.Data)
      copy(ArrayRef(*Given.Data).slice(Copied, Size), getBytes(Address).data());
    Copied += Size;
  }
  if (Field.MetadataOffset) {
    Placed.Metadata = Own.Metadata.Addresses[0];
    getBytes(Placed.Metadata)[0] = Given.Metadata;
  }
  if (Field.hasTable())
    Placed.Table = Own.Table.Addresses[0];
  return writeRecord(Field, Placed, Result.Vertex.State, Arch,
                     [&](uint32_t Address) { return getBytes(Address); });
}

Expected<Placement> Placer::run() {
  if (Error E = addConstraints())
    return E;
  // The widest gaps are no reason to move data into the interleaved region.
  if (none_of(Gaps, [&](uint32_t Gap) {
        return placeAll(Gap) && (Gap != Gaps[0] || Low <= Arch.InterleavedBase);
      })) {
    if (High < Arch.InterleavedBase)
      return makeError("the interleaved data needs {0} bytes, and {1} has {2}",
                       Free.End - High, Arch.Name,
                       Free.End - Arch.InterleavedBase);
    if (Low + Free.Reserved <= High)
      return makeError("the data that a constraint keeps in region 0 does not "
                       "fit there");
    return makeError(
        "the vertex's data needs {0} bytes where its constraints "
        "put it, and its code and stacks leave {1} of a tile",
        Low - Free.Begin + Free.End - High,
        std::max<int64_t>(int64_t(Free.End) - Free.Begin - Free.Reserved, 0));
  }

  Result.Low.resize(Low - Free.Begin);
  Result.High.resize(Free.End - High);
  Result.Vertex.Class = Class;
  Result.Vertex.State = State.Addresses[0];
  Result.Vertex.Areas = {{Free.Begin, uint32_t(Result.Low.size())},
                         {uint32_t(High), uint32_t(Result.High.size())}};
  for (auto [Index, Field] : enumerate(Class.Fields))
    if (Error E = fill(Index))
      return makeError("field '{0}' does not fit its layout: {1}", Field.Name,
                       toString(std::move(E)));
  return std::move(Result);
}

Expected<Placement> ipu::placeVertex(const VertexClass &Class,
                                     ArrayRef<FieldContents> Contents,
                                     const Architecture &Arch, Room Free) {
  return Placer(Class, Contents, Arch, Free).run();
}
