//===-- Coverage.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A line has a copy in each function that it is compiled into, and another for
// each call that inlines it. A copy has run as often as its busiest
// instruction, and the copies add up.

#include "ipu/analysis/profile/Coverage.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/Path.h"

using namespace ipu;
using namespace llvm;

namespace {
struct LineCount {
  uint64_t Count = 0;
  /// How many tiles have it, and how many ran it.
  unsigned Having = 0, Running = 0;
  /// The last tile of each.
  unsigned LastHaving = -1, LastRunning = -1;
};

struct FunctionCount {
  unsigned Line = 0;
  uint64_t Count = 0;
};

struct SourceFile {
  std::map<unsigned, LineCount> Lines;
  /// By their mangled names, as in a host's coverage.
  std::map<std::string, FunctionCount> Functions;
};

using SourceFiles = std::map<std::string, SourceFile>;

/// Which of a program's instructions stand for which lines and functions.
class CodeMap {
public:
  CodeMap(std::shared_ptr<const Image> Program, SourceFiles &Files);

  void count(unsigned Tile, const TileProfile &P) const;

private:
  struct LineCopy {
    LineCount *Line;
    std::vector<uint32_t> Addresses;
  };
  struct FunctionCopy {
    FunctionCount *Function;
    uint32_t Entry;
    bool IsInlined;
  };

  void addWord(Symbolizer &Symbols, uint64_t Unit, uint32_t Address,
               SourceFiles &Files);
  void addFunction(Symbolizer &Symbols, uint32_t Address, size_t Frame,
                   SourceFiles &Files);

  std::shared_ptr<const Image> Program;
  /// Numbers the functions' copies, by the caller's, its line, and the name.
  std::map<std::tuple<size_t, uint64_t, std::string>, size_t> Copies;
  /// By the function's copy.
  std::map<std::pair<size_t, LineCount *>, LineCopy> Lines;
  std::vector<FunctionCopy> Functions;
};
} // namespace

static bool isCovered(const SourceLocation &Frame) {
  return isUsersCode(Frame) && !isVertexEntry(Frame);
}

static SourceFile &getFile(SourceFiles &Files, StringRef Name) {
  SmallString<128> Path = Name;
  sys::path::remove_dots(Path);
  return Files[Path.str().str()];
}

CodeMap::CodeMap(std::shared_ptr<const Image> Source, SourceFiles &Files)
    : Program(std::move(Source)) {
  Symbolizer Symbols(*Program);
  for (auto [Begin, End] : Program->getCodeRanges())
    for (uint32_t Address = alignTo<4>(Begin); Address < End; Address += 4)
      if (DWARFUnit *Unit =
              Symbols.getDWARF().getCompileUnitForCodeAddress(Address))
        addWord(Symbols, Unit->getOffset(), Address, Files);
}

void CodeMap::addFunction(Symbolizer &Symbols, uint32_t Address, size_t Frame,
                          SourceFiles &Files) {
  DIInliningInfo Chain = Symbols.getDWARF().getInliningInfoForAddress(
      {Address, object::SectionedAddress::UndefSection},
      {DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath,
       DINameKind::LinkageName});
  const DILineInfo &Info = Chain.getFrame(Frame);
  if (!Info.StartLine || Info.StartFileName == DILineInfo::BadString)
    return;
  FunctionCount &F =
      getFile(Files, Info.StartFileName).Functions[Info.FunctionName];
  F.Line = Info.StartLine;
  Functions.push_back({&F, Address, Frame + 1 != Chain.getNumberOfFrames()});
}

void CodeMap::addWord(Symbolizer &Symbols, uint64_t Unit, uint32_t Address,
                      SourceFiles &Files) {
  ArrayRef<SourceLocation> Frames = Symbols.lookUp(Address);
  size_t Copy = 0;
  const SourceLocation *Call = nullptr;
  auto AddTo = [&](size_t Owner, const SourceLocation &L) {
    if (!L.Line || !isCovered(L))
      return;
    LineCount *Line = &getFile(Files, L.File).Lines[L.Line];
    LineCopy &Own = Lines[{Owner, Line}];
    Own.Line = Line;
    Own.Addresses.push_back(Address);
  };
  for (const SourceLocation &Frame : reverse(Frames)) {
    // Static functions of different units may have one name.
    auto [Entry, IsNew] = Copies.try_emplace(
        {Copy, Call ? Call->Line : Unit, Frame.Function}, Copies.size() + 1);
    // An inlined call stands for its line with its first instruction.
    if (IsNew && Call)
      AddTo(Copy, *Call);
    if (IsNew && isCovered(Frame))
      addFunction(Symbols, Address, &Frame - Frames.data(), Files);
    Copy = Entry->second;
    Call = &Frame;
  }
  AddTo(Copy, Frames.front());
}

