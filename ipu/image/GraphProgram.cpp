//===-- GraphProgram.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Cap'n Proto throws when it meets a bad message. So this file alone is built
// with exceptions, and parse() lets none out.

#include "ipu/image/GraphProgram.h"
#include "GraphProgram.capnp.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Files.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include <capnp/any.h>
#include <capnp/message.h>
#include <capnp/serialize-packed.h>
#include <map>

using namespace ipu;
using namespace llvm;
using Kind = gp::Type::Kind;

/// "IPGP", which tells our files from Graphcore's.
static constexpr uint32_t Signature = 0x50475049;
static constexpr uint32_t Version = 1;

/// What real files say of a plain Vertex. The meaning is unknown.
static constexpr uint64_t WorkerMarks[] = {0x1'0001'0000, 0x1'0003'0000};

namespace {
struct ScalarCode {
  uint16_t Code;
  ElementType Element;
  uint32_t Size;
};

struct LayoutCode {
  uint16_t Code;
  RecordLayout Layout;
  uint32_t Size;
};

struct EdgeCode {
  Kind Code;
  FieldDirection Direction;
};
} // namespace

static constexpr ScalarCode Scalars[] = {{2, ElementType::Char, 1},
                                         {3, ElementType::UnsignedChar, 1},
                                         {7, ElementType::UnsignedInt, 4},
                                         {8, ElementType::Int, 4},
                                         {14, ElementType::Float, 4}};
// The values of poplar::VectorLayout. Those above 1 are inferred.
static constexpr LayoutCode Layouts[] = {
    {1, RecordLayout::Span, 8},        {2, RecordLayout::ShortSpan, 4},
    {3, RecordLayout::OnePtr, 4},      {4, RecordLayout::ScaledPtr32, 2},
    {5, RecordLayout::ScaledPtr64, 2}, {6, RecordLayout::ScaledPtr128, 2}};
static constexpr EdgeCode Edges[] = {{Kind::INPUT, FieldDirection::Input},
                                     {Kind::OUTPUT, FieldDirection::Output},
                                     {Kind::IN_OUT, FieldDirection::InOut}};

/// The row of \p Table whose \p Column has \p Value, or null.
template <typename Row, size_t N, typename T>
static const Row *lookUp(const Row (&Table)[N], T Row::*Column, T Value) {
  const Row *Found =
      find_if(Table, [&](const Row &R) { return R.*Column == Value; });
  return Found == std::end(Table) ? nullptr : Found;
}

/// Names are printed, so they must hold nothing that a terminal acts on.
static bool isName(StringRef Text) {
  return !Text.empty() && all_of(Text, isPrint);
}

static std::string getText(capnp::Text::Reader Text) {
  return {Text.begin(), Text.size()};
}

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

namespace {
/// Takes a type apart from the outside in. The most that it can be is
/// `Vector<Input<Vector<T>>>`.
class TypeReader {
public:
  TypeReader(capnp::List<gp::Type>::Reader Types, uint32_t Index)
      : Types(Types), Index(Index) {}

  /// Fills in \p Field, and returns its size in the state.
  std::optional<uint32_t> read(VertexField &Field);

private:
  struct Vector {
    const LayoutCode *Record;
    uint32_t Alignment;
  };

  std::optional<gp::Type::Reader> peek() const;
  std::optional<Vector> takeVector();
  const EdgeCode *takeEdge();

  capnp::List<gp::Type>::Reader Types;
  uint32_t Index;
};
} // namespace

std::optional<gp::Type::Reader> TypeReader::peek() const {
  if (Index >= Types.size() || Types[Index].getUnknown() ||
      Types[Index].getUnknownTail())
    return std::nullopt;
  return Types[Index];
}

std::optional<TypeReader::Vector> TypeReader::takeVector() {
  std::optional<gp::Type::Reader> Type = peek();
  if (!Type || Type->getKind() != Kind::VECTOR)
    return std::nullopt;
  Vector Result{lookUp(Layouts, &LayoutCode::Code, Type->getLayout()),
                uint32_t(std::max(Type->getAlignment(), 1))};
  if (!Result.Record || !isPowerOf2_32(Result.Alignment))
    return std::nullopt;
  Index = Type->getInner();
  return Result;
}

