//===-- Translator.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/jit/Translator.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/DenseSet.h"
#include <dlfcn.h>

using namespace ipu;
using namespace ipu::sim::jit;
using namespace llvm;

// The first round waits for about as long as loading the compiler takes.
const Translator::Tuning Translator::InBackground = {
    /*FirstHeat=*/8'000'000,
    /*LaterHeat=*/200'000,
    /*HeatBatch=*/4096,
    /*TraceLength=*/200'000,
    {/*LeastCount=*/3, /*LeastCalls=*/100, /*LeastGain=*/4},
    std::launch::async};
const Translator::Tuning Translator::Eagerly = {
    /*FirstHeat=*/1,
    /*LaterHeat=*/1,
    /*HeatBatch=*/1,
    /*TraceLength=*/400,
    {/*LeastCount=*/1, /*LeastCalls=*/6, /*LeastGain=*/0},
    std::launch::deferred};

/// A trace is taken in slices, with heat between them. In one piece it would
/// see only one phase of a larger program.
static constexpr uint64_t SliceLength = 2048, HeatPerStep = 10;

/// Bounds the memory that a program can take by rewriting its code for ever.
static constexpr unsigned MostTranslations = 2048;

Translator::Translator(const Architecture &Arch, bool IsEager)
    : Arch(Arch), Tuned(IsEager ? Eagerly : InBackground),
      WantedHeat(Tuned.FirstHeat) {}

Translator::~Translator() {
  IsCancelled = true;
  if (Job.valid())
    Job.wait();
}

void Translator::addHeat(uint64_t More) {
  std::unique_lock Lock(Mutex, std::try_to_lock);
  if (!Lock || Stage > Recording)
    return;
  Heat += More;
  if (Stage == Counting && Heat >= WantedHeat) {
    Heat = 0;
    Stage = Recording;
  } else if (Stage == Recording && Heat >= 16 * Tuned.TraceLength) {
    // The tiles that began the trace have ended, and the rest have other code.
    endRecording();
  }
}

void Translator::record(function_ref<void(Trace &, uint64_t)> Extend) {
  std::unique_lock Lock(Mutex, std::try_to_lock);
  if (!Lock || Stage != Recording)
    return;
  uint64_t Due =
      std::min(Tuned.TraceLength, alignTo(Heat / HeatPerStep + 1, SliceLength));
  if (Due > Sample.getLength())
    Extend(Sample, Due - Sample.getLength());
  if (Sample.getLength() == Tuned.TraceLength)
    endRecording();
}

void Translator::endRecording() {
  Stage = Compiling;
  Job = std::async(Tuned.Launch, [this] { compileTrace(); });
  if (Tuned.Launch == std::launch::deferred)
    Job.wait();
}

void Translator::compileTrace() {
  const bool IsWhole = Sample.getLength() == Tuned.TraceLength;
  // The least gain takes several seconds to repay its compilation. So more is
  // wanted until the tiles have interpreted for about that long.
  constexpr uint64_t LongWait = 256'000'000, MostFactor = 8;
  Thresholds Wanted = Tuned.Wanted;
  Wanted.LeastGain *=
      std::clamp<uint64_t>(LongWait / WantedHeat, 1, MostFactor);
  std::vector<Region> Regions = formRegions(std::exchange(Sample, {}), Wanted);
  // Some heat is always left, from the ends of stretches and from slow paths.
  // A trace is cut short by code that keeps changing, or that few tiles have.
  WantedHeat = Regions.empty() || !IsWhole ? 2 * WantedHeat : Tuned.LaterHeat;
  Heat = 0;
  for (Region &R : Regions) {
    if (IsCancelled) {
      Stage = Finished;
      return;
    }
    if (Error E = translate(std::move(R))) {
      Failure = toString(std::move(E));
      Stage = Finished;
      return;
    }
  }
  Stage = Counting;
}

static Expected<std::unique_ptr<Compiler>>
loadCompiler(const Architecture &Arch) {
  // It registers itself with LLVM, and so is never unloaded.
  void *Library = dlopen("libipu-jit.so", RTLD_LAZY);
  void *Factory = Library ? dlsym(Library, "IPUCreateCompiler") : nullptr;
  if (!Factory)
    return makeError("{0}", dlerror());
  return (*static_cast<decltype(&IPUCreateCompiler)>(Factory))(Arch);
}

void Translator::addLeads(const Translation &New) {
  DenseMap<uint32_t, uint32_t> Previous;
  for (const Region::Block &B : New.Source.Blocks)
    for (const Step &S : B.Steps)
      Previous[S.getEnd()] = S.Where.getPC();
  DenseSet<uint32_t> Entries;
  for (const EntryPoint &E : New.Entries)
    Entries.insert(E.Where.getPC());

  for (uint32_t PC : Entries)
    for (uint8_t Lead = 1; Lead && (PC = Previous.lookup(PC)); ++Lead) {
      Index->Leads[getWord(PC)] = Lead;
      if (Entries.contains(PC))
        break;
    }
}

Error Translator::translate(Region R) {
  if (Translations.size() == MostTranslations)
    return makeError("the device has {0} translations already; connect to it "
                     "again to start afresh",
                     MostTranslations);
  if (!Backend) {
    if (Error E = loadCompiler(Arch).moveInto(Backend))
      return E;
    Index = std::make_unique<ByWord>();
  }
  auto New = std::make_unique<Translation>(Translation{std::move(R)});
  if (Error E = Backend->compile(New->Source).moveInto(New->Run))
    return E;

  New->Number = Translations.size();
  for (const Region::Block &B : New->Source.Blocks)
    if (B.IsEntry)
      New->Entries.push_back({B.getPlace(), unsigned(New->Entries.size()),
                              New.get(), /*Older=*/nullptr});
  for (EntryPoint &E : New->Entries) {
    auto &Latest = Index->Entries[getWord(E.Where.getPC())];
    E.Older = Latest;
    Latest = &E;
  }
  addLeads(*New);
  Translations.push_back(std::move(New));
  Count = Translations.size();
  return Error::success();
}

std::optional<std::string> Translator::takeFailure() {
  if (Stage != Finished)
    return std::nullopt;
  std::lock_guard Lock(Mutex);
  return std::exchange(Failure, {});
}
