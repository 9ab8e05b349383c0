//===-- TileArrays.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/arrays/TileArrays.h"
#include "ipu/analysis/arrays/ArrayFiles.h"
#include "ipu/analysis/values/Container.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"

using namespace ipu;
using namespace llvm;

/// Gives nothing for a container whose elements lie elsewhere.
static std::optional<TileValue> describePlain(const GlobalVariable &V,
                                              VariableIndex &Index) {
  DebugType Element;
  if (std::optional<Container> Layout = Container::of(V.Type, Element);
      Layout && Layout->isSequence() && !Layout->isInline())
    return std::nullopt;

  TileValue Value{V.Address, V.Size, {}, V.FieldType, "", V.FieldShape};
  if (V.Type.getDie())
    Value = TileValue::of(DataPlace{V.Address, V.Type, std::nullopt});
  else if (!V.FieldType)
    Value.WhyUntyped =
        Index.explainMissing().empty()
            ? "the file that defines it is assembly, or was built without -g"
            : Index.explainMissing();
  Value.WhyFolded = V.WhyFolded;
  return Value;
}

/// Gives the path and the names in it. The first name may be qualified.
static std::pair<std::optional<QuickExpression>, std::vector<std::string>>
parsePath(StringRef Text) {
  Text.consume_front("::");
  StringRef Root = Text.take_front(Text.find_first_of(".[-"));
  if (!Root.contains("::"))
    return {QuickExpression::parse(Text), findNames(Text)};

  const std::string Simple = ("root" + Text.drop_front(Root.size())).str();
  std::optional<QuickExpression> Path = QuickExpression::parse(Simple);
  if (!Path)
    return {};
  QuickExpression *First = &*Path;
  while (!First->Operands.empty())
    First = &First->Operands.front();
  std::vector<std::string> Names = findNames(Simple);
  Names.front() = First->Text = Root;
  return {std::move(Path), std::move(Names)};
}

TileArray::Lookup TileArray::lookUp(const Image &Program) const {
  Lookup Found;
  Found.Index = std::make_unique<VariableIndex>(Program);
  Expected<GlobalVariable> Whole = GlobalVariable::find(*Found.Index, Name);
  if (Whole) {
    Found.IsConstructed = Whole->IsConstructed;
    if ((Found.Plain = describePlain(*Whole, *Found.Index)))
      Found.Index.reset();
    else
      Found.Whole = *Whole;
    return Found;
  }

  Found.Failure = toString(Whole.takeError());
  auto [Parsed, Names] = parsePath(Name);
  if (!Parsed || Parsed->Kind == QuickExpression::Name || Names.empty())
    return Found;
  Expected<GlobalVariable> Root =
      GlobalVariable::find(*Found.Index, Names.front());
  if (!Root) {
    Found.Failure = toString(Root.takeError());
  } else if (all_of(Names, [&](StringRef One) {
               return One.contains("::") ||
                      Found.Index->getNames().findGlobal(One, 0).Kind;
             })) {
    Found.Path = std::move(Parsed);
    Found.WhyFolded = Root->WhyFolded;
    Found.IsConstructed = Root->IsConstructed;
  }
  return Found;
}

Expected<TileArray::Lookup &> TileArray::getLookup(unsigned Tile) {
  std::shared_ptr<const Image> Program = Dev.program(Tile);
  if (!Program)
    return makeError("tile {0} has no program", Tile);
  auto [Place, IsNew] = Lookups.try_emplace(Program.get());
  if (IsNew)
    Place->second = lookUp(*Program);
  return Place->second;
}

Expected<bool> TileArray::isPlainGlobal(unsigned Tile) {
  Expected<Lookup &> Found = getLookup(Tile);
  if (!Found)
    return Found.takeError();
  if (!Found->Plain && !Found->Whole && !Found->Path)
    return createStringError(Found->Failure);
  return Found->Plain.has_value();
}

bool TileArray::isConstructed() const {
  return any_of(make_second_range(Lookups),
                [](const Lookup &L) { return L.IsConstructed; });
}

