//===-- VertexJob.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Runs one vertex, in an executable that is linked for the purpose.

#include "FieldOptions.h"
#include "Job.h"
#include "ipu/analysis/arrays/ArrayFiles.h"
#include "ipu/poplar/codelets/VertexCatalog.h"
#include "ipu/poplar/lower/VertexProgram.h"
#include "ipu/support/Errors.h"
#include "ipu/vertex/ElementTypes.h"
#include "llvm/Support/FileSystem.h"

using namespace ipu;
using namespace llvm;

namespace {
/// Where the array of an --out lies.
struct Result {
  std::string Name, Path;
  NumberType Type;
  std::vector<uint64_t> Shape;
  std::vector<Extent> Rows;
};

class VertexJob : public Job {
public:
  VertexJob(Toolchain Tools, const RunOptions &Options)
      : Tools(std::move(Tools)), Options(Options) {}

  Error build();

  std::vector<std::string> getArguments() const override { return {Path}; }
  Error prepare(Device &Dev, const TileSet &Tiles,
                Monitor Progress) const override {
    return Globals ? Globals->prepare(Dev, Tiles, Progress) : Error::success();
  }
  std::vector<Command> getPreparingCommands() const override {
    return Globals ? Globals->getPreparingCommands() : std::vector<Command>();
  }
  Error save(Device &Dev, const TileSet &Tiles,
             Monitor Progress) const override;
  Expected<std::string> keepProgram(StringRef CorePath) const override;

private:
  Error linkFields(const Codelets &Built, const VertexClass &Class);
  Error linkState(const Codelets &Built, const VertexClass &Class);

  Toolchain Tools;
  const RunOptions &Options;
  std::string Path;
  std::vector<Result> Results;
  /// With --state, --in and --out name global arrays.
  std::unique_ptr<Job> Globals;
};
} // namespace

static Expected<Result> findResult(const RunOptions::Transfer &Out,
                                   const PlacedVertex &Vertex) {
  Expected<FieldName> Name = FieldName::parse(Out.Symbol, Vertex.Class);
  if (!Name)
    return Name.takeError();
  const VertexField &Field = Vertex.Class.Fields[Name->Index];
  const PlacedField &Placed = Vertex.Fields[Name->Index];
  if (Name->IsMetadata)
    return Result{Out.Symbol, Out.Path, {'u', 1}, {}, {{Placed.Metadata, 1}}};

  Result R{Out.Symbol, Out.Path, getNumberType(Field.Element), {}, Placed.Rows};
  if (Name->Row) {
    if (*Name->Row >= R.Rows.size())
      return makeError("there is no row '{0}': '{1}' has {2}", Out.Symbol,
                       Field.Name, R.Rows.size());
    R.Rows = {Placed.Rows[*Name->Row]};
  } else if (Field.hasTable()) {
    R.Shape = {R.Rows.size()};
  }
  if (Field.getRank() && Field.Shape != FieldShape::Scalars)
    R.Shape.push_back(R.Rows.empty() ? 0 : R.Rows[0].Count);
  if (isNumPyFile(Out.Path) &&
      !all_equal(map_range(R.Rows, [](Extent Row) { return Row.Count; })))
    return makeError("the rows of '{0}' differ in length: save each with --out "
                     "'{0}[N]=FILE.npy', or all to a raw file",
                     Field.Name);
  return R;
}

Error VertexJob::linkFields(const Codelets &Built, const VertexClass &Class) {
  const Architecture &Arch = *Options.Device->Arch;
  for (const RunOptions::Transfer &Out : Options.Outputs)
    if (Error E = FieldName::parse(Out.Symbol, Class).takeError())
      return E;
  Expected<std::vector<FieldContents>> Contents =
      readFieldOptions(Class, Arch, Options);
  if (!Contents)
    return Contents.takeError();
  Expected<PlacedVertex> Vertex =
      VertexLinker(Tools, Arch, Built.ObjectPaths, Class).link(*Contents, Path);
  if (!Vertex)
    return Vertex.takeError();
  for (const RunOptions::Transfer &Out : Options.Outputs)
    if (Error E = findResult(Out, *Vertex).moveInto(Results.emplace_back()))
      return E;
  return Error::success();
}

