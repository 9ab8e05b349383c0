//===-- Checks.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The checkers as a whole: which are on, and what they have found.

#include "ipu/image/Vertices.h"
#include "ipu/sim/check/Checker.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

Checks::Checks() = default;
Checks::~Checks() = default;
Checks::Checks(const Checks &Other) { *this = Other; }

Checks &Checks::operator=(const Checks &Other) {
  Self = Other.Self ? std::make_unique<Checker>(*Other.Self) : nullptr;
  return *this;
}

void Checks::enable(const Tile &T, unsigned Number, unsigned Kinds) {
  if (!Kinds || !T.hasProgram())
    return Self.reset();
  if (!Self)
    Self = std::make_unique<Checker>(T, Number);
  Self->IsNew |= T.History.IsReplaying && (Kinds & ~Self->getEnabled());
  Self->enable(T, Kinds);
}

void Checks::restart(const Tile &T, const Tile &Old) {
  if (!Old.Checkers)
    return Self.reset();
  Self = std::make_unique<Checker>(T, Old.Checkers.get());
  Self->IsNew = Old.History.IsReplaying && Old.Checkers.get().IsNew;
}

void Checks::rejoin(const Tile &T, Checks &Present) {
  if (Self && !Self->IsNew && Present) {
    Present.get().adopt(T, *Self);
    Present.get().IsNew = false;
    Self = std::move(Present.Self);
  }
  Present = {};
  if (Self && T.Exchange.HasEnded)
    Self->IsNew = false;
}

bool Checks::takeEndOfReplay() {
  return Self && std::exchange(Self->IsNew, false);
}

bool Checks::stopsBefore(Tile &T, Context &C) {
  return Self->stopsBefore(T, C);
}

void Checks::setStopping(bool Stops) {
  if (Self)
    Self->Stops = Stops;
}

bool Checks::covers(CheckKind Kind) const { return Self && Self->covers(Kind); }

TileChecks Checks::describe() const {
  return Self ? Self->describe() : TileChecks();
}

std::optional<Checks::Stop> Checks::takeStop(unsigned Context) {
  return Self ? Self->takeStop(Context) : std::nullopt;
}

void Checks::defineRegister(unsigned Context, unsigned Place) {
  if (Self)
    Self->defineRegister(Context, Place);
}

void Checks::defineMemory(uint32_t Address, uint32_t Size) {
  if (Self)
    Self->defineMemory({Address, Address + Size});
}

uint64_t Checks::run(Tile &T, Context &C, uint64_t Fuel) {
  return Self->run(T, C, Fuel);
}

uint64_t Checks::issue(Tile &T, Context &C, const Op *I) {
  return !Self->issue(T, C, I);
}

void Checks::injected(const Tile &T, const Context &C, const Op &I) {
  Self->injected(T, C, I);
}

std::shared_ptr<const SentShadow> Checks::send(const Tile &T,
                                               uint32_t Address) {
  return Self->send(T, Address);
}

void Checks::receive(const Tile &T, uint32_t Address,
                     const std::shared_ptr<const SentShadow> &Shadow) {
  Self->receive(T, Address, Shadow);
}

Checker::Checker(const Tile &T, unsigned Number)
    : Map(ProgramMap::get(*T.Mem.getShared().getImage())), Number(Number) {
  const Image &Program = *T.Mem.getShared().getImage();
  const GraphMap *Graph = Program.getGraph();
  if (std::vector<PlacedVertex> All = findVertices(Program, Number);
      Graph || !All.empty())
    Vertices =
        std::make_shared<TileVertices>(std::move(All), Graph, Number, *Map);
  start(T);
}

Checker::Checker(const Tile &T, const Checker &Old)
    : Map(Old.Map), Vertices(Old.Vertices), Number(Old.Number) {
  start(T);
  adopt(T, Old);
}

void Checker::start(const Tile &T) {
  forgetHeap(T);
  for (auto [Address, Value, Pointer] : Map->InitialPointers)
    if (T.Mem.readWord(Address) == Value)
      Stored.set(Address, Pointer);
  if (Vertices && T.Retired)
    guessVertices(T);
}

