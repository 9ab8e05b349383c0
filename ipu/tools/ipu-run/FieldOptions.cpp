//===-- FieldOptions.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FieldOptions.h"
#include "ipu/analysis/arrays/ArrayFiles.h"
#include "ipu/support/Errors.h"
#include "ipu/vertex/ElementTypes.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace ipu;
using namespace llvm;

namespace {
/// What the options say of a field, or of a part of one.
struct Request {
  std::optional<StringRef> Path, Values, Size;

  bool isEmpty() const { return !Path && !Values && !Size; }
};

struct FieldRequests {
  Request Whole, Metadata;
  std::map<uint32_t, Request> Rows;
};

/// Turns one request into an array.
class ArrayReader {
public:
  ArrayReader(std::string Name, ElementType Element, unsigned Rank,
              const Architecture &Arch)
      : Name(std::move(Name)), Element(Element), Type(getNumberType(Element)),
        Rank(Rank), MostBytes(Arch.memorySize()) {}

  Error read(const Request &R);

  std::vector<uint64_t> Shape;
  std::optional<std::vector<uint8_t>> Data;

private:
  Error readSize(StringRef Text);
  Error readFile(StringRef Path);
  Error readValues(StringRef Text);
  Error takeFlatData(StringRef Source);
  Error checkFits() const;
  uint64_t countBytes() const;
  std::string describeWantedShape() const;

  const std::string Name;
  const ElementType Element;
  const NumberType Type;
  const unsigned Rank;
  const uint32_t MostBytes;
};
} // namespace

Expected<FieldName> FieldName::parse(StringRef Text, const VertexClass &Class) {
  StringRef Name = Text.take_front(Text.find_first_of("[."));
  StringRef Part = Text.drop_front(Name.size()).trim();
  const VertexField *Field = Class.findField(Name = Name.trim());
  if (!Field) {
    auto Names = map_range(
        Class.Fields, [](const VertexField &F) { return StringRef(F.Name); });
    return makeError("vertex '{0}' has no field '{1}'; {2}", Class.Name, Name,
                     Names.empty() ? "it has none"
                                   : "its fields are " + join(Names, ", "));
  }

  FieldName Result{unsigned(Field - Class.Fields.data()), {}};
  Result.IsMetadata = Part == ".metadata" && Field->MetadataOffset;
  if (Part.empty() || Result.IsMetadata ||
      (Field->getRank() == 2 && Part.consume_front("[") &&
       Part.consume_back("]") &&
       !Part.trim().getAsInteger(10, Result.Row.emplace())))
    return Result;
  return makeError("'{0}' is no part of '{1}' that can be named: only a field "
                   "with rows has '{1}[N]', and one of quarters '{1}.metadata'",
                   Text, Name);
}

std::string ArrayReader::describeWantedShape() const {
  if (Rank == 0 || !Shape.empty())
    return describeShape(Shape);
  return Rank == 1 ? "(N,)" : "(ROWS, N)";
}

uint64_t ArrayReader::countBytes() const {
  uint64_t Bytes = Type.Size;
  for (uint64_t Extent : Shape)
    Bytes = SaturatingMultiply(Bytes, Extent);
  return Bytes;
}

Error ArrayReader::checkFits() const {
  // Empty rows take room too.
  if (countBytes() <= MostBytes && (Rank != 2 || Shape[0] <= MostBytes / 8))
    return Error::success();
  return makeError("'{0}' cannot have the shape {1}: a tile has {2} bytes",
                   Name, describeShape(Shape), MostBytes);
}

Error ArrayReader::readSize(StringRef Text) {
  if (Rank == 0)
    return makeError("'{0}' is a scalar, and takes no --size", Name);
  bool IsBad = false;
  for (StringRef Part : split(Text, ','))
    IsBad |= Part.trim().getAsInteger(10, Shape.emplace_back());
  if (IsBad || Shape.size() != Rank)
    return makeError("--size needs {0}={1}, not '{2}'", Name,
                     Rank == 1 ? "N" : "ROWS,N", Text);
  return checkFits();
}

/// For data that has no shape of its own.
Error ArrayReader::takeFlatData(StringRef Source) {
  if (Rank == 2 && Shape.empty())
    return makeError("{0} has no rows, so '{1}' needs --size {1}=ROWS,N too",
                     Source, Name);
  if (Rank == 1 && Shape.empty())
    Shape = {divideCeil(Data->size(), Type.Size)};
  if (Data->size() != countBytes())
    return makeError("{0} has {1} bytes, and '{2}' takes {3}: {4} of shape {5}",
                     Source, Data->size(), Name, countBytes(), Type.getName(),
                     describeShape(Shape));
  return checkFits();
}