const EdgeCode *TypeReader::takeEdge() {
  std::optional<gp::Type::Reader> Type = peek();
  const EdgeCode *Edge =
      Type ? lookUp(Edges, &EdgeCode::Code, Type->getKind()) : nullptr;
  if (Edge)
    Index = Type->getInner();
  return Edge;
}

std::optional<uint32_t> TypeReader::read(VertexField &Field) {
  std::optional<Vector> Outer = takeVector();
  const EdgeCode *Edge = takeEdge();
  std::optional<Vector> Inner =
      Edge ? takeVector() : std::exchange(Outer, std::nullopt);
  std::optional<gp::Type::Reader> Type = peek();
  if (!Type || Type->getKind() != Kind::SCALAR)
    return std::nullopt;
  const ScalarCode *Scalar =
      lookUp(Scalars, &ScalarCode::Code, Type->getScalar());
  if (!Scalar)
    return std::nullopt;

  Field.Element = Scalar->Element;
  Field.Alignment = std::max(Scalar->Size, Inner ? Inner->Alignment : 1);
  if (Edge)
    Field.Direction = Edge->Direction;
  if (Outer) {
    Field.Shape = Inner ? FieldShape::Vectors : FieldShape::Scalars;
    Field.Layout = Outer->Record->Layout;
    Field.RowLayout = Inner ? Inner->Record->Layout : RecordLayout::OnePtr;
    Field.TableAlignment = std::max(Field.TableAlignment, Outer->Alignment);
    return Outer->Record->Size;
  }
  if (Inner) {
    Field.Shape = FieldShape::Vector;
    Field.Layout = Inner->Record->Layout;
    return Inner->Record->Size;
  }
  Field.Shape = Edge ? FieldShape::Scalar : FieldShape::Value;
  return Edge ? sizeof(uint32_t) : Scalar->Size;
}

static std::optional<VertexClass> readVertex(gp::Vertex::Reader Vertex,
                                             gp::Entry::Reader Entry) {
  VertexClass Class;
  Class.Name = getText(Vertex.getName());
  Class.Entry = getText(Entry.getSymbol());
  Class.Size = Vertex.getState().getSize();
  Class.Alignment = Vertex.getState().getAlignment();
  if (!is_contained(WorkerMarks, Vertex.getUnknown()) || !isName(Class.Name) ||
      !isName(Class.Entry) || !isPowerOf2_32(Class.Alignment) ||
      Class.Size > Architecture::all().back().memorySize())
    return std::nullopt;
  return Class;
}

static std::vector<VertexClass> readVertices(gp::Description::Reader From) {
  gp::Tables::Reader Tables = From.getTables();
  auto Vertices = Tables.getVertices();
  auto Entries = From.getEntries();
  auto Types = Tables.getTypes();
  auto Names = Tables.getFieldNames();
  // Whatever the unknown table says might be about any vertex.
  if (Entries.size() != Vertices.size() || Tables.getUnknown().size())
    return {};

  std::map<uint32_t, VertexClass> Known;
  for (uint32_t I : seq(Vertices.size()))
    if (std::optional<VertexClass> Class = readVertex(Vertices[I], Entries[I]))
      Known.emplace(I, std::move(*Class));

  for (gp::Field::Reader Row : Tables.getFields()) {
    if (Row.getVertex() >= Vertices.size() || Row.getName() >= Names.size())
      return {};
    auto Owner = Known.find(Row.getVertex());
    if (Owner == Known.end())
      continue;
    VertexField &Field = Owner->second.Fields.emplace_back();
    gp::Field::Place::Reader Place = Row.getPlace();
    Field.Name = getText(Names[Row.getName()]);
    Field.Offset = Place.getOffset();
    std::optional<uint32_t> Size =
        TypeReader(Types, Place.getType()).read(Field);
    if (!Size || !isName(Field.Name) ||
        uint64_t(Field.Offset) + *Size > Owner->second.Size)
      Known.erase(Owner);
  }

  std::vector<VertexClass> Result;
  for (VertexClass &Class : make_second_range(Known))
    Result.push_back(std::move(Class));
  return Result;
}