Error VertexJob::linkState(const Codelets &Built, const VertexClass &Class) {
  std::vector<std::string> Kept;
  for (const RunOptions::Transfer &Array :
       concat<const RunOptions::Transfer>(Options.Inputs, Options.Outputs))
    Kept.push_back(Array.Symbol);
  Globals = makeArrayJob(Options);
  return VertexLinker(Tools, *Options.Device->Arch, Built.ObjectPaths, Class)
      .linkWithState(Kept, Path);
}

Error VertexJob::build() {
  std::vector<std::string> Inputs = Options.Arguments, Flags = {"-O2", "-g"};
  if (!Options.StatePath.empty())
    Inputs.push_back(Options.StatePath);
  append_range(Flags, Options.CompilerFlags);
  Expected<Codelets> Built = Tools.build(Inputs, *Options.Device->Arch, Flags);
  if (!Built)
    return Built.takeError();
  Expected<VertexCatalog> Catalog = VertexCatalog::read(*Built);
  if (!Catalog)
    return Catalog.takeError();
  Expected<std::string> Entry = Catalog->findEntry(*Options.Vertex);
  if (!Entry)
    return Entry.takeError();

  copy_if(Options.CompilerFlags, std::back_inserter(Built->ObjectPaths),
          [](StringRef Flag) { return Flag.starts_with("-Wl,"); });
  // The debugger shows this name in every frame.
  Path = Tools.makeTemporary("program");
  if (std::error_code Code = sys::fs::create_directory(Path))
    return createFileError(Path, Code);
  Path += "/vertex.elf";
  const VertexClass *Described = Catalog->findClass(*Options.Vertex);
  if (Options.StatePath.empty()) {
    if (Described)
      return linkFields(*Built, *Described);
    return makeError("nothing describes the fields of vertex '{0}': name a "
                     "file with its C++ class too, or give its state with "
                     "--state FILE",
                     *Options.Vertex);
  }
  VertexClass Class = Described ? *Described : VertexClass();
  if (!Described)
    std::tie(Class.Name, Class.Entry) = std::pair(*Options.Vertex, *Entry);
  Class.Kind = Options.StateKind.value_or(Class.Kind);
  if (!Described && Class.Kind == VertexKind::Supervisor)
    Class.ReturnsStatus = false;
  return linkState(*Built, Class);
}

static Error saveResult(const Result &R, Device &Dev, unsigned Tile) {
  ByteStream::Bytes Data;
  for (Extent Row : R.Rows) {
    Expected<std::vector<uint8_t>> Bytes =
        Dev.readMemory(Tile, Row.Address, Row.Count * R.Type.Size);
    if (!Bytes)
      return Bytes.takeError();
    append_range(Data, *Bytes);
  }
  return writeArray(R.Path, R.Name, {R.Type, R.Shape, ByteStream(Data)});
}

Error VertexJob::save(Device &Dev, const TileSet &Tiles,
                      Monitor Progress) const {
  Error Failures =
      Globals ? Globals->save(Dev, Tiles, Progress) : Error::success();
  for (const Result &R : Results)
    Failures =
        joinErrors(std::move(Failures), saveResult(R, Dev, Tiles.front()));
  return Failures;
}

Expected<std::string> VertexJob::keepProgram(StringRef CorePath) const {
  std::string Kept = (CorePath + ".elf").str();
  if (std::error_code Code = sys::fs::copy_file(Path, Kept))
    return createFileError(Kept, Code);
  return Kept;
}

Expected<std::unique_ptr<Job>> ipu::makeVertexJob(const RunOptions &Options) {
  Expected<Toolchain> Tools = Toolchain::create();
  if (!Tools)
    return Tools.takeError();
  auto Work = std::make_unique<VertexJob>(std::move(*Tools), Options);
  if (Error E = Work->build())
    return E;
  return Work;
}
