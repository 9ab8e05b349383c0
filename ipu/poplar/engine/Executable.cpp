//===-- Executable.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A stored executable: a magic line, its size and hash, and a stored::Graph.

#include "ipu/arch/Architecture.h"
#include "ipu/arch/Machine.h"
#include "ipu/poplar/graph/Errors.h"
#include "ipu/poplar/graph/Numbers.h"
#include "ipu/poplar/lower/Compile.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace poplar;
using namespace poplar::core;

static constexpr llvm::StringLiteral Magic = "IPU graph 1\n";
/// More than a device holds.
static constexpr uint64_t LargestTransfer = uint64_t(1) << 36;

namespace {
struct Header {
  char Magic[::Magic.size()];
  llvm::support::ulittle64_t Size, Hash;
};
} // namespace

static uint64_t hash(llvm::StringRef Bytes) {
  return llvm::xxh3_64bits(llvm::arrayRefFromStringRef(Bytes));
}

void Executable::serialize(std::ostream &OS) const {
  std::string Bytes;
  if (!Contents || !Contents->Stored.SerializeToString(&Bytes))
    fail<runtime_error>("the Executable is empty, or is larger than 2 GiB");
  Header Start;
  llvm::copy(Magic, Start.Magic);
  Start.Size = Bytes.size();
  Start.Hash = hash(Bytes);
  OS.write(reinterpret_cast<const char *>(&Start), sizeof(Start)) << Bytes;
  // Programs go on without their cache, and the stream's state tells them.
  if (!OS.flush())
    std::cerr << "poplar: warning: the executable could not be written\n";
}

static bool isSound(const stored::Transfer &Transfer) {
  return Transfer.size() < LargestTransfer &&
         llvm::all_of(
             Transfer.shares(),
             [&](const stored::Share &Share) {
               bool Fits =
                   Share.runs_size() % 3 == 0 && Share.tile() < INT32_MAX;
               for (int I = 0; Fits && I != Share.runs_size(); I += 3)
                 Fits = Share.runs(I + 1) && Share.runs(I + 2) &&
                        llvm::SaturatingMultiplyAdd(
                            Share.runs(I + 1), Share.runs(I + 2),
                            Share.runs(I)) <= Transfer.size();
               return Fits;
             });
}

static bool isSound(const stored::Print &Print, uint64_t Size) {
  constexpr int HighestRank = 1000;
  if (Print.type() > FLOAT.getCode() || Print.marks().size() != 3 ||
      Print.shape_size() > HighestRank)
    return false;
  uint64_t Bytes = getSize(Type(Print.type()));
  for (uint64_t Dim : Print.shape())
    Bytes = llvm::SaturatingMultiply(Bytes, Dim);
  return Bytes == Size;
}

static bool isSound(const stored::HostStep &Step, const stored::Graph &Graph) {
  auto IsSound = [](const stored::Transfer &T) { return isSound(T); };
  if (!llvm::all_of(Step.reads(), IsSound) ||
      !llvm::all_of(Step.writes(), IsSound))
    return false;
  if (Step.has_print())
    return Step.reads_size() == 1 &&
           isSound(Step.print(), Step.reads(0).size());
  if (Step.endpoint() >= unsigned(Graph.endpoints_size()))
    return false;

  const stored::Endpoint &End = Graph.endpoints(Step.endpoint());
  const int Count = Step.reads_size() + Step.writes_size();
  if (End.kind() == stored::Endpoint::FUNCTION)
    return !End.is_broadcast();
  const bool NamesRows =
      End.kind() == stored::Endpoint::REMOTE && Count == 2 && Step.reads_size();
  if (Count != 1 + NamesRows || (End.is_broadcast() && !Step.writes_size()))
    return false;
  const stored::Transfer &Data =
      Step.writes_size() ? Step.writes(0) : Step.reads(Count - 1);
  return Data.size() ==
         llvm::SaturatingMultiply<uint64_t>(
             End.size(), NamesRows ? Step.reads(0).size() / 4 : 1);
}

/// The engine indexes by these numbers without looking.
static bool isSound(const stored::Graph &Graph) {
  auto Below = [](int Count) {
    return [Count](uint32_t Index) { return Index < unsigned(Count); };
  };
  const uint64_t Tiles = uint64_t(Graph.ipus()) * Graph.tiles_per_ipu();
  return ipu::Architecture::fromName(Graph.architecture()) &&
         Graph.replicas() - 1 < ipu::MaxIPUs && Graph.ipus() <= ipu::MaxIPUs &&
         Graph.tiles_size() &&
         Graph.user_programs() <= unsigned(Graph.programs_size()) &&
         llvm::all_of(Graph.tiles(),
                      [&](const stored::Tile &T) {
                        return T.number() < Tiles &&
                               Below(Graph.images_size())(T.image());
                      }) &&
         llvm::all_of(Graph.programs(),
                      [&](const stored::Program &P) {
                        return llvm::all_of(P.endpoints(),
                                            Below(Graph.endpoints_size()));
                      }) &&
         llvm::all_of(Graph.endpoints(),
                      [&](const stored::Endpoint &End) {
                        return (End.kind() != stored::Endpoint::WRITE &&
                                End.kind() != stored::Endpoint::READ) ||
                               Below(Graph.programs_size())(End.program());
                      }) &&
         llvm::all_of(Graph.steps(), [&](const stored::HostStep &Step) {
           return isSound(Step, Graph);
         });
}

Executable Executable::deserialize(std::istream &IS) {
  Header Start = {};
  IS.read(reinterpret_cast<char *>(&Start), sizeof(Start));
  llvm::StringRef Found(Start.Magic, sizeof(Start.Magic));
  if (Found.starts_with("GC_EXE"))
    fail<parse_error>("this is an executable of Graphcore's Poplar, which the "
                      "debugger can open but no engine here can run: compile "
                      "the graph again");
  if (Found != Magic)
    fail<parse_error>(IS.gcount() ? "this is no executable of this library"
                                  : "the executable is empty, or its file "
                                    "could not be opened");
  // In parts, so that a damaged size costs nothing.
  constexpr uint64_t Part = 1 << 24;
  std::string Bytes;
  while (IS && Bytes.size() < std::min<uint64_t>(Start.Size, INT32_MAX)) {
    size_t Before = Bytes.size();
    Bytes.resize(std::min<uint64_t>(Start.Size, Before + Part));
    IS.read(&Bytes[Before], Bytes.size() - Before);
  }
  auto Read = std::make_shared<CompiledGraph>();
  if (!IS || hash(Bytes) != Start.Hash ||
      !Read->Stored.ParseFromString(Bytes) || !isSound(Read->Stored))
    fail<parse_error>("the executable is truncated or damaged");
  return Executable(Read);
}
