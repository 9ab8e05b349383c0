//===-- Descriptions.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/vertex/Descriptions.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/JSON.h"

using namespace ipu;
using namespace llvm;

static constexpr int Version = 1;
/// No tile has more memory, so sums of these cannot overflow.
static constexpr uint32_t LargestNumber = 1 << 21;
/// llvm::json recurses for each level.
static constexpr int DeepestNesting = 16;

// Each is in the order of its enumeration.
static StringRef getName(FieldShape Shape) {
  static constexpr StringLiteral Names[] = {"value",   "scalar",  "vector",
                                            "scalars", "vectors", "list"};
  return Names[int(Shape)];
}
static StringRef getName(FieldDirection Direction) {
  static constexpr StringLiteral Names[] = {"constant", "input", "output",
                                            "inout"};
  return Names[int(Direction)];
}
static StringRef getName(VertexKind Kind) {
  static constexpr StringLiteral Names[] = {"worker", "multi", "supervisor"};
  return Names[int(Kind)];
}

namespace {
/// Adds numbers that fit a tile, and enumerators by name.
class Mapper : public json::ObjectMapper {
public:
  Mapper(const json::Value &Value, json::Path Path)
      : ObjectMapper(Value, Path), Path(Path) {}

  bool mapNumber(StringLiteral Key, uint32_t &Number) {
    uint64_t Wide = 0;
    if (!map(Key, Wide))
      return false;
    Number = Wide;
    return check(Wide <= LargestNumber, "the number is too large");
  }

  bool mapAlignment(StringLiteral Key, uint32_t &Number) {
    return mapNumber(Key, Number) &&
           check(isPowerOf2_32(Number), "an alignment is no power of 2");
  }

  template <typename Enum>
  bool mapName(StringLiteral Key, Enum &Result, Enum Last) {
    std::string Name;
    if (!map(Key, Name))
      return false;
    for (int I = 0; I <= int(Last); ++I)
      if (getName(Result = Enum(I)) == Name)
        return true;
    return check(false, "unknown name");
  }

  bool check(bool Holds, StringLiteral Problem) {
    if (!Holds)
      Path.report(Problem);
    return Holds;
  }

private:
  json::Path Path;
};
} // namespace

// llvm::json finds these by their arguments' namespace.
namespace ipu {

static json::Value toJSON(const VertexField &F) {
  json::Object Result{{"name", F.Name},
                      {"offset", F.Offset},
                      {"shape", ::getName(F.Shape)},
                      {"direction", ::getName(F.Direction)},
                      {"element", getName(F.Element)},
                      {"layout", getName(F.Layout)},
                      {"row_layout", getName(F.RowLayout)},
                      {"alignment", F.Alignment},
                      {"table_alignment", F.TableAlignment},
                      {"interleaved", F.Interleaved}};
  if (F.MetadataOffset)
    Result["metadata_offset"] = *F.MetadataOffset;
  return Result;
}

static bool fromJSON(const json::Value &V, VertexField &F, json::Path P) {
  Mapper M(V, P);
  return M && M.map("name", F.Name) && M.mapNumber("offset", F.Offset) &&
         M.mapName("shape", F.Shape, FieldShape::List) &&
         M.mapName("direction", F.Direction, FieldDirection::InOut) &&
         M.mapName("element", F.Element, ElementType::Double) &&
         M.mapName("layout", F.Layout, RecordLayout::DeltaNElements) &&
         M.mapName("row_layout", F.RowLayout, RecordLayout::ScaledPtr128) &&
         M.check((F.Shape == FieldShape::List) ==
                     (F.Layout >= RecordLayout::DeltaN),
                 "the layout does not suit the shape") &&
         M.mapAlignment("alignment", F.Alignment) &&
         M.mapAlignment("table_alignment", F.TableAlignment) &&
         M.map("interleaved", F.Interleaved) &&
         (!V.getAsObject()->get("metadata_offset") ||
          M.mapNumber("metadata_offset", F.MetadataOffset.emplace()));
}

static json::Value toJSON(const VertexClass &C) {
  return json::Object{{"version", Version},
                      {"name", C.Name},
                      {"entry", C.Entry},
                      {"kind", ::getName(C.Kind)},
                      {"size", C.Size},
                      {"alignment", C.Alignment},
                      {"fields", C.Fields},
                      {"constraints", C.Constraints},
                      {"returns_status", C.ReturnsStatus}};
}

static bool fromJSON(const json::Value &V, VertexClass &C, json::Path P) {
  Mapper M(V, P);
  int Found = 0;
  auto Fits = [&](const VertexField &F) {
    return F.Offset + F.getRecordSize() <= C.Size &&
           (!F.MetadataOffset || *F.MetadataOffset + 4 <= C.Size);
  };
  return M && M.map("version", Found) &&
         M.check(Found == Version, "a later release wrote it") &&
         M.map("name", C.Name) && M.map("entry", C.Entry) &&
         M.mapName("kind", C.Kind, VertexKind::Supervisor) &&
         M.mapNumber("size", C.Size) &&
         M.mapAlignment("alignment", C.Alignment) &&
         M.map("fields", C.Fields) &&
         M.check(all_of(C.Fields, Fits), "a field lies outside the state") &&
         M.map("constraints", C.Constraints) &&
         M.map("returns_status", C.ReturnsStatus);
}

static json::Value toJSON(const Extent &E) {
  return json::Object{{"address", E.Address}, {"count", E.Count}};
}

static bool fromJSON(const json::Value &V, Extent &E, json::Path P) {
  Mapper M(V, P);
  return M && M.mapNumber("address", E.Address) &&
         M.mapNumber("count", E.Count);
}

static json::Value toJSON(const PlacedField &F) {
  return json::Object{{"rows", F.Rows},
                      {"table", F.Table},
                      {"metadata", F.Metadata},
                      {"given", F.IsGiven}};
}

static bool fromJSON(const json::Value &V, PlacedField &F, json::Path P) {
  Mapper M(V, P);
  return M && M.map("rows", F.Rows) && M.mapNumber("table", F.Table) &&
         M.mapNumber("metadata", F.Metadata) && M.map("given", F.IsGiven);
}

static json::Value toJSON(const PlacedVertex &V) {
  return json::Object{{"class", V.Class},
                      {"state", V.State},
                      {"fields", V.Fields},
                      {"areas", V.Areas}};
}

static bool fromJSON(const json::Value &V, PlacedVertex &Out, json::Path P) {
  Mapper M(V, P);
  auto Suits = [](const VertexField &Field, const PlacedField &Placed) {
    return Field.hasTable() || Placed.Rows.size() == 1;
  };
  return M && M.map("class", Out.Class) && M.mapNumber("state", Out.State) &&
         M.map("fields", Out.Fields) && M.map("areas", Out.Areas) &&
         M.check(std::equal(Out.Class.Fields.begin(), Out.Class.Fields.end(),
                            Out.Fields.begin(), Out.Fields.end(), Suits),
                 "the fields are not those of the class");
}

} // namespace ipu

