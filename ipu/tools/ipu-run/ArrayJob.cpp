//===-- ArrayJob.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Job.h"
#include "ipu/access/Loading.h"
#include "ipu/analysis/arrays/TileArrays.h"
#include "ipu/analysis/unwind/Symbolizer.h"
#include "ipu/support/Errors.h"
#include "ipu/support/FileNames.h"

using namespace ipu;
using namespace llvm;

namespace {
/// A plain global is loaded before the start, and saved after the end. Anything
/// else, such as a vector, lives only from its constructor to its destructor.
/// So each tile stops for it on entering `main`, and before its destructors.
/// A plain input that its constructor may overwrite is loaded at both times.
class ArrayJob : public Job {
public:
  explicit ArrayJob(const RunOptions &Options) : Options(Options) {}

  std::vector<std::string> getArguments() const override {
    return Options.Arguments;
  }

  Error prepare(Device &Dev, const TileSet &Tiles,
                Monitor Progress) const override;
  std::vector<Command> getPreparingCommands() const override;
  Error serveStop(unsigned Tile, const TileStatus &Status) const override;
  Error save(Device &Dev, const TileSet &Tiles,
             Monitor Progress) const override;

private:
  struct LateOutput {
    TileArray Array;
    /// It is reported at the end, with the other outputs saved.
    std::string Failure;
  };
  /// What the latest run has yet to do.
  struct LateWork {
    Device *Dev = nullptr;
    TileSet Tiles, Started, Ended;
    std::vector<TileArray> Inputs;
    /// What the debugger has to do first, for the inputs that are not late.
    std::vector<Command> EarlyLoads;
    /// By their paths.
    std::map<std::string, LateOutput> Outputs;
    std::map<const Image *, uint32_t> Mains;
  };

  Error setBreakpoints() const;

  const RunOptions &Options;
  mutable LateWork Late;
};
} // namespace

Error ArrayJob::setBreakpoints() const {
  for (const ImageGroup &Group : groupByImage(Late.Tiles, *Late.Dev)) {
    Symbolizer Symbols(*Group.Code);
    std::optional<uint32_t> Main = Symbols.findFunction("main");
    if (!Main)
      return makeError("the program has no 'main', so --in and --out take only "
                       "whole variables that hold their own data");
    Late.Mains[&*Group.Code] = *Main;

    // The C library runs the destructors in the first. `_exit` runs none.
    for (std::optional<uint32_t> Address :
         {Main, Symbols.findFunction("__call_exitprocs"),
          Symbols.findFunction("_exit")})
      if (Address)
        if (Error E =
                Late.Dev->addBreak(Group.Tiles, *Address, BreakKind::Trap))
          return E;
  }
  return Error::success();
}

/// Unless \p Array is a plain global, it is left without tiles.
static Expected<bool> addIfPlain(TileArray &Array, const TileSet &Tiles) {
  bool IsPlain = true;
  for (unsigned Tile : Tiles) {
    Expected<bool> Own = Array.isPlainGlobal(Tile);
    if (!Own)
      return Own;
    IsPlain &= *Own;
  }
  if (IsPlain)
    for (unsigned Tile : Tiles)
      if (Error E = Array.add(Tile))
        return E;
  return IsPlain;
}

static Job::Command getLoadCommand(const TileArray &Array) {
  return {"ipu memory load",
          {Array.getName().str(), makeAbsolute(Array.getPath())}};
}

Error ArrayJob::prepare(Device &Dev, const TileSet &Tiles,
                        Monitor Progress) const {
  Late = {};
  Late.Dev = &Dev;
  Late.Tiles = Tiles;
  for (const auto &[Symbol, Path] : Options.Outputs) {
    TileArray Array(Dev, Symbol, Path);
    Expected<bool> IsPlain = addIfPlain(Array, Tiles);
    if (!IsPlain)
      return IsPlain.takeError();
    if (!*IsPlain)
      Late.Outputs.emplace(Path, LateOutput{std::move(Array), ""});
  }
  for (const auto &[Symbol, Path] : Options.Inputs) {
    TileArray Array(Dev, Symbol, Path);
    Expected<bool> IsPlain = addIfPlain(Array, Tiles);
    if (!IsPlain)
      return IsPlain.takeError();
    if (*IsPlain) {
      if (Error E = Array.load(Tiles, Progress))
        return E;
      Late.EarlyLoads.push_back(getLoadCommand(Array));
    }
    if (!*IsPlain || Array.isConstructed())
      Late.Inputs.push_back(std::move(Array));
  }
  return Late.Inputs.empty() && Late.Outputs.empty() ? Error::success()
                                                     : setBreakpoints();
}

std::vector<Job::Command> ArrayJob::getPreparingCommands() const {
  std::vector<Command> Commands = Late.EarlyLoads;
  if (!Late.Inputs.empty())
    for (const char *Name :
         {"ipu break main", "ipu app continue", "ipu break delete"})
      Commands.push_back({Name, {}});
  append_range(Commands, map_range(Late.Inputs, getLoadCommand));
  return Commands;
}

Error ArrayJob::serveStop(unsigned Tile, const TileStatus &Status) const {
  for (const ContextStatus &Context : Status.Contexts) {
    if (Context.Reason != StopReason::Breakpoint)
      continue;
    bool IsStart = Context.PC == Late.Mains[Late.Dev->program(Tile).get()];
    TileSet &Done = IsStart ? Late.Started : Late.Ended;
    if (Done.contains(Tile))
      continue;
    Done.insert(Tile);

    for (TileArray &Array : Late.Inputs)
      if (Error E =
              IsStart ? Array.loadNow(Tile, Late.Tiles) : Error::success())
        return E;
    for (LateOutput &Output : make_second_range(Late.Outputs))
      if (!IsStart && Output.Failure.empty())
        Output.Failure = toString(Output.Array.keepNow(Tile));
  }
  return Error::success();
}

Error ArrayJob::save(Device &Dev, const TileSet &Tiles,
                     Monitor Progress) const {
  auto Save = [&](const std::string &Symbol, const std::string &Path) -> Error {
    // A run in the debugger has kept nothing.
    if (auto Kept = Late.Outputs.find(Path);
        Kept != Late.Outputs.end() && Late.Ended == Tiles)
      return Kept->second.Failure.empty()
                 ? Kept->second.Array.save(Progress)
                 : createStringError(Kept->second.Failure);
    Expected<TileArray> Array = TileArray::find(Dev, Tiles, Symbol, Path);
    return Array ? Array->save(Progress) : Array.takeError();
  };
  // One that fails is no reason to lose the others.
  Error Failures = Error::success();
  for (const auto &[Symbol, Path] : Options.Outputs)
    Failures = joinErrors(std::move(Failures), Save(Symbol, Path));
  return Failures;
}

std::unique_ptr<Job> ipu::makeArrayJob(const RunOptions &Options) {
  return std::make_unique<ArrayJob>(Options);
}