template <typename Reader>
static GraphProgram::Target readTarget(Reader From, capnp::Text::Reader Arch) {
  GraphProgram::Target Result{getText(From.getName()),
                              getText(Arch),
                              {},
                              readVertices(From.getDescription())};
  for (capnp::Data::Reader Object : From.getObjects())
    Result.Objects.emplace_back(Object.begin(), Object.end());
  return Result;
}

static GraphProgram::Target readTarget(gp::Target::Reader From) {
  capnp::AnyStruct::Reader Any(From);
  if (Any.getPointerSection().size() == 3)
    return readTarget(Any.as<gp::EarlyTarget>(), From.getName());
  return readTarget(From, From.getArch());
}

static Error damaged() { return makeError("not a .gp file, or a damaged one"); }

static Expected<GraphProgram> readMessage(capnp::MessageReader &&Message) {
  gp::File::Reader File = Message.getRoot<gp::File>();
  if (File.getSignature() == Signature && File.getVersion() != Version)
    return makeError("a .gp file of version {0}, and this release reads only "
                     "version {1}",
                     File.getVersion(), Version);

  GraphProgram Result;
  for (gp::Target::Reader From : File.getTargets()) {
    const auto &Target = Result.Targets.emplace_back(readTarget(From));
    if (!isName(Target.Name) || !isName(Target.Arch))
      return damaged();
    auto IsELF = [](StringRef Bytes) {
      return Bytes.starts_with(ELF::ElfMagic);
    };
    if (Architecture::fromName(Target.Arch) &&
        (Target.Objects.empty() || !all_of(Target.Objects, IsELF)))
      return makeError("its target {0} holds no ELF object", Target.Name);
  }
  if (Result.Targets.empty())
    return damaged();
  return Result;
}

static Expected<GraphProgram> readBytes(StringRef Text) {
  if (Text.size() < sizeof(capnp::word))
    return damaged();
  // A plain message starts with a small 32-bit number. A packed one starts
  // with a tag, and then a byte that is not 0.
  bool IsPacked = Text[1] != 0;
  kj::ArrayPtr<const kj::byte> Bytes(Text.bytes_begin(), Text.size());
  uint64_t Words = IsPacked ? capnp::computeUnpackedSizeInWords(Bytes)
                            : Text.size() / sizeof(capnp::word);
  if (Words * sizeof(capnp::word) > GraphProgram::MaxSize)
    return makeError("unpacks to {0} bytes, and can have at most {1}",
                     Words * sizeof(capnp::word), GraphProgram::MaxSize);

  // Only the names of fields are read more than once. The limit keeps pointers
  // that share their data from making much of a small file.
  capnp::ReaderOptions Options;
  Options.traversalLimitInWords =
      Words + std::min<uint64_t>(16 * Words, 1 << 24);
  kj::ArrayInputStream Stream(Bytes);
  if (IsPacked)
    return readMessage(capnp::PackedMessageReader(Stream, Options));
  return readMessage(capnp::InputStreamMessageReader(Stream, Options));
}

Expected<GraphProgram> GraphProgram::parse(MemoryBufferRef Buffer) {
  try {
    Expected<GraphProgram> Result = readBytes(Buffer.getBuffer());
    if (Result)
      return Result;
    return createFileError(Buffer.getBufferIdentifier(), Result.takeError());
  } catch (const kj::Exception &) {
    // Its text is advice to programmers, and would only mislead.
    return createFileError(Buffer.getBufferIdentifier(), damaged());
  }
}

Expected<GraphProgram> GraphProgram::open(StringRef Path) {
  Expected<std::unique_ptr<MemoryBuffer>> Buffer = readFile(Path, MaxSize);
  if (!Buffer)
    return Buffer.takeError();
  return parse(**Buffer);
}

std::string GraphProgram::listTargets() const {
  return join(map_range(Targets, [](const Target &T) { return T.Name; }), ", ");
}

Expected<const GraphProgram::Target &>
GraphProgram::find(const Architecture &Chip) const {
  const Target *Best = nullptr;
  auto Rank = [](const Target &T) {
    return std::pair(Architecture::fromName(T.Arch)->Kind, T.Name == T.Arch);
  };
  for (const Target &T : Targets)
    if (const Architecture *Arch = Architecture::fromName(T.Arch))
      if (Chip.canRun(*Arch) && (!Best || Rank(T) > Rank(*Best)))
        Best = &T;
  if (!Best)
    return makeError("has no code that {0} can run; it was built for {1}",
                     Chip.Name, listTargets());
  return *Best;
}

