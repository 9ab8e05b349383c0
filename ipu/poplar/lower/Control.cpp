//===-- Control.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/Control.h"
#include "ipu/poplar/graph/Numbers.h"
#include "ipu/poplar/lower/ComputeSets.h"

using namespace poplar;
using namespace poplar::core;
using Place = Describer::Place;

/// A program that holds one part many times over can be huge, and do nothing.
static constexpr unsigned MostVisits = 1 << 22;

namespace {
/// Where in the program a step is.
struct Scope {
  unsigned At;
  /// Of the loops and calls round it.
  unsigned Depth;
};

class ControlPlanner {
public:
  ControlPlanner(Plan &P, stored::Graph &Compiled, Describer &Names)
      : P(P), Graph(P.getGraph()), Compiled(Compiled), Names(Names) {}
  std::vector<GraphStep> run(ArrayRef<program::Program> Programs);

private:
  struct Subroutine {
    size_t Start;
    std::set<unsigned> Endpoints;
  };

  /// Returns the step's number, for its target to be set later.
  size_t emit(Scope In, GraphOperation Op, uint32_t Value = 0,
              size_t Target = 0);
  void landHere(size_t Jump) { Steps[Jump].index = Steps.size(); }
  /// A leaf that is used again shares its work, and so its vertices' states.
  void emitWork(Scope In, const void *Key, const std::string &Name,
                llvm::function_ref<void()> Fill);
  Scope enter(Scope In, const Step &S, const llvm::Twine &Label,
              Place::Kind Kind = Place::PLAIN, unsigned Number = 0);

  void add(const program::Program &Next, Scope In);
  void addLeaf(const Step &S, Scope In);
  void addFlag(const Step &S, Scope In);
  void addLoop(const Step &S, Scope In);
  void addChoice(const Step &S, Scope In);
  void addCall(const Step &S, Scope In);

  Plan &P;
  const Model &Graph;
  stored::Graph &Compiled;
  Describer &Names;
  std::vector<GraphStep> Steps;
  std::map<const void *, std::vector<GraphStep>> Works;
  /// By function and depth.
  std::map<std::pair<unsigned, unsigned>, Subroutine> Subroutines;
  /// Those that the present program or function uses.
  std::set<unsigned> Endpoints;
  unsigned Visits = 0;
};
} // namespace

size_t ControlPlanner::emit(Scope In, GraphOperation Op, uint32_t Value,
                            size_t Target) {
  if (Steps.size() * sizeof(GraphStep) > P.getArch().memorySize())
    fail<graph_memory_allocation_error>(
        "the programs have more steps than a tile can hold: use Repeat, or "
        "Call a Function");
  Steps.push_back({Op, In.Depth, unsigned(Target), Value});
  Names.addStep(In.At);
  return Steps.size() - 1;
}

void ControlPlanner::emitWork(Scope In, const void *Key,
                              const std::string &Name,
                              llvm::function_ref<void()> Fill) {
  auto [Known, IsNew] = Works.try_emplace(Key);
  if (IsNew) {
    P.beginWork(Name);
    Fill();
    Known->second = P.takeSteps();
  }
  for (GraphStep S : Known->second)
    emit(In, GraphOperation(S.operation), S.value, S.index);
}

static std::string quote(const std::string &Name) {
  return Name.empty() ? "" : " `" + Name + "`";
}

Scope ControlPlanner::enter(Scope In, const Step &S, const llvm::Twine &Label,
                            Place::Kind Kind, unsigned Number) {
  return {Names.addPlace(In.At, Label + quote(S.Context.getPathName()),
                         S.where(), Kind, In.Depth, Number),
          In.Depth};
}

static Scope deepen(Scope In, const Step &S) {
  if (In.Depth == GRAPH_DEEPEST_LOOP)
    fail<control_program_error>(
        S.where(), "loops and calls can be nested {0} deep at most",
        int(GRAPH_DEEPEST_LOOP));
  return {In.At, In.Depth + 1};
}