void Checker::adopt(const Tile &T, const Checker &Other) {
  Stops = Other.Stops;
  enable(T, Other.Enabled);
  if (Other.Found.get())
    Found.edit().Findings = Other.Found.get()->Findings;
}

/// Once a program has begun, whatever memory holds counts as written.
static ShadowBits findWritten(const Tile &T, const ProgramMap &Map,
                              const TileVertices *Vertices) {
  static const ShadowBits Everything = [] {
    ShadowBits All;
    All.assign(LowestAddress, HighestAddress, true);
    return All;
  }();
  if (T.Retired)
    return Everything;
  ShadowBits Written = Map.Loaded;
  if (Vertices)
    Vertices->clearUnwritten(Written);
  return Written;
}

void Checker::enable(const Tile &T, unsigned Kinds) {
  Enabled = Kinds;
  ChecksStack = isOn(CheckKind::Stack) && Map->hasLayout();
  ChecksBounds = isOn(CheckKind::Bounds) && Map->hasSymbols();
  if (!isOn(CheckKind::Race))
    Races.reset();
  else if (!Races)
    Races.emplace();
  if (!isOn(CheckKind::Uninit))
    Values.reset();
  else if (!Values)
    Values.emplace(findWritten(T, *Map, Vertices.get()));
  updateMayRace(T);
  for (auto [Id, S] : enumerate(Contexts)) {
    S.Known = {};
    updateWatched(Id);
    updateUnchecked(Id);
  }
}

TileChecks Checker::describe() const {
  TileChecks State;
  State.Enabled = Enabled;
  for (CheckKind Kind : CheckKinds)
    if (isOn(Kind))
      State.Limits[unsigned(Kind)] = Map->getLimit(Kind);
  if (Found.get())
    State.Findings = Found.get()->Findings;
  return State;
}

std::optional<Checks::Stop> Checker::takeStop(unsigned Context) {
  std::optional<unsigned> Index = std::exchange(Contexts[Context].Finding, {});
  Due &= ~(1u << Context);
  if (!Index)
    return std::nullopt;
  const CheckFinding &F = Found.get()->Findings[*Index];
  return Checks::Stop{*Index, F.Kind, F.Problem,
                      std::exchange(Contexts[Context].IsBefore, false)};
}

std::string sim::countOf(uint32_t Number, StringRef Noun) {
  return formatv("{0} {1}{2}", Number, Noun, Number == 1 ? "" : "s");
}

uint32_t Checker::getPlaceKey(Site Where) const {
  for (std::optional<Site> S = Where; S; S = Tree->getCaller(*S))
    if (unsigned Line = Map->getLine(S->getPC()))
      return S->Node << 16 | Line;
  return Where.getKey();
}

bool Checker::isNew(StringRef Problem, Site Where, std::optional<Site> Other) {
  uint32_t Here = getPlaceKey(Where),
           There = getPlaceKey(Other.value_or(Where));
  return Found.edit()
      .Seen.insert({Problem, std::min(Here, There), std::max(Here, There)})
      .second;
}

CheckNote Checker::makeNote(std::string Text, Site Where,
                            CheckNote::Datum About) const {
  return {std::move(Text), About, Tree->getStack(Where), std::nullopt};
}

void Checker::report(const Context &C, CheckKind Kind, StringRef Problem,
                     std::vector<CheckNote> Notes) {
  std::vector<CheckFinding> &Findings = Found.edit().Findings;
  if (Stops && !(Due & C.mask())) {
    Due |= C.mask();
    Contexts[C.Id].Finding = Findings.size();
  }
  if (const Vertex *Running = Contexts[C.Id].Running) {
    // Only the vertex can say what a graph's memory is to it.
    constexpr StringLiteral Blank = "{0}";
    for (CheckNote &Note : Notes)
      if (uint32_t At = Note.About.Address;
          !Note.Tile && StringRef(Note.Text).contains(Blank) &&
          Running->find({At, At + 1}, /*IsStore=*/false))
        Note.Text.replace(Note.Text.find(Blank), Blank.size(),
                          Running->name(At));
    Notes.push_back(
        {"the vertex is " + Vertices->describe(*Running), {}, {}, {}});
  }
  Findings.push_back({Kind, Problem.str(), std::move(Notes)});
}