Expected<TileValue> TileArray::findValue(unsigned Tile, Evaluator Evaluate) {
  Expected<Lookup &> Found = getLookup(Tile);
  if (!Found)
    return Found.takeError();
  if (Found->Plain)
    return *Found->Plain;

  // No function is at this address, so no local is in scope.
  Scope Outside{Tile, 0, Frame::innermost(1u << 31)};
  Expected<std::optional<DataPlace>> Place =
      Found->Whole  ? locateData(Found->Whole->Type, Found->Whole->Address, Dev,
                                 Tile, *Found->Index)
      : Found->Path ? locateData(*Found->Path, Dev, Outside, *Found->Index)
                    : std::nullopt;
  if (!Place)
    return makeError("cannot find '{0}' on tile {1}: {2}", Name, Tile,
                     toString(Place.takeError()));
  if (*Place) {
    TileValue Value = TileValue::of(**Place);
    Value.WhyFolded = Value.IsIndirect ? "" : Found->WhyFolded;
    return Value;
  }
  if (!Evaluate && Found->Path)
    return makeError("'{0}' is no part of a variable", Name);
  if (!Evaluate)
    return createStringError(Found->Failure);

  Expected<TileValue> Value = Evaluate(Tile);
  if (Value)
    return Value;
  // A word that means nothing is most likely meant for a global.
  std::string Why = toString(Value.takeError());
  if (std::vector<std::string> Names = findNames(Name);
      Names.size() == 1 && Names.front() == Name)
    return makeError("{0}. On tile {1}, {2}", Found->Failure, Tile, Why);
  return makeError("cannot find '{0}' on tile {1}: {2}", Name, Tile, Why);
}

Error TileArray::add(unsigned Tile, Evaluator Evaluate) {
  Expected<TileValue> Value = findValue(Tile, Evaluate);
  if (!Value)
    return Value.takeError();
  if (Value->IsIndirect && Dev.tilesIn(TileState::Exited).contains(Tile))
    return makeError("tile {0} has exited, so a destructor may have freed the "
                     "data of '{1}': stop before 'main' returns",
                     Tile, Name);
  if (!Value->WhyUnfit.empty())
    return makeError("cannot use a file for '{0}': {1}", Name, Value->WhyUnfit);
  if (isNumPyFile(Path) && !Value->Type)
    return makeError("cannot use a .npy file for '{0}': {1}; to do without a "
                     "type, use a raw file",
                     Name, printable(Value->WhyUntyped));

  std::optional<std::vector<uint8_t>> Bytes = std::exchange(Value->Bytes, {});
  if (Places.empty())
    Layout = *Value;
  if (Value->Size != Layout.Size ||
      (isNumPyFile(Path) &&
       (!(Value->Type == Layout.Type) || Value->Fields != Layout.Fields)))
    return makeError("'{0}' differs in type or size between tiles {1} and {2}, "
                     "where it has {3} and {4} bytes",
                     Name, Places.begin()->first, Tile, Layout.Size,
                     Value->Size);
  if (Layout.WhyFolded.empty())
    Layout.WhyFolded = Value->WhyFolded;
  Places[Tile] = Value->Address;
  if (Bytes)
    Kept[Tile] = std::move(*Bytes);
  return Error::success();
}

Expected<TileArray> TileArray::find(Device &Dev, const TileSet &Tiles,
                                    StringRef Name, StringRef Path,
                                    Evaluator Evaluate) {
  TileArray Array(Dev, Name, Path);
  for (unsigned Tile : Tiles)
    if (Error E = Array.add(Tile, Evaluate))
      return E;
  return Array;
}

std::vector<uint64_t> TileArray::getFileShape(uint64_t Rows) const {
  std::vector<uint64_t> Shape = {Rows};
  append_range(Shape, Layout.Shape);
  return Shape;
}

Error TileArray::checkFits(const NumPyArray &File, uint64_t Rows) const {
  if (!isNumPyFile(Path)) {
    uint64_t Size = File.Data.size();
    if (Size == Rows * Layout.Size || Size == Layout.Size)
      return Error::success();
    return makeError("has {0} bytes, and '{1}' takes {2} on a tile, or {3} on "
                     "all {4}",
                     Size, Name, Layout.Size, Rows * Layout.Size, Rows);
  }

  if (File.Fields != Layout.Fields)
    return makeError(
        "the wrong type: it holds {0}, and '{1}' holds {2}{3}",
        File.Fields.empty() ? File.Type.getName() : printable(File.Fields),
        Name, Layout.Fields.empty() ? Layout.Type->getName() : Layout.Fields,
        StringRef(Layout.Fields).contains("('', ")
            ? "; NumPy adds such padding with align=True, except that a tile "
              "aligns a double to 4 bytes"
            : "");
  if (!(File.Type == *Layout.Type))
    return makeError("the wrong type: it holds {0}, and '{1}' holds {2}",
                     File.Type.getName(), Name, Layout.Type->getName());
  // A row may also be flat, and a lone tile needs no index.
  std::vector<uint64_t> Flat = {Rows, Layout.Size / Layout.Type->Size};
  if (File.Shape != getFileShape(Rows) && File.Shape != Flat &&
      (Rows != 1 || File.Shape != Layout.Shape))
    return makeError("the wrong shape: it is {0}, and a row of '{1}' for each "
                     "tile is {2}",
                     describeShape(File.Shape), Name,
                     describeShape(getFileShape(Rows)));
  return Error::success();
}

