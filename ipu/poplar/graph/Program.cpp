//===-- Program.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/arch/Registers.h"
#include "ipu/poplar/graph/Model.h"
#include "ipu/poplar/graph/Numbers.h"
#include "ipu/poplar/graph/Step.h"
#include <poplar/CSRFunctions.hpp>
#include <poplar/CycleCount.hpp>

using namespace poplar;
using namespace poplar::core;
using namespace poplar::program;

Program::Program(Step Given) : Root(std::make_shared<Step>(std::move(Given))) {
  for (const Program &Child : std::exchange(Root->Children, {}))
    addChild(Child);
}

bool Program::isEmpty() const {
  return !Root ||
         (Root->Kind == Step::Sequence &&
          llvm::all_of(Root->Children, std::mem_fn(&Program::isEmpty)));
}

Step &Program::edit() {
  // A Sequence that was moved from can be filled again.
  if (!Root)
    Root = std::make_shared<Step>(Step{Step::Sequence, SourceLocation()});
  if (Root.use_count() > 1)
    Root = std::make_shared<Step>(*Root);
  return *Root;
}

void Program::addChild(const Program &Child) {
  // First, since it may be this very program.
  Program Kept = Child;
  unsigned Depth = Kept.Root ? Kept.Root->Depth + 1 : 0;
  if (Depth > DeepestProgram)
    fail<control_program_error>("programs can be nested {0} deep at most",
                                DeepestProgram);
  Step &Own = edit();
  Own.Depth = std::max(Own.Depth, Depth);
  Own.Children.push_back(std::move(Kept));
}

Sequence::Sequence(const DebugContext &Context)
    : Program({Step::Sequence, Context}) {}

Sequence::Sequence(std::initializer_list<Program> Steps,
                   const DebugContext &Context)
    : Program({Step::Sequence, Context, Steps}) {}

static const Tensor &checkFlag(const Tensor &Flag,
                               const DebugContext &Context) {
  Type Element = Flag.elementType();
  if (Flag.numElements() != 1 || Element.isFloatingPoint() ||
      getSize(Element) > 4)
    fail<control_program_error>(
        Context.getSourceLocation(),
        "a condition is one bool, or one integer of up to 32 bits, and {0} has "
        "{1} of {2}",
        describe(Flag), Flag.numElements(), describe(Element));
  return Flag;
}

Execute::Execute(ComputeSet Set, const DebugContext &Context)
    : Program({Step::Execute, Context, {}, {}, {}, Set}) {}

Execute::Execute(ComputeSet Set, Tensor AllTrue, const DebugContext &Context)
    : Execute(Set, Context) {
  checkWritable<control_program_error>(checkFlag(AllTrue, Context),
                                       Context.getSourceLocation(),
                                       [] { return "Execute"; });
  edit().Writes = {AllTrue};
}

static void checkMatch(const Tensor &T, Type Element, size_t Count,
                       const DebugContext &Context,
                       llvm::function_ref<std::string()> Other) {
  SourceLocation Where = Context.getSourceLocation();
  if (T.elementType() != Element)
    fail<type_error>(Where, "a Copy joins {0}, of {1}, with {2}, of {3}",
                     describe(T), describe(T.elementType()), Other(),
                     describe(Element));
  if (T.numElements() != Count)
    fail<control_program_error>(
        Where, "a Copy joins {0}, of {1} elements, with {2}, of {3}",
        describe(T), T.numElements(), Other(), Count);
}

static Step makeCopy(const Tensor &From, const Tensor &To,
                     const DebugContext &Context) {
  checkMatch(From, To.elementType(), To.numElements(), Context,
             [&] { return describe(To); });
  return {Step::Copy, Context, {}, {From}, {To}};
}