Error ArrayReader::readFile(StringRef Path) {
  Expected<NumPyArray> File = openArray(Path, Name, MostBytes);
  if (!File)
    return File.takeError();
  if (Error E = File->Data.read().moveInto(Data))
    return E;
  if (!isNumPyFile(Path))
    return takeFlatData(Path);

  // Plain char holds bytes, of either sign.
  if (!(File->Type == Type) &&
      !(Element == ElementType::Char && File->Type == NumberType{'u', 1}))
    return makeError("{0}: the wrong type: it holds {1}, and '{2}' holds {3}",
                     Path, File->Type.getName(), Name, Type.getName());
  if (Rank == 0 && File->Shape == std::vector<uint64_t>{1})
    return Error::success();
  if (File->Shape.size() != Rank || (!Shape.empty() && File->Shape != Shape))
    return makeError("{0}: the wrong shape: it is {1}, and '{2}' takes {3}",
                     Path, describeShape(File->Shape), Name,
                     describeWantedShape());
  Shape = File->Shape;
  return checkFits();
}

/// Gives nothing unless \p Type holds the number.
static std::optional<uint64_t> parseNumber(StringRef Text, NumberType Type) {
  unsigned Bits = 8 * Type.Size;
  if (Type.Kind == 'f') {
    APFloat Value(Bits == 16   ? APFloat::IEEEhalf()
                  : Bits == 32 ? APFloat::IEEEsingle()
                               : APFloat::IEEEdouble());
    auto Status = expectedToOptional(
        Value.convertFromString(Text.lower(), APFloat::rmNearestTiesToEven));
    if (!Status || (*Status & APFloat::opOverflow))
      return std::nullopt;
    return Value.bitcastToAPInt().getZExtValue();
  }
  if (Type.Kind == 'b') {
    if (Text == "1" || Text.equals_insensitive("true"))
      return 1;
    if (Text == "0" || Text.equals_insensitive("false"))
      return 0;
    return std::nullopt;
  }
  // A leading zero does not mean octal.
  unsigned Radix = Text.contains_insensitive("0x") ? 0 : 10;
  Text.consume_front("+");
  if (int64_t Value; Type.Kind == 'i' && !Text.getAsInteger(Radix, Value) &&
                     isIntN(Bits, Value))
    return Value;
  if (uint64_t Value; Type.Kind == 'u' && !Text.getAsInteger(Radix, Value) &&
                      isUIntN(Bits, Value))
    return Value;
  return std::nullopt;
}

Error ArrayReader::readValues(StringRef Text) {
  SmallVector<StringRef> Words(split(Text, ','));
  if (Rank == 0 && Words.size() != 1)
    return makeError("'{0}' takes one value, not '{1}'", Name, Text);
  // One value fills the shape that --size has given.
  if (Words.size() == 1 && !Shape.empty())
    Words.assign(countBytes() / Type.Size, Text);
  Data.emplace();
  for (StringRef Word : Words) {
    std::optional<uint64_t> Bits = parseNumber(Word.trim(), Type);
    if (!Bits)
      return makeError("'{0}' holds {1}, and '{2}' is no value of that type",
                       Name, Type.getName(), Word);
    for (unsigned Byte = 0; Byte != Type.Size; ++Byte)
      Data->push_back(*Bits >> 8 * Byte);
  }
  return takeFlatData("--set");
}

Error ArrayReader::read(const Request &R) {
  if (R.Path && R.Values)
    return makeError("both --in and --set give '{0}' its value", Name);
  if (R.Size)
    if (Error E = readSize(*R.Size))
      return E;
  if (R.Path)
    return readFile(*R.Path);
  return R.Values ? readValues(*R.Values) : Error::success();
}

static Error readRows(const VertexField &Field, const FieldRequests &Requests,
                      const Architecture &Arch, FieldContents &Contents) {
  if (!Requests.Whole.isEmpty())
    return makeError("give '{0}' either whole or row by row", Field.Name);
  Contents.Counts.clear();
  for (const auto &[Row, R] : Requests.Rows) {
    if (Row != Contents.Counts.size())
      return makeError("the row '{0}[{1}]' is not set", Field.Name,
                       Contents.Counts.size());
    ArrayReader Reader(formatv("{0}[{1}]", Field.Name, Row), Field.Element, 1,
                       Arch);
    if (Error E = Reader.read(R))
      return E;
    // An empty row goes with either kind.
    if (Reader.Data && !Contents.Data)
      Contents.Data.emplace();
    if (Reader.Data)
      append_range(*Contents.Data, *Reader.Data);
    Contents.Counts.push_back(Reader.Shape[0]);
  }
  uint64_t Total = 0;
  for (uint32_t Count : Contents.Counts)
    Total += Count * getSize(Field.Element);
  if (Contents.Data && Contents.Data->size() != Total)
    return makeError("some rows of '{0}' have values and some only a size",
                     Field.Name);
  return Error::success();
}