Error TileArray::readRows(
    const TileSet &Rows,
    function_ref<Error(unsigned, ArrayRef<uint8_t>)> Use) const {
  Expected<NumPyArray> File =
      openArray(Path, Name, uint64_t(Rows.size()) * Layout.Size);
  if (!File)
    return File.takeError();
  if (Error E = checkFits(*File, Rows.size()))
    return createFileError(Path, std::move(E));

  ByteStream::Bytes Row;
  for (unsigned Tile : Rows) {
    if (File->Data.size())
      if (Error E = File->Data.read(Layout.Size).moveInto(Row))
        return E;
    if (Error E = Use(Tile, Row))
      return E;
  }
  return Error::success();
}

Error TileArray::checkCanLoad() const {
  if (!Kept.empty())
    return makeError("cannot load '{0}': it is no variable in memory", Name);
  if (!Layout.Size)
    return makeError("cannot load '{0}': it has no elements, and only the "
                     "program can add some",
                     Name);
  if (!Layout.WhyFolded.empty())
    return makeError("cannot load '{0}': it is {1}, so the compiler may have "
                     "built its value into the code; declare it without const "
                     "and static, or as volatile",
                     Name, Layout.WhyFolded);
  return Error::success();
}

Error TileArray::load(const TileSet &Rows, Monitor Progress) const {
  if (Error E = checkCanLoad())
    return E;
  // A damaged file must change no tile.
  if (hasChecksum(Path))
    if (Error E = readRows(Rows, [&](unsigned Tile, auto) -> Error {
          return has(Tile) ? Progress(Tile) : Error::success();
        }))
      return E;
  return readRows(Rows, [&](unsigned Tile, ArrayRef<uint8_t> Row) -> Error {
    if (!has(Tile))
      return Error::success();
    if (Error E = Progress(Tile))
      return E;
    return Dev.writeMemory(Tile, Places.at(Tile), Row);
  });
}

Error TileArray::loadNow(unsigned Tile, const TileSet &Rows) {
  if (Error E = add(Tile))
    return E;
  if (Error E = checkCanLoad())
    return E;
  if (Pending.empty())
    if (Error E =
            readRows(Rows, [&](unsigned Own, ArrayRef<uint8_t> Row) -> Error {
              Pending[Own] = Row;
              return Error::success();
            }))
      return E;
  return Dev.writeMemory(Tile, Places.at(Tile),
                         std::exchange(Pending[Tile], {}));
}

Error TileArray::keepNow(unsigned Tile) {
  if (Error E = add(Tile))
    return E;
  return Layout.Size ? Dev.readMemory(Tile, Places.at(Tile), Layout.Size)
                           .moveInto(Kept[Tile])
                     : Error::success();
}

Error TileArray::save(Monitor Progress) const {
  // Enough to make a server's round trips few.
  constexpr uint64_t BytesInCall = 4 << 20;
  auto At = Places.begin();
  auto ReadSome = [&]() -> Expected<ByteStream::Bytes> {
    if (auto Row = Kept.find(At->first); Row != Kept.end()) {
      if (Error E = Progress(At++->first))
        return E;
      return Row->second;
    }
    // Tiles in a row with one address are read in one call.
    TileSet Tiles;
    uint32_t Address = At->second;
    for (uint64_t Bytes = 0; At != Places.end() && At->second == Address &&
                             !Kept.count(At->first) && Bytes < BytesInCall;
         ++At, Bytes += Layout.Size) {
      if (Error E = Progress(At->first))
        return E;
      Tiles.insert(At->first);
    }
    return Dev.readMemory(Tiles, Address, Layout.Size);
  };
  return writeArray(Path, Name,
                    {Layout.Type.value_or(NumberType()),
                     getFileShape(Places.size()),
                     {Places.size() * Layout.Size, ReadSome},
                     Layout.Fields});
}
