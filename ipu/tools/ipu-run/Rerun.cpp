//===-- Rerun.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rerun.h"
#include "ipu/access/History.h"

using namespace ipu;
using namespace llvm;

namespace {
class SilentRun : public ChipRun {
public:
  SilentRun(Device &Dev, const Cancellation &Cancel, StatusLine &Progress)
      : ChipRun(Dev), Cancel(Cancel), Progress(Progress) {}

private:
  TileSet takeStops() override {
    Progress.update(
        [] { return "running again, to find the first wrong step"; });
    return Dev.takeEvents().Stopped;
  }
  bool cancelled() override { return Cancel.isRequested(); }

  const Cancellation &Cancel;
  StatusLine &Progress;
};
} // namespace

static Expected<Diagnosis> rerun(const Job &Work, const RunOptions &Options,
                                 const Cancellation &Cancel,
                                 StatusLine &Progress) {
  // The debugger's default.
  constexpr uint64_t HistoryBudget = 512 << 20;
  Expected<LoadedJob> Loaded = LoadedJob::create(Work, Options, Cancel);
  if (!Loaded)
    return Loaded.takeError();
  Device &Dev = *Loaded->Dev;
  Dev.setLog({});
  auto Monitor = [&](unsigned) -> Error {
    return Cancel.isRequested() ? createStringError("cancelled")
                                : Error::success();
  };
  if (Error E = Loaded->prepare(Work, Cancel).takeError())
    return E;
  if (Error E = Monitor(0))
    return E;
  if (Error E = Dev.history()->setHistoryBudget(HistoryBudget))
    return E;
  if (Error E = SilentRun(Dev, Cancel, Progress).run(Loaded->Tiles).takeError())
    return E;
  UnwinderCache Unwinders;
  return diagnose(Dev, Unwinders, {Loaded->Tiles}, Monitor);
}

void ipu::diagnoseWithHistory(Device &First, const Job &Work,
                              const RunOptions &Options,
                              const Cancellation &Cancel, StatusLine &Progress,
                              Diagnosis &Why) {
  // Some seconds' worth for a hang. A fault seldom comes of a wrong step.
  uint64_t MostInstructions = 1ull << (Why.Result == Verdict::Hang ? 34 : 28);
  // A host program cannot be asked to repeat itself.
  if (Work.getHost() ||
      First.simulation()->counts(First.tiles()).Instructions > MostInstructions)
    return;
  std::optional<Diagnosis> Again =
      expectedToOptional(rerun(Work, Options, Cancel, Progress));
  if (Again && Again->FirstWrongStep && Again->Result == Why.Result)
    Why = std::move(*Again);
}