void ControlPlanner::addLeaf(const Step &S, Scope In) {
  auto Add = [&](const std::string &Label, llvm::function_ref<void()> Fill) {
    emitWork(enter(In, S, Label), &S, describe(Label, S.Context), Fill);
  };
  switch (S.Kind) {
  case Step::Execute: {
    unsigned Index = Graph.resolve(S.Subject, "compute set", S.where());
    const VertexSet &Set = Graph.Sets[Index];
    Tensor AllTrue = S.Writes.empty() ? Tensor() : S.Writes[0];
    In.At =
        Names.addPlace(In.At, "compute set" + quote(Set.Context.getPathName()),
                       S.where(), Place::COMPUTE_SET, 0, Index);
    const std::string Name = describe("compute set", Set.Context);
    emitWork(In, &Set, Name, [&] { planComputeSet(P, Set, !AllTrue.valid()); });
    if (AllTrue.valid())
      emitWork(In, &S, Name, [&] { planStatus(P, Set, AllTrue); });
    return;
  }
  case Step::Copy: {
    std::string To = S.Writes[0].getDebugStr();
    return Add(To.empty() || !S.Context.getPathName().empty()
                   ? "Copy"
                   : "Copy to" + quote(To),
               [&] { planCopy(P, S); });
  }
  case Step::Transfer: {
    unsigned Index = Graph.resolve(S.Subject, "stream", S.where());
    const Endpoint &End = Graph.Endpoints[Index];
    Endpoints.insert(Index);
    return Add(End.getNoun() + quote(End.Context.getPathName()),
               [&] { planHostStep(P, S, Compiled); });
  }
  case Step::Print:
    return Add("PrintTensor" + quote(S.Text),
               [&] { planHostStep(P, S, Compiled); });
  default:
    return Add(S.Kind == Step::Abort          ? "Abort"
               : S.Kind == Step::Barrier      ? "Sync"
               : S.Kind == Step::SetFloatBits ? "setFloatingPointBehaviour"
                                              : "cycleCount",
               [&] { planSmallStep(P, S); });
  }
}

void ControlPlanner::addFlag(const Step &S, Scope In) {
  emitWork(In, &S, "a condition", [&] { planFlag(P, S, S.Reads[0]); });
}

void ControlPlanner::addLoop(const Step &S, Scope In) {
  const bool IsCounted = S.Kind == Step::Repeat;
  if (IsCounted && S.Value == 0)
    return;
  const unsigned Count = IsCounted ? S.Value : 0;
  emit(In, GRAPH_ENTER_LOOP);
  In = enter(In, S,
             IsCounted ? "Repeat"
             : S.Value ? "RepeatWhileTrue"
                       : "RepeatWhileFalse",
             Place::LOOP, Count);
  const size_t Top = Steps.size();
  add(S.Children[0], deepen(In, S));
  if (IsCounted) {
    emit(In, GRAPH_NEXT_TURN, Count, Top);
    return;
  }
  addFlag(S, In);
  size_t Exit = emit(In, GRAPH_JUMP_IF, 0);
  if (!S.Value)
    landHere(std::exchange(Exit, emit(In, GRAPH_JUMP)));
  add(S.Children[1], deepen(In, S));
  emit(In, GRAPH_NEXT_TURN, 0, Top);
  landHere(Exit);
}

/// An If is as a Switch whose default is its first branch.
void ControlPlanner::addChoice(const Step &S, Scope In) {
  const bool IsIf = S.Kind == Step::If;
  const std::vector<int32_t> Cases = IsIf ? std::vector{0} : S.Cases;
  const Scope Test = enter(In, S, IsIf ? "If" : "Switch");
  addFlag(S, Test);
  std::vector<size_t> Tests, Ends;
  for (int32_t Case : Cases)
    Tests.push_back(emit(Test, GRAPH_JUMP_IF, Case));
  for (auto [Index, Body] : llvm::enumerate(S.Children)) {
    if (Index) {
      Ends.push_back(emit(Test, GRAPH_JUMP));
      landHere(Tests[Index - 1]);
    }
    std::string Label = IsIf    ? Index ? "false branch" : "true branch"
                        : Index ? "case " + std::to_string(Cases[Index - 1])
                                : "default case";
    add(Body, {Names.addPlace(Test.At, Label, {}), In.Depth});
  }
  for (size_t End : Ends)
    landHere(End);
}