void CodeMap::count(unsigned Tile, const TileProfile &P) const {
  const Architecture &Arch = Program->getArchitecture();
  auto GetIndex = [&](uint32_t Address) {
    return (std::clamp(Address, Arch.MemoryBase, Arch.MemoryEnd) -
            Arch.MemoryBase) /
           4;
  };
  uint32_t CodeEnd = Program->getCodeRanges().empty()
                         ? 0
                         : Program->getCodeRanges().back().End;
  std::vector<uint64_t> Issues(GetIndex(CodeEnd) + 1);
  for (const TileProfile::Run &R : P.Runs)
    for (uint32_t Index = GetIndex(R.Begin);
         Index < GetIndex(std::min(R.End, CodeEnd)); ++Index)
      Issues[Index] += R.Issues;

  for (const auto &[Line, Addresses] : make_second_range(Lines)) {
    uint64_t Most = 0;
    for (uint32_t Address : Addresses)
      Most = std::max(Most, Issues[GetIndex(Address)]);
    Line->Count += Most;
    Line->Having += std::exchange(Line->LastHaving, Tile) != Tile;
    Line->Running += Most && std::exchange(Line->LastRunning, Tile) != Tile;
  }

  // A function's first instruction may also be that of a loop.
  std::map<uint32_t, uint64_t> Calls;
  for (const TileProfile::Stack &S : P.Stacks)
    Calls[S.Entry] += S.Calls;
  for (auto [Function, Entry, IsInlined] : Functions) {
    auto Called = IsInlined ? Calls.end() : Calls.find(Entry);
    Function->Count += Called != Calls.end() && Called->second
                           ? Called->second
                           : Issues[GetIndex(Entry)];
  }
}

static void writeFile(StringRef Path, const SourceFile &File, bool MarksPartial,
                      raw_ostream &OS) {
  OS << "TN:\nSF:" << printable(Path) << '\n';
  for (const auto &[Name, F] : File.Functions)
    OS << formatv("FN:{0},{1}\n", F.Line, printable(Name));
  for (const auto &[Name, F] : File.Functions)
    OS << formatv("FNDA:{0},{1}\n", F.Count, printable(Name));
  auto HasRun = [](const auto &Entry) { return Entry.second.Count != 0; };
  OS << formatv("FNF:{0}\nFNH:{1}\n", File.Functions.size(),
                count_if(File.Functions, HasRun));

  if (MarksPartial) {
    unsigned Partial = 0;
    for (const auto &[Number, L] : File.Lines) {
      if (!L.Running || L.Running == L.Having)
        continue;
      OS << formatv("BRDA:{0},0,0,{1}\nBRDA:{0},0,1,0\n", Number, L.Running);
      ++Partial;
    }
    OS << formatv("BRF:{0}\nBRH:{1}\n", 2 * Partial, Partial);
  }

  for (const auto &[Number, L] : File.Lines)
    OS << formatv("DA:{0},{1}\n", Number, L.Count);
  OS << formatv("LF:{0}\nLH:{1}\nend_of_record\n", File.Lines.size(),
                count_if(File.Lines, HasRun));
}

Expected<size_t> ipu::writeCoverage(Device &Dev, const TileSet &Tiles,
                                    bool MarksPartial, raw_ostream &OS) {
  SourceFiles Files;
  // Most tiles have the program of the one before, or one of their own.
  std::map<const Image *, CodeMap> Maps;
  auto Count = [&](unsigned Tile, const TileProfile &P) -> Error {
    constexpr size_t MostMaps = 16;
    std::shared_ptr<const Image> Program = Dev.program(Tile);
    if (!Program || !P.isCounted())
      return makeError("{0}", explainSamples(Dev));
    if (Maps.size() == MostMaps && !Maps.count(Program.get()))
      Maps.clear();
    Maps.try_emplace(Program.get(), Program, Files)
        .first->second.count(Tile, P);
    return Error::success();
  };
  if (Error E = forEachProfile(Dev, Tiles,
                               {/*WithSpans=*/false, /*Exact=*/true}, Count))
    return E;
  size_t Lines = 0;
  for (const auto &[Path, File] : Files) {
    if (!File.Lines.empty())
      writeFile(Path, File, MarksPartial, OS);
    Lines += File.Lines.size();
  }
  return Lines;
}
