//===-- NumPyFile.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/arrays/NumPyFile.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace ipu;
using namespace llvm;

static constexpr StringLiteral Magic = "\x93NUMPY";
/// NumPy itself refuses a longer dictionary.
static constexpr uint32_t LongestHeader = 10000;
static constexpr size_t MostDimensions = 64;

std::string ipu::describeShape(ArrayRef<uint64_t> Shape) {
  return formatv("({0}{1})", make_range(Shape.begin(), Shape.end()),
                 Shape.size() == 1 ? "," : "");
}

/// What \p Pattern captures of the value of \p Key.
static std::optional<StringRef> findValue(StringRef Header, StringRef Key,
                                          StringRef Pattern) {
  SmallVector<StringRef> Groups;
  if (!Regex(("['\"]" + Key + "['\"] *: *" + Pattern).str())
           .match(Header, &Groups))
    return std::nullopt;
  return Groups[1];
}

static ByteStream swapBytes(ByteStream Data, NumberType Type) {
  unsigned Size = Type.Size / (Type.Kind == 'c' ? 2 : 1);
  uint64_t Total = Data.size();
  return {Total, [Size, Data = std::move(Data)]() mutable {
            Expected<ByteStream::Bytes> Piece = Data.read(Data.PieceSize);
            if (Piece)
              for (auto At = Piece->begin(); At != Piece->end(); At += Size)
                std::reverse(At, At + Size);
            return Piece;
          }};
}

/// Reorders elements whose first index runs fastest.
static ByteStream fromFortranOrder(ByteStream::Bytes Data, size_t Size,
                                   ArrayRef<uint64_t> Shape) {
  struct Dimension {
    uint64_t Extent, Stride, Index;
  };
  SmallVector<Dimension> Dimensions;
  uint64_t Total = Size;
  for (uint64_t Extent : Shape)
    Dimensions.push_back({Extent, std::exchange(Total, Total * Extent), 0});
  return {Total, [=, Data = std::move(Data), From = uint64_t(0)]() mutable {
            ByteStream::Bytes Piece(std::min(Total, ByteStream::PieceSize));
            Total -= Piece.size();
            for (size_t To = 0; To != Piece.size(); To += Size) {
              std::copy_n(&Data[From], Size, &Piece[To]);
              for (Dimension &D : reverse(Dimensions)) {
                From += D.Stride;
                if (++D.Index != D.Extent)
                  break;
                From -= std::exchange(D.Index, 0) * D.Stride;
              }
            }
            return Piece;
          }};
}

static Error damagedHeader() {
  return makeError("the header of the .npy file is truncated or damaged");
}

/// Reads up to the data, and returns the dictionary.
static Expected<ByteStream::Bytes> readHeader(ByteStream &File) {
  Expected<ByteStream::Bytes> Start = File.read(Magic.size() + 2);
  if (!Start)
    return Start.takeError();
  if (!toStringRef(*Start).starts_with(Magic) || File.size() < 4)
    return makeError("not a .npy file");
  int Version = (*Start)[Magic.size()];
  if (Version < 1 || Version > 3)
    return makeError("version {0} of .npy files is unknown", Version);
  Expected<ByteStream::Bytes> Field = File.read(Version == 1 ? 2 : 4);
  if (!Field)
    return Field.takeError();
  uint64_t Length = Number::read({'u', 4}, *Field).Bits;
  if (Length > LongestHeader || Length > File.size())
    return damagedHeader();
  return File.read(Length);
}

Expected<NumPyArray> NumPyArray::decode(ByteStream File) {
  Expected<ByteStream::Bytes> Dictionary = readHeader(File);
  if (!Dictionary)
    return Dictionary.takeError();
  StringRef Header = toStringRef(*Dictionary);
  auto Type = findValue(Header, "descr", "['\"]?([^'\"]*)");
  auto Order = findValue(Header, "fortran_order", "(True|False)");
  auto Shape = findValue(Header, "shape", "\\(([0-9, ]*)\\)");
  if (!Type || !Order || !Shape)
    return damagedHeader();

  auto Fields = findValue(Header, "descr", "(\\[.*])");
  if (Fields ? *Order == "True"
             : !Regex("^[<>|=](b1|[iu][1248]|f[248]|c8|c16)$").match(*Type))
    return makeError("the elements are not numbers that a tile has: their type "
                     "is '{0}'",
                     printable(Fields.value_or(*Type)));
  NumPyArray Array{{'V', 1}, {}, std::move(File), Fields.value_or("").str()};
  if (!Fields) {
    Array.Type.Kind = (*Type)[1];
    Type->drop_front(2).getAsInteger(10, Array.Type.Size);
  }

  uint64_t Bytes = Array.Type.Size;
  SmallVector<StringRef> Extents;
  SplitString(*Shape, Extents, ", ");
  if (Extents.size() > MostDimensions)
    return makeError("an array can have at most {0} dimensions",
                     MostDimensions);
  for (StringRef Extent : Extents) {
    if (Extent.getAsInteger(10, Array.Shape.emplace_back()))
      Array.Shape.back() = UINT64_MAX;
    Bytes = SaturatingMultiply(Bytes, Array.Shape.back());
  }
  // Only a program's own type can say what size its fields should have.
  if (Fields && Bytes && Array.Data.size() >= Bytes) {
    Array.Type.Size = Array.Data.size() / Bytes;
    Bytes *= Array.Type.Size;
  }
  if (Array.Data.size() != Bytes)
    return makeError("the .npy file has {0} bytes of data, which is not a {1} "
                     "array of shape {2}",
                     Array.Data.size(), Array.Type.getName(),
                     describeShape(Array.Shape));

  if (!Fields && Type->front() == '>')
    Array.Data = swapBytes(std::move(Array.Data), Array.Type);
  if (*Order == "True") {
    Expected<ByteStream::Bytes> All = Array.Data.read();
    if (!All)
      return All.takeError();
    Array.Data =
        fromFortranOrder(std::move(*All), Array.Type.Size, Array.Shape);
  }
  return Array;
}

ByteStream NumPyArray::encode() && {
  std::string Header =
      formatv("{{'descr': {0}, 'fortran_order': False, 'shape': {1}, }",
              Fields.empty() ? formatv("'<{0}{1}'", Type.Kind, Type.Size).str()
                             : Fields,
              describeShape(Shape));
  // The data starts at a multiple of 64.
  size_t Before = Magic.size() + 4;
  Header.resize(alignTo(Before + Header.size() + 1, 64) - Before - 1, ' ');
  Header += '\n';
  ByteStream::Bytes Start(Magic.begin(), Magic.end());
  append_range(Start, ArrayRef<uint8_t>{1, 0, uint8_t(Header.size()),
                                        uint8_t(Header.size() >> 8)});
  append_range(Start, Header);
  uint64_t Total = Start.size() + Data.size();
  return {Total, [Start, Data = std::move(Data)]() mutable {
            return Start.empty() ? Data.read(Data.PieceSize)
                                 : std::exchange(Start, {});
          }};
}
