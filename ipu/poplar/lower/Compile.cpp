//===-- Compile.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Turns a graph into images, and tables for each tile.

#include "ipu/poplar/lower/Compile.h"
#include "ipu/image/Program.h"
#include "ipu/poplar/lower/Allocation.h"
#include "ipu/poplar/lower/ComputeSets.h"
#include "ipu/poplar/lower/Control.h"
#include "ipu/poplar/lower/EngineOptions.h"
#include "ipu/poplar/lower/GraphImage.h"
#include "ipu/poplar/lower/TileTables.h"
#include "llvm/Object/ArchiveWriter.h"

using namespace poplar;
using namespace poplar::core;

std::string CompiledGraph::makeContainer() const {
  std::deque<std::string> Texts;
  std::vector<llvm::NewArchiveMember> Members;
  std::vector<unsigned> FirstWith(Stored.images_size(), None);
  for (unsigned Replica = 0; Replica != Stored.replicas(); ++Replica) {
    for (const stored::Tile &T : Stored.tiles()) {
      unsigned Tile =
          Replica * Stored.ipus() * Stored.tiles_per_ipu() + T.number();
      unsigned &First = FirstWith[T.image()];
      const std::string &Name = Texts.emplace_back(
          llvm::formatv("t_{0}{1}", Tile,
                        First == None ? ".elf" : ipu::Program::AliasSuffix));
      const std::string &Bytes =
          First == None ? Stored.images(T.image())
                        : Texts.emplace_back(std::to_string(First));
      Members.emplace_back(llvm::MemoryBufferRef(Bytes, Name));
      First = std::min(First, Tile);
    }
  }
  return check<link_error>(llvm::writeArchiveToBuffer(
                               Members, llvm::SymtabWritingMode::NoSymtab,
                               llvm::object::Archive::K_GNU,
                               /*Deterministic=*/true, /*Thin=*/false))
      ->getBuffer()
      .str();
}

/// Gives all tiles one image, which is the quickest to link and to debug. If
/// that does not fit, tiles get only the code of their own vertices.
static std::vector<GraphImage> makeImages(Plan &P, CodeletLibrary &Codelets,
                                          llvm::ArrayRef<GraphStep> Steps,
                                          llvm::ArrayRef<unsigned> First) {
  std::map<std::set<llvm::StringRef>, std::vector<unsigned>> ByClasses;
  for (unsigned Tile : P.getUsedTiles()) {
    std::set<llvm::StringRef> Entries;
    for (auto [Index, Class] : P[Tile].Entries)
      Entries.insert(Class->Entry);
    ByClasses[Entries].push_back(Tile);
  }
  std::vector<GraphImage> Images;
  try {
    Images.emplace_back(P, Codelets, Steps, P.getUsedTiles()).allocate(First);
  } catch (const poplar_error &) {
    if (ByClasses.size() == 1)
      throw;
    Images.clear();
    for (auto &[Entries, Tiles] : ByClasses)
      Images.emplace_back(P, Codelets, Steps, Tiles).allocate(First);
  }
  return Images;
}

/// A barrier that spans IPUs spans all replicas, so those must keep in step.
static void checkReplicas(const Model &Graph, const stored::Graph &Compiled,
                          llvm::ArrayRef<GraphStep> Steps) {
  auto Tests = llvm::count_if(
      Steps, [](GraphStep S) { return S.operation == GRAPH_JUMP_IF; });
  if (Graph.Replicas > 1 && Graph.Shape.getNumIPUs() > 1 &&
      Tests > Compiled.programs_size())
    fail<control_program_error>("If, Switch and RepeatWhile are not built for "
                                "replicas that have several IPUs each");
}

static void saveArchive(const CompiledGraph &Compiled,
                        const OptionFlags &Options) {
  for (const auto &[Key, Path] : Options)
    if (Key == "target.saveArchive" && !Path.empty())
      check<file_load_error>(
          llvm::writeToOutput(Path, [&](llvm::raw_ostream &OS) {
            OS << Compiled.makeContainer();
            return llvm::Error::success();
          }));
}

Executable poplar::compileGraph(const Graph &G,
                                ArrayRef<program::Program> Programs,
                                const OptionFlags &Given, ProgressFunc Progress,
                                const DebugContext &) {
  constexpr int Stages = 3;
  int Done = 0;
  auto Report = [&] {
    if (Progress)
      Progress(Done++, Stages);
  };
  Model &Graph = G.getModel();
  auto Compiled = std::make_shared<CompiledGraph>();
  stored::Graph &Out = Compiled->Stored;
  Out.set_architecture(Graph.Shape.getTargetArchString());
  Out.set_ipus(Graph.Shape.getNumIPUs());
  Out.set_tiles_per_ipu(Graph.Shape.getTilesPerIPU());
  Out.set_replicas(Graph.Replicas);
  Out.set_vertices(Graph.Vertices.size());
  const OptionFlags Options = addEnvironment(Given);
  *Out.mutable_start() = applyOptions(Options, {});

  Report();
  checkConnections(Graph);
  Plan P(Graph);
  Describer Names;
  const std::vector<GraphStep> Steps = planPrograms(P, Programs, Out, Names);
  checkReplicas(Graph, Out, Steps);

  Report();
  std::vector<unsigned> ActionBuffers(Graph.Shape.getNumTiles());
  for (unsigned Tile : P.getUsedTiles())
    ActionBuffers[Tile] = addActionBuffer(P, Tile);
  std::vector<GraphImage> Images =
      makeImages(P, Graph.Codelets, Steps, ActionBuffers);
  std::vector<unsigned> ImageOf(ActionBuffers.size());
  for (auto [Index, Image] : llvm::enumerate(Images))
    for (unsigned Tile : Image.getTiles())
      ImageOf[Tile] = Index;

  Report();
  std::string Description =
      check<link_error>(Graph.Codelets.getTools().writeTemporary(
          "description", Names.finish(P, [&](unsigned Tile) {
            return Images[ImageOf[Tile]].getRoom();
          })));
  for (GraphImage &Image : Images)
    Out.add_images(Image.link(Description));
  for (unsigned Tile : P.getUsedTiles()) {
    const GraphImage &Image = Images[ImageOf[Tile]];
    stored::Tile &New = *Out.add_tiles();
    New.set_number(Tile);
    New.set_image(ImageOf[Tile]);
    New.set_tables(
        writeTables(P, Tile, ActionBuffers[Tile], Image.getSymbols()));
    *New.mutable_memory() = measure(P[Tile]);
    New.mutable_memory()->set_image(Image.getFixedBytes());
  }
  saveArchive(*Compiled, Options);
  Report();
  return Executable(Compiled);
}