/// The linker folds equal strings, so a class that many files share is
/// described once.
static std::string emit(StringRef Section, const json::Value &Description) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << ".pushsection " << Section << ", \"MS\", @progbits, 1\n.asciz \"";
  OS.write_escaped(formatv("{0}", Description).str());
  OS << "\"\n.popsection\n";
  return Text;
}

std::string ipu::emitDescription(const VertexClass &Class) {
  return emit(VertexClassSection, Class);
}

std::string ipu::emitDescription(const PlacedVertex &Vertex) {
  return emit(PlacedVertexSection, Vertex);
}

static bool nestsTooDeeply(StringRef Text) {
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= DeepestNesting; ++I) {
    char C = Text[I];
    I += C == '\\';
    InString ^= C == '"';
    if (!InString)
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > DeepestNesting;
}

template <typename T> static Expected<std::vector<T>> parse(StringRef Section) {
  std::vector<T> Result;
  for (StringRef Text : split(Section, '\0')) {
    if (Text.empty())
      continue;
    Expected<T> Next = nestsTooDeeply(Text)
                           ? makeError("it nests too deeply")
                           : json::parse<T>(Text, "description");
    if (!Next)
      return makeError("cannot read the description of a vertex: {0}",
                       toString(Next.takeError()));
    Result.push_back(std::move(*Next));
  }
  return Result;
}

Expected<std::vector<VertexClass>> ipu::parseVertexClasses(StringRef Section) {
  return parse<VertexClass>(Section);
}

Expected<std::vector<PlacedVertex>>
ipu::parsePlacedVertices(StringRef Section) {
  return parse<PlacedVertex>(Section);
}

template <typename T>
static Expected<std::vector<T>> read(MemoryBufferRef File, StringRef Name) {
  auto Object = object::ObjectFile::createELFObjectFile(File);
  if (!Object)
    return Object.takeError();
  std::string Text;
  for (object::SectionRef Section : (*Object)->sections()) {
    if (expectedToOptional(Section.getName()) != Name)
      continue;
    Expected<StringRef> Contents = Section.getContents();
    if (!Contents)
      return Contents.takeError();
    Text += *Contents;
  }
  return parse<T>(Text);
}

Expected<std::vector<VertexClass>>
ipu::readVertexClasses(MemoryBufferRef File) {
  return read<VertexClass>(File, VertexClassSection);
}

Expected<std::vector<PlacedVertex>>
ipu::readPlacedVertices(MemoryBufferRef File) {
  return read<PlacedVertex>(File, PlacedVertexSection);
}