//===----------------------------------------------------------------------===//
// Writing
//===----------------------------------------------------------------------===//

namespace {
/// One level of a field's type.
struct Level {
  Kind Code;
  uint16_t Scalar = 0, Layout = 0;
  int32_t Alignment = -1;
};
} // namespace

/// Appends the type of \p Field, from the inside out.
static void addLevels(const VertexField &Field, std::vector<Level> &Levels) {
  auto AddVector = [&](RecordLayout Layout, uint32_t Alignment) {
    Levels.push_back({Kind::VECTOR, 0,
                      lookUp(Layouts, &LayoutCode::Layout, Layout)->Code,
                      int32_t(Alignment)});
  };
  Levels.push_back(
      {Kind::SCALAR,
       lookUp(Scalars, &ScalarCode::Element, Field.Element)->Code});
  if (Field.Shape == FieldShape::Vector)
    AddVector(Field.Layout, Field.Alignment);
  if (Field.Shape == FieldShape::Vectors)
    AddVector(Field.RowLayout, Field.Alignment);
  if (const auto *Edge = lookUp(Edges, &EdgeCode::Direction, Field.Direction))
    Levels.push_back({Edge->Code});
  if (Field.Shape == FieldShape::Scalars || Field.Shape == FieldShape::Vectors)
    AddVector(Field.Layout, Field.TableAlignment);
}

static void writeTypes(ArrayRef<Level> Levels, gp::Tables::Builder Tables) {
  auto Types = Tables.initTypes(Levels.size());
  for (auto [I, L] : enumerate(Levels)) {
    Types[I].setKind(L.Code);
    Types[I].setScalar(L.Scalar);
    Types[I].setInner(L.Code == Kind::SCALAR ? -1 : int32_t(I) - 1);
    Types[I].setAlignment(L.Alignment);
    Types[I].setLayout(L.Layout);
  }
}

static void writeVertices(ArrayRef<VertexClass> Classes,
                          gp::Description::Builder To) {
  unsigned FieldCount = 0;
  for (const VertexClass &Class : Classes)
    FieldCount += Class.Fields.size();
  gp::Tables::Builder Tables = To.initTables();
  auto Vertices = Tables.initVertices(Classes.size());
  auto Entries = To.initEntries(Classes.size());
  auto Fields = Tables.initFields(FieldCount);
  auto Names = Tables.initFieldNames(FieldCount);

  std::vector<Level> Levels;
  unsigned Row = 0;
  for (auto [I, Class] : enumerate(Classes)) {
    Entries[I].setSymbol(Class.Entry);
    Vertices[I].setName(Class.Name);
    Vertices[I].setUnknown(WorkerMarks[0]);
    gp::Vertex::State::Builder State = Vertices[I].initState();
    State.setSize(Class.Size);
    State.setAlignment(Class.Alignment);
    for (const VertexField &Field : Class.Fields) {
      addLevels(Field, Levels);
      Names.set(Row, Field.Name);
      Fields[Row].setVertex(I);
      Fields[Row].setName(Row);
      gp::Field::Place::Builder Place = Fields[Row++].initPlace();
      Place.setType(Levels.size() - 1);
      Place.setOffset(Field.Offset);
    }
  }
  writeTypes(Levels, Tables);
}

void GraphProgram::write(raw_ostream &OS) const {
  capnp::MallocMessageBuilder Message;
  gp::File::Builder File = Message.initRoot<gp::File>();
  File.setSignature(Signature);
  File.setVersion(Version);
  auto List = File.initTargets(Targets.size());
  for (auto [I, T] : enumerate(Targets)) {
    List[I].setName(T.Name);
    List[I].setArch(T.Arch);
    writeVertices(T.Vertices, List[I].initDescription());
    auto Objects = List[I].initObjects(T.Objects.size());
    for (auto [J, Object] : enumerate(T.Objects))
      Objects.set(J, kj::arrayPtr(Object.data(), Object.size()).asBytes());
  }
  kj::VectorOutputStream Packed;
  capnp::writePackedMessage(Packed, Message);
  OS.write(Packed.getArray().asChars().begin(), Packed.getArray().size());
}
