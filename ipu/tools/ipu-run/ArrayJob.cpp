//===-- ArrayJob.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Job.h"
#include "ipu/analysis/arrays/TileArrays.h"
#include "ipu/support/FileNames.h"

using namespace ipu;
using namespace llvm;

namespace {
class ArrayJob : public Job {
public:
  explicit ArrayJob(const RunOptions &Options) : Options(Options) {}

  std::vector<std::string> getArguments() const override {
    return Options.Arguments;
  }

  Error prepare(Device &Dev, const TileSet &Tiles,
                Monitor Progress) const override {
    for (const auto &[Symbol, Path] : Options.Outputs)
      if (Error E = TileArray::find(Dev, Tiles, Symbol, Path).takeError())
        return E;
    for (const auto &[Symbol, Path] : Options.Inputs) {
      Expected<TileArray> Array = TileArray::find(Dev, Tiles, Symbol, Path);
      if (Error E = Array ? Array->load(Tiles, Progress) : Array.takeError())
        return E;
    }
    return Error::success();
  }

  std::vector<Command> getPreparingCommands() const override {
    std::vector<Command> Commands;
    for (const auto &[Symbol, Path] : Options.Inputs)
      Commands.push_back({"ipu memory load", {Symbol, makeAbsolute(Path)}});
    return Commands;
  }

  Error save(Device &Dev, const TileSet &Tiles,
             Monitor Progress) const override {
    // One that fails is no reason to lose the others.
    Error Failures = Error::success();
    for (const auto &[Symbol, Path] : Options.Outputs) {
      Expected<TileArray> Array = TileArray::find(Dev, Tiles, Symbol, Path);
      Failures = joinErrors(std::move(Failures),
                            Array ? Array->save(Progress) : Array.takeError());
    }
    return Failures;
  }

private:
  const RunOptions &Options;
};
} // namespace

std::unique_ptr<Job> ipu::makeArrayJob(const RunOptions &Options) {
  return std::make_unique<ArrayJob>(Options);
}