/// A remote buffer's \p Rows go to the host before anything else.
static Step makeTransfer(const HostEnd &End, const Tensor &T, bool ToHost,
                         const DebugContext &Context, const Tensor &Rows = {}) {
  Step New{Step::Transfer, Context, {}, {}, {}, End};
  size_t Count = End.numElements();
  if (Rows.valid()) {
    if (Rows.elementType() != INT && Rows.elementType() != UNSIGNED_INT)
      fail<type_error>(New.where(),
                       "the rows of '{0}' are named by {1}, which "
                       "is of neither int nor unsigned int",
                       End.handle(), describe(Rows));
    Count *= Rows.numElements();
    New.Reads.push_back(Rows);
  }
  checkMatch(T, End.elementType(), Count, Context,
             [&] { return "'" + End.handle() + "'"; });
  (ToHost ? New.Reads : New.Writes).push_back(T);
  return New;
}

static Step makeStreamCopy(const DataStream &Stream, const Tensor &T,
                           bool ToHost, const DebugContext &Context) {
  if (ToHost != (Stream.type() == DataStreamType::DeviceToHostFIFO))
    fail<control_program_error>(Context.getSourceLocation(),
                                "stream '{0}' goes {1} the host, and this Copy "
                                "goes the other way",
                                Stream.handle(), ToHost ? "from" : "to");
  return makeTransfer(Stream, T, ToHost, Context);
}

Copy::Copy(Tensor From, Tensor To, bool, const DebugContext &Context)
    : Program(makeCopy(From, To, Context)) {}

Copy::Copy(const DataStream &From, Tensor To, bool, const DebugContext &Context)
    : Program(makeStreamCopy(From, To, /*ToHost=*/false, Context)) {}

Copy::Copy(Tensor From, const DataStream &To, bool, const DebugContext &Context)
    : Program(makeStreamCopy(To, From, /*ToHost=*/true, Context)) {}

Copy::Copy(const RemoteBuffer &From, Tensor To, const DebugContext &Context)
    : Program(makeTransfer(From, To, /*ToHost=*/false, Context)) {}

Copy::Copy(const RemoteBuffer &From, Tensor To, Tensor Rows,
           const DebugContext &Context)
    : Program(makeTransfer(From, To, /*ToHost=*/false, Context, Rows)) {}

Copy::Copy(Tensor From, const RemoteBuffer &To, const DebugContext &Context)
    : Program(makeTransfer(To, From, /*ToHost=*/true, Context)) {}

Copy::Copy(Tensor From, const RemoteBuffer &To, Tensor Rows,
           const DebugContext &Context)
    : Program(makeTransfer(To, From, /*ToHost=*/true, Context, Rows)) {}

Repeat::Repeat(unsigned Count, const Program &Body, const DebugContext &Context)
    : Program({Step::Repeat, Context, {Body}, {}, {}, {}, Count}) {}

static Step makeWhile(const Program &Before, const Tensor &Flag,
                      const Program &Body, const DebugContext &Context,
                      bool Wanted) {
  Step New{Step::While, Context, {Before, Body}, {checkFlag(Flag, Context)}};
  New.Value = Wanted;
  return New;
}

RepeatWhileTrue::RepeatWhileTrue(const Program &Before, Tensor Flag,
                                 const Program &Body,
                                 const DebugContext &Context)
    : Program(makeWhile(Before, Flag, Body, Context, true)) {}

RepeatWhileFalse::RepeatWhileFalse(const Program &Before, Tensor Flag,
                                   const Program &Body,
                                   const DebugContext &Context)
    : Program(makeWhile(Before, Flag, Body, Context, false)) {}

If::If(Tensor Flag, const Program &Yes, const Program &No,
       const DebugContext &Context)
    : Program({Step::If, Context, {Yes, No}, {checkFlag(Flag, Context)}}) {}

Switch::Switch(Tensor Value, const Cases &Bodies, const Program &Default,
               const DebugContext &Context)
    : Program({Step::Switch, Context, {Default}, {checkFlag(Value, Context)}}) {
  for (const auto &[Case, Body] : Bodies)
    add(Case, Body);
}

Switch Switch::switchWithBoundsChecking(Tensor Value, const Cases &Bodies,
                                        const DebugContext &Context) {
  return Switch(Value, Bodies, Abort("a Switch has no such case", Context),
                Context);
}

