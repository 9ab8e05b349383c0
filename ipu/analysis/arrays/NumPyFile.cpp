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
#include "llvm/Support/EndianStream.h"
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

static void swapBytes(NumPyArray &Array) {
  unsigned Size = Array.Type.Size / (Array.Type.Kind == 'c' ? 2 : 1);
  for (auto At = Array.Data.begin(); At != Array.Data.end(); At += Size)
    std::reverse(At, At + Size);
}

/// Reorders elements whose first index runs fastest.
static void fromFortranOrder(NumPyArray &Array) {
  std::vector<uint8_t> Ordered(Array.Data.size());
  size_t Size = Array.Type.Size;
  for (size_t From = 0; From * Size != Ordered.size(); ++From) {
    size_t To = 0, Rest = From;
    for (uint64_t Extent : Array.Shape) {
      To = To * Extent + Rest % Extent;
      Rest /= Extent;
    }
    std::copy_n(&Array.Data[From * Size], Size, &Ordered[To * Size]);
  }
  Array.Data = std::move(Ordered);
}

Expected<NumPyArray> NumPyArray::parse(StringRef File) {
  if (!File.consume_front(Magic) || File.size() < 6)
    return makeError("not a .npy file");
  if (File[0] < 1 || File[0] > 3)
    return makeError("version {0} of .npy files is unknown", int(File[0]));
  bool IsShort = File[0] == 1;
  uint32_t Length = IsShort ? support::endian::read16le(File.data() + 2)
                            : support::endian::read32le(File.data() + 2);
  File = File.drop_front(IsShort ? 4 : 6);
  StringRef Header = File.take_front(std::min(Length, LongestHeader));
  auto Type = findValue(Header, "descr", "['\"]?([^'\"]*)");
  auto Order = findValue(Header, "fortran_order", "(True|False)");
  auto Shape = findValue(Header, "shape", "\\(([0-9, ]*)\\)");
  if (Header.size() != Length || !Type || !Order || !Shape)
    return makeError("the header of the .npy file is truncated or damaged");

  if (!Regex("^[<>|=](b1|[iu][1248]|f[248]|c8|c16)$").match(*Type))
    return makeError("the elements are not numbers that a tile has: their type "
                     "is '{0}'",
                     printable(*Type));
  NumPyArray Array;
  Array.Type.Kind = (*Type)[1];
  Type->drop_front(2).getAsInteger(10, Array.Type.Size);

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
  File = File.drop_front(Length);
  if (File.size() != Bytes)
    return makeError("the .npy file has {0} bytes of data, which is not a {1} "
                     "array of shape {2}",
                     File.size(), Array.Type.getName(),
                     describeShape(Array.Shape));

  Array.Data.assign(File.bytes_begin(), File.bytes_end());
  if (Type->front() == '>')
    swapBytes(Array);
  if (*Order == "True")
    fromFortranOrder(Array);
  return Array;
}

void NumPyArray::write(raw_ostream &OS) const {
  std::string Header =
      formatv("{{'descr': '<{0}{1}', 'fortran_order': False, 'shape': {2}, }",
              Type.Kind, Type.Size, describeShape(Shape));
  // The data starts at a multiple of 64.
  size_t Before = Magic.size() + 4;
  Header.resize(alignTo(Before + Header.size() + 1, 64) - Before - 1, ' ');
  Header += '\n';
  OS << Magic << '\1' << '\0';
  support::endian::write<uint16_t>(OS, Header.size(), endianness::little);
  OS << Header << toStringRef(Data);
}