static Expected<FieldContents> readField(const VertexField &Field,
                                         const FieldRequests &Requests,
                                         const Architecture &Arch) {
  FieldContents Contents;
  if (Field.MetadataOffset) {
    ArrayReader Reader(Field.Name + ".metadata", ElementType::UnsignedChar, 0,
                       Arch);
    if (Error E = Reader.read(Requests.Metadata))
      return E;
    Contents.Metadata = Reader.Data ? Reader.Data->front() : 0;
  }
  if (!Requests.Rows.empty()) {
    if (Error E = readRows(Field, Requests, Arch, Contents))
      return E;
    return Contents;
  }

  ArrayReader Reader(Field.Name, Field.Element, Field.getRank(), Arch);
  if (Error E = Reader.read(Requests.Whole))
    return E;
  Contents.Data = std::move(Reader.Data);
  if (Field.hasTable())
    Contents.Counts.assign(Reader.Shape[0],
                           Field.getRank() == 2 ? Reader.Shape[1] : 1);
  else if (Field.getRank() == 1)
    Contents.Counts = {uint32_t(Reader.Shape[0])};
  return Contents;
}

/// An option for each field that lacks one.
static std::vector<std::string> findUnset(const VertexClass &Class,
                                          ArrayRef<FieldRequests> Requests) {
  std::vector<std::string> Lines;
  for (auto [Field, Given] : zip(Class.Fields, Requests)) {
    bool IsOutput = Field.Direction == FieldDirection::Output;
    const char *Option = !IsOutput && Field.getRank() ? "--in {0}=FILE.npy"
                         : !IsOutput                  ? "--set {0}=VALUE"
                         : Field.getRank() == 1       ? "--size {0}=N"
                         : Field.getRank() == 2       ? "--size {0}=ROWS,N"
                                                      : nullptr;
    if (Option && Given.Whole.isEmpty() && Given.Rows.empty())
      Lines.push_back(formatv("'{0}', of type {1}, needs {2}", Field.Name,
                              Field.getTypeName(),
                              formatv(Option, Field.Name)));
    if (Field.MetadataOffset && Given.Metadata.isEmpty())
      Lines.push_back(formatv("the format of '{0}' needs --set "
                              "{0}.metadata=BYTE",
                              Field.Name));
  }
  return Lines;
}

Expected<std::vector<FieldContents>>
ipu::readFieldOptions(const VertexClass &Class, const Architecture &Arch,
                      const RunOptions &Options) {
  for (const VertexField &Field : Class.Fields)
    if (Class.findField(Field.Name) != &Field)
      return makeError("vertex '{0}' and its base both have a field '{1}', so "
                       "no name can connect the base's",
                       Class.Name, Field.Name);
  std::vector<FieldRequests> Requests(Class.Fields.size());
  for (auto [Given, Slot] : {std::pair(&Options.Inputs, &Request::Path),
                             std::pair(&Options.Values, &Request::Values),
                             std::pair(&Options.Sizes, &Request::Size)}) {
    for (const auto &[Text, Value] : *Given) {
      Expected<FieldName> Name = FieldName::parse(Text, Class);
      if (!Name)
        return Name.takeError();
      FieldRequests &Own = Requests[Name->Index];
      Request &R = Name->Row          ? Own.Rows[*Name->Row]
                   : Name->IsMetadata ? Own.Metadata
                                      : Own.Whole;
      if (std::exchange(R.*Slot, Value))
        return makeError("'{0}' is given twice", Text);
    }
  }
  if (std::vector<std::string> Unset = findUnset(Class, Requests);
      !Unset.empty())
    return makeError("vertex '{0}' has {1} not set:\n  {2}", Class.Name,
                     Unset.size() == 1 ? "a field that is" : "fields that are",
                     join(Unset, "\n  "));

  std::vector<FieldContents> Contents;
  for (auto [Field, Given] : zip(Class.Fields, Requests))
    if (Error E =
            readField(Field, Given, Arch).moveInto(Contents.emplace_back()))
      return E;
  return Contents;
}