void ControlPlanner::addCall(const Step &S, Scope In) {
  unsigned Index = Graph.resolve(S.Subject, "function", S.where());
  In = enter(In, S, "Call");
  auto [Known, IsNew] = Subroutines.try_emplace({Index, In.Depth});
  Subroutine &Callee = Known->second;
  if (IsNew) {
    size_t Over = emit(In, GRAPH_JUMP);
    Scope Own{Names.addPlace(0, "", {}, Place::FUNCTION, In.Depth), In.Depth};
    Callee.Start = Steps.size();
    std::swap(Endpoints, Callee.Endpoints);
    add(Graph.Functions[Index], deepen(Own, S));
    std::swap(Endpoints, Callee.Endpoints);
    emit(Own, GRAPH_RETURN);
    landHere(Over);
  }
  Endpoints.insert(Callee.Endpoints.begin(), Callee.Endpoints.end());
  emit(In, GRAPH_CALL, 0, Callee.Start);
}

void ControlPlanner::add(const program::Program &Next, Scope In) {
  const Step *S = Next.getStep();
  if (!S)
    return;
  if (++Visits > MostVisits)
    fail<control_program_error>("the programs have more than {0} parts",
                                MostVisits);
  switch (S->Kind) {
  case Step::Sequence:
    if (!S->Context.getPathName().empty())
      In = enter(In, *S, "Sequence");
    for (const program::Program &Child : S->Children)
      add(Child, In);
    return;
  case Step::Repeat:
  case Step::While:
    return addLoop(*S, In);
  case Step::If:
  case Step::Switch:
    return addChoice(*S, In);
  case Step::Call:
    return addCall(*S, In);
  default:
    return addLeaf(*S, In);
  }
}

/// Adds the graph's ends to \p Compiled, and a program for each handle.
static void addEndpoints(const Model &Graph, stored::Graph &Compiled,
                         std::vector<program::Program> &Programs) {
  for (auto [Index, End] : llvm::enumerate(Graph.Endpoints)) {
    stored::Endpoint &New = *Compiled.add_endpoints();
    New.set_kind(stored::Endpoint::Kind(End.Kind));
    New.set_name(End.Context.getPathName());
    New.set_description(End.describe());
    New.set_rows(End.Count);
    New.set_is_broadcast(End.IsBroadcast);
    if (End.Kind != Endpoint::Function)
      New.set_size(End.Transfers[0].numElements *
                   getSize(End.Transfers[0].elementType));
    if (!End.Elements.valid())
      continue;
    Step Transfer{Step::Transfer, End.Context.getSourceLocation()};
    Transfer.Subject = Handle(Graph.Id, Index);
    (End.Kind == Endpoint::Read ? Transfer.Reads
                                : Transfer.Writes) = {End.Elements};
    New.set_program(Programs.size());
    Programs.emplace_back(Transfer);
  }
}

std::vector<GraphStep> ControlPlanner::run(ArrayRef<program::Program> Users) {
  std::vector<program::Program> Programs = Users.cloneAsVector();
  Compiled.set_user_programs(Users.size());
  addEndpoints(Graph, Compiled, Programs);

  const Scope Idle{Names.addPlace(0, "the pause between runs", {}), 0};
  if (uint32_t Bits = Compiled.start().float_bits())
    emit(Idle, GRAPH_SET_FLOAT_BITS, Bits);
  // A step has room for 32 bits, which all those of the seed must affect.
  if (uint64_t Seed = Compiled.start().seed())
    emit(Idle, GRAPH_SEED, Seed * 0x9e3779b97f4a7c15 >> 32);
  const size_t Pause = Steps.size();
  emitWork(Idle, this, "the choice of a program", [&] { planNextProgram(P); });
  std::vector<size_t> Tests;
  for (size_t Index = 0; Index != Programs.size(); ++Index)
    Tests.push_back(emit(Idle, GRAPH_JUMP_IF, Index));
  emit(Idle, GRAPH_EXIT);

  for (auto [Index, Next] : llvm::enumerate(Programs)) {
    landHere(Tests[Index]);
    Scope Own{0, 0};
    if (Index < Users.size()) {
      Own.At = Names.addPlace(0, "program " + llvm::Twine(Index), {});
      emit(Own, GRAPH_BEGIN_RUN);
    }
    add(Next, Own);
    emit(Idle, GRAPH_END_RUN, 0, Pause);
    Compiled.add_programs()->mutable_endpoints()->Add(Endpoints.begin(),
                                                      Endpoints.end());
    Endpoints.clear();
  }
  return Steps;
}

std::vector<GraphStep> core::planPrograms(Plan &P,
                                          ArrayRef<program::Program> Programs,
                                          stored::Graph &Compiled,
                                          Describer &Names) {
  return ControlPlanner(P, Compiled, Names).run(Programs);
}