Switch &Switch::add(int32_t Value, const Program &Body) {
  if (llvm::is_contained(edit().Cases, Value))
    fail<control_program_error>(edit().where(),
                                "a Switch has the case {0} twice", Value);
  addChild(Body);
  edit().Cases.push_back(Value);
  return *this;
}

Call::Call(Function Callee, const DebugContext &Context)
    : Program({Step::Call, Context, {}, {}, {}, Callee}) {}

Call::Call(HostFunction Callee, ArrayRef<Tensor> Inputs,
           ArrayRef<Tensor> Outputs, const DebugContext &Context)
    : Program({Step::Transfer,
               Context,
               {},
               Inputs.cloneAsVector(),
               Outputs.cloneAsVector(),
               Callee}) {}

PrintTensor::PrintTensor(StringRef Title, Tensor Values,
                         const PrintTensorFmt &Format,
                         const DebugContext &Context)
    : Program({Step::Print, Context, {}, {Values}}) {
  edit().Text = Title;
  edit().Format = Format;
}

Sync::Sync(SyncType, const DebugContext &Context)
    : Program({Step::Barrier, Context}) {}

Abort::Abort(const std::string &Message, const DebugContext &Context)
    : Program({Step::Abort, Context}) {
  edit().Text = Message;
}

Tensor poplar::cycleStamp(Graph &G, Sequence &Steps, unsigned Tile,
                          SyncType Kind, const DebugContext &Context) {
  return cycleStamp(G, Steps, std::vector{Tile}, Kind, Context).front();
}

std::vector<Tensor> poplar::cycleStamp(Graph &G, Sequence &Steps,
                                       const std::vector<unsigned> &Tiles,
                                       SyncType Kind,
                                       const DebugContext &Context) {
  std::vector<Tensor> Stamps;
  Steps.add(Sync(Kind, Context));
  for (unsigned Tile : Tiles) {
    Stamps.push_back(G.addVariable(UNSIGNED_INT, {2}, {Context, "cycles"}));
    G.setTileMapping(Stamps.back(), Tile, Context.getSourceLocation());
    Steps.add(Program({Step::ReadClock, Context, {}, {}, {Stamps.back()}}));
  }
  return Stamps;
}

Tensor poplar::cycleCount(Graph &G, Sequence &Steps, unsigned Tile,
                          SyncType Kind, const DebugContext &Context) {
  Sequence Timed(Context);
  Tensor Cycles = cycleStamp(G, Timed, Tile, Kind, Context);
  Timed.add(Steps);
  Timed.add(Sync(Kind, Context));
  Timed.add(Program({Step::ReadElapsed, Context, {}, {}, {Cycles}}));
  Steps = Timed;
  return Cycles;
}

static void setFloatBits(Sequence &Steps, const DebugContext &Context,
                         ArrayRef<std::pair<ipu::BitField, bool>> Bits) {
  Step New{Step::SetFloatBits, Context};
  for (auto [Bit, IsSet] : Bits) {
    New.Mask |= Bit.mask();
    New.Value |= Bit.make(IsSet);
  }
  Steps.add(Program(New));
}

void poplar::setFloatingPointBehaviour(Graph &, Sequence &Steps,
                                       const FloatingPointBehaviour &Wanted,
                                       const DebugContext &Context) {
  using namespace ipu::scsr;
  setFloatBits(Steps, Context,
               {{FP_ICTL_INV, Wanted.inv},
                {FP_ICTL_DIV0, Wanted.div0},
                {FP_ICTL_OFLO, Wanted.oflo},
                {FP_ICTL_ESR, Wanted.esr},
                {FP_ICTL_NANOO, Wanted.nanoo}});
}

void poplar::setStochasticRounding(Graph &, Sequence &Steps, bool Enable,
                                   const DebugContext &Context) {
  setFloatBits(Steps, Context, {{ipu::scsr::FP_ICTL_ESR, Enable}});
}
